import type * as TS from "typescript";
import { indentAt, lineEnd, lineStart } from "../../model/lines";
import type { Extent } from "../../model/span";
import type { SyntaxProblem } from "../syntax-problem";
import { parseText, syntaxErrorsOf, ts } from "./compiler";
import { nodeAt } from "./syntax";

/** Text that is being typed, which the parser may not get past. */
export interface BrokenText extends Extent {
  readonly error: SyntaxProblem;
}

const UNTERMINATED_STRING = 1002;
const LONGEST_SEARCH = 400;
const AFTER_ERROR = 1000;
const STARTS_ITEM = /^[ \t]*(\{|(export|const|return|await)\b|[\w$][\w$.]*\s*\()/;

/**
 * The list item or the statement that causes a file's first syntax error. After an open bracket the
 * parser's tree is a guess, but indentation still shows where each item ends.
 */
export function findBrokenText(text: string, tree: TS.SourceFile): BrokenText | undefined {
  const [first] = syntaxErrorsOf(tree);
  if (!first) return undefined;
  let start = lineStart(text, Math.min(first.start, text.length));
  for (let lines = 0; lines < LONGEST_SEARCH; lines++) {
    // The tree may be of an excerpt, in which the text that is known to be sound is blank.
    const line = tree.text.slice(start, lineEnd(tree.text, start));
    const isItem = STARTS_ITEM.test(line) && !isInTemplate(start, tree);
    const item = isItem ? { start, end: endOfItem(text, start) } : undefined;
    const error = item && errorAlone(text, item, tree.fileName);
    if (item && error && explains(item, first.start, tree)) return { ...item, error };
    if (start === 0) break;
    start = lineStart(text, start - 1);
  }
  return undefined;
}

/** Whether an error goes when an item does. Code that is laid out unusually can look broken by itself. */
function explains(item: Extent, error: number, { fileName, text }: TS.SourceFile): boolean {
  const rest = without(text.slice(0, Math.max(item.end, error) + AFTER_ERROR), item);
  return (syntaxErrorsOf(parseText(fileName, rest))[0]?.start ?? Infinity) > error;
}

function isInTemplate(offset: number, tree: TS.SourceFile): boolean {
  const node = nodeAt(tree, offset);
  return ts.isTemplateLiteralToken(node) && node.getStart(tree) < offset;
}

const templateAround = (code: string): string =>
  String.raw`\x60(?:\\[^]|\$\{(?:${code})*\}|\$(?!\{)|[^\x60\\$])*\x60`;
const PLAIN_CODE = "[^`}]";
const TEMPLATE = templateAround(`${templateAround(PLAIN_CODE)}|${PLAIN_CODE}`);
const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
/** A line runs on through a template, whose text keeps no indentation. What follows tells its end from the next one's start. */
const LINE = new RegExp(String.raw`(?:${STRING}|//.*|${TEMPLATE}(?=\s*[,;.+)}\]])|.)*`, "y");
const NEXT_CODE = /(?:\r?\n[ \t]*(?:\/\/.*)?)+/y;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

function endOfItem(text: string, start: number): number {
  const { length } = indentAt(text, start);
  let end = endOfMatch(LINE, text, start);
  for (;;) {
    const next = endOfMatch(NEXT_CODE, text, end);
    const depth = indentAt(text, next).length - length;
    const continues = depth > 0 || (depth === 0 && /[)}\].]/.test(text.charAt(next)));
    if (next === text.length || !continues) return start + text.slice(start, end).trimEnd().length;
    end = endOfMatch(LINE, text, next);
  }
}

/** An item's first error when it is parsed by itself, if it has one both as a statement and in a list. */
function errorAlone(text: string, { start, end }: Extent, file: string): SyntaxProblem | undefined {
  const item = text.slice(start, end);
  const [asStatement, inList] = [` ${item}`, `[${item}\n]`].map(
    (each) => syntaxErrorsOf(parseText(file, each))[0],
  );
  const error = item.trimStart().startsWith("{") ? inList : asStatement;
  if (!asStatement || !inList || !error) return undefined;
  const isOpenString = error.code === UNTERMINATED_STRING;
  const offset = Math.min(start + error.start - 1, end - 1);
  const quote = isOpenString
    ? lineStart(text, offset) +
      text.slice(lineStart(text, offset), offset + 1).search(/["'][^"']*$/)
    : offset;
  return syntaxProblemAt(quote, error);
}

export function syntaxProblemAt(offset: number, { messageText }: TS.Diagnostic): SyntaxProblem {
  return {
    offset,
    message: `This tool has a syntax error: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
  };
}

/** The same text with a range blanked out, so that all offsets stay. */
export function without(text: string, { start, end }: Extent): string {
  return text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, " ") + text.slice(end);
}
