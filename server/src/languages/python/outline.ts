import type { Extent, SourceFile } from "../../model/span";
import { firstPast } from "../structure";
import { matchesAt } from "../text";

/**
 * Parsing is slow, and a syntax error can spoil all that follows it. So a file is only cut into statements,
 * by its strings, brackets and indentation, and each statement is parsed apart when it is needed.
 */
export interface Outline {
  readonly source: SourceFile;
  readonly module: Statement;
  readonly comments: readonly Extent[];
  readonly literals: readonly Extent[];
  /** In the order in which they open. */
  readonly brackets: readonly Bracket[];
  /** Where a bracket or a string opens that never closes. */
  readonly unclosed: readonly number[];
}

/** With its decorators and its block. A clause such as `else` is a statement of its own. */
export interface Statement {
  readonly start: number;
  end: number;
  /** Its first logical line after any decorators. */
  readonly head: Extent;
  readonly indent: string;
  /** For a function or a class. */
  readonly keyword?: "def" | "class" | undefined;
  readonly name?: string | undefined;
  readonly parent: Statement | undefined;
  readonly children: Statement[];
}

export interface Bracket {
  readonly start: number;
  end: number;
  readonly parent: Bracket | undefined;
}

const TOKEN = /[#"'()[\]{};\n\\]/g;
const INDENT = /[ \t\f]*/y;
/** No expression has a line that starts like this. */
const DEFINITION = /[ \t]*(?:@\w|(?:async +)?def |class )/y;

const DEFINES = /(?:async\s+)?(def|class)\s+([\w\x80-\uffff]+)/y;

const OPENS_BLOCK = /(?:async|def|class|if|elif|else|for|while|with|try|except|finally|case)\b/y;

const STRING_ENDS: Readonly<Record<string, RegExp>> = {
  '"': /\\(?:\r\n|[^])|["\n]/g,
  "'": /\\(?:\r\n|[^])|['\n]/g,
  '"""': /\\[^]|"""/g,
  "'''": /\\[^]|'''/g,
};

/** Undefined for a string that does not close. */
function endOfString(text: string, start: number): number | undefined {
  const quote = text.charAt(start);
  const opener = text.startsWith(quote.repeat(3), start) ? quote.repeat(3) : quote;
  const pattern = STRING_ENDS[opener] ?? TOKEN;
  pattern.lastIndex = start + opener.length;
  for (let match = pattern.exec(text); match && match[0] !== "\n"; match = pattern.exec(text))
    if (match[0] === opener) return pattern.lastIndex;
  return undefined;
}

export function outlineOf(source: SourceFile): Outline {
  const { text } = source;
  const comments: Extent[] = [];
  const literals: Extent[] = [];
  const brackets: Bracket[] = [];
  const unclosed: number[] = [];
  const blocks = new Blocks(text);
  const lineEnd = (from: number): number => (text.indexOf("\n", from) + 1 || text.length + 1) - 1;
  let open: Bracket | undefined;
  let line = 0;
  const semicolons: number[] = [];
  function endLine(end: number): void {
    for (; open; open = open.parent) {
      open.end = end;
      if (!open.parent) unclosed.push(open.start);
    }
    const comment = comments.at(-1);
    blocks.add(
      line,
      comment && comment.end >= end - 1 && comment.start >= line ? comment.start : end,
      semicolons.splice(0),
    );
    line = end + 1;
  }
  for (let next = 0; matchesAt(TOKEN, text, next);) {
    const start = (next = TOKEN.lastIndex) - 1;
    const char = text.charAt(start);
    if (char === "\n") {
      if (!open || matchesAt(DEFINITION, text, next)) endLine(start);
    } else if (char === "\\") next += text[next] === "\r" ? 2 : 1;
    else if (char === ";") semicolons.push(start);
    else if (char === "#") {
      next = lineEnd(start);
      comments.push({ start, end: text[next - 1] === "\r" ? next - 1 : next });
    } else if (char === '"' || char === "'") {
      const end = endOfString(text, start);
      if (end === undefined) unclosed.push(start);
      literals.push({ start, end: (next = end ?? lineEnd(start)) });
    } else if ("([{".includes(char)) brackets.push((open = { start, end: next, parent: open }));
    else if (open) {
      open.end = next;
      open = open.parent;
    }
  }
  endLine(text.length);
  return { source, module: blocks.module, comments, literals, brackets, unclosed };
}

/** Nests logical lines by their indentation. */
class Blocks {
  readonly module: Statement;
  private last: Statement;
  private decorators: number | undefined;

  constructor(private readonly text: string) {
    const head = { start: 0, end: 0 };
    this.module = { start: 0, end: text.length, head, indent: "", parent: undefined, children: [] };
    this.last = this.module;
  }

  /** After the head of a block, semicolons part the statements of its body, which stay with it. */
  add(from: number, to: number, semicolons: readonly number[]): void {
    const { text } = this;
    matchesAt(INDENT, text, from);
    let start = INDENT.lastIndex;
    const indent = text.slice(from, start);
    if (semicolons.length > 0 && !matchesAt(OPENS_BLOCK, text, start))
      for (const end of semicolons) {
        this.addStatement(start, end, indent);
        matchesAt(INDENT, text, end + 1);
        start = INDENT.lastIndex;
      }
    this.addStatement(start, to, indent);
  }

  private addStatement(start: number, to: number, indent: string): void {
    const { text, module } = this;
    let end = to;
    while (end > start && text.charCodeAt(end - 1) <= 32) end--;
    if (end <= start) return;
    if (text[start] === "@") {
      this.decorators ??= start;
      return;
    }
    let parent = this.last;
    while (parent.parent && parent.indent.length >= indent.length) parent = parent.parent;
    DEFINES.lastIndex = start;
    const defined = DEFINES.exec(text);
    this.last = {
      start: this.decorators ?? start,
      end,
      head: { start, end },
      indent,
      keyword: defined?.[1] as Statement["keyword"],
      name: defined?.[2],
      parent,
      children: [],
    };
    this.decorators = undefined;
    parent.children.push(this.last);
    for (let outer = parent; outer !== module; outer = outer.parent ?? module) outer.end = end;
  }
}

/** The innermost statement that an offset lies in, or else the module. */
export function statementAt({ module }: Outline, offset: number): Statement {
  for (let outer = module; ;) {
    const inner = outer.children[firstPast(outer.children, offset)];
    if (!inner || inner.start > offset) return outer;
    outer = inner;
  }
}

/** The innermost pair of brackets that an offset lies in, or opens. */
export function bracketAt({ brackets }: Outline, offset: number): Bracket | undefined {
  let [low, high] = [0, brackets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((brackets[middle]?.start ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  let bracket = brackets[low - 1];
  while (bracket && bracket.end <= offset) bracket = bracket.parent;
  return bracket;
}

export function headOf({ head }: Statement, text: string): string {
  return text.slice(head.start, head.end);
}
