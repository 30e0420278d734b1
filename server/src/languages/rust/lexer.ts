import { isMisaligned, lineEnd } from "../../model/lines";
import type { Extent } from "../../model/span";
import type { SyntaxProblem } from "../syntax-problem";
import { Kind } from "./kind";

/**
 * Five numbers a token, in one array: a file has too many tokens for an object each. A bracket's
 * partner is the index of the other one. A parent is the index of the enclosing opener, or -1.
 */
export const [KIND, START, END, PARTNER, PARENT, WIDTH] = [0, 1, 2, 3, 4, 5] as const;

export interface Lexed {
  readonly fields: Int32Array;
  readonly count: number;
  readonly problems: readonly SyntaxProblem[];
  readonly comments: readonly Extent[];
}

const [NEWLINE, SPACE, QUOTE, APOSTROPHE, ZERO, NINE, BACKSLASH] = [10, 32, 34, 39, 48, 57, 92];
const WORD_CHARS = Uint8Array.from(
  { length: 128 },
  (_, char) => +/\w/.test(String.fromCharCode(char)),
);
const Start = { Space: 0, Word: 1, Sign: 2, Opener: 3, Closer: 4, Other: 5 } as const;
/** What each character may start, by the first of these that it fits. */
const STARTS = Uint8Array.from({ length: 128 }, (_, char) =>
  [/[^!-\x7f]/, /[a-z_]/i, /[^\w()[\]{}"'/]/, /[([{]/, /[)\]}]/, /./].findIndex((pattern) =>
    pattern.test(String.fromCharCode(char)),
  ),
);
const PAIRS = new Uint8Array(128 * 128);
for (const [pair, kind] of [
  ["::", Kind.Path],
  ["=>", Kind.FatArrow],
  ["->", Kind.Arrow],
  ["..", Kind.Range],
  ["==", Kind.Logic],
  ["!=", Kind.Logic],
  ["&&", Kind.Logic],
  ["||", Kind.Logic],
  ["<=", Kind.LessOrEqual],
  [">=", Kind.GreaterOrEqual],
] as const) {
  PAIRS[pair.charCodeAt(0) * 128 + pair.charCodeAt(1)] = kind;
}

const NUMBER = /0[xob]\w+|\d[\d_]*(?:\.(?![.a-zA-Z_])[\d_]*)?(?:[eE][+-]?\d[\d_]*)?\w*/y;
const CHARACTER = /'(?:\\(?:u\{\w+\}|x..|.)|[^\\'\n])'/uy;
const RAW_OPENING = /[bc]?r(#*)"/y;
const COMMENT_MARK = /\/\*|\*\//g;

function closerOf(opener: number): number {
  return opener === Kind.OpenParen ? opener + 1 : opener + 2;
}

/**
 * Splits Rust into tokens and pairs the brackets. Every opener gets a closer, an empty one if need
 * be, so that well-formed code reads the same whatever is broken around it.
 */
export function lex(text: string): Lexed {
  return new Lexer(text).all();
}

class Lexer {
  private readonly comments: Extent[] = [];
  private readonly problems: SyntaxProblem[] = [];
  private readonly openCounts = new Int32Array(128);
  private fields: Int32Array;
  private count = 0;
  private parent = -1;

  constructor(private readonly text: string) {
    this.fields = new Int32Array(((text.length >> 2) + 16) * WIDTH);
  }

  all(): Lexed {
    const { text, problems, comments } = this;
    for (let at = 0; at < text.length;) at = this.rare(this.common(at));
    while (this.parent >= 0) this.close(text.length, text.length);
    if (problems.length > 0) this.checkBraces();
    return { fields: this.fields, count: this.count, problems, comments };
  }

  /** Takes words, signs and brackets that pair, and gives the offset of whatever else comes. */
  private common(from: number): number {
    const { text } = this;
    // The last character is left to `rare`, so that there always is a next one.
    const last = text.length - 1;
    let at = from;
    while (at < last) {
      const char = text.charCodeAt(at);
      const kind = char < 128 ? STARTS[char] : Start.Word;
      let end = at + 1;
      if (kind === Start.Word) {
        end = endOfWord(text, end);
        if (end - at <= 2 && end < last && isQuoteOrHash(text.charCodeAt(end))) break;
        this.push(Kind.Word, at, end);
      } else if (kind === Start.Sign) end = this.sign(at, text.charCodeAt(end));
      else if (kind === Start.Opener) this.open(char, at);
      else if (kind === Start.Closer && this.closesParent(char)) this.close(at, end);
      else if (kind !== Start.Space) break;
      at = end;
    }
    return at;
  }

  /** Takes one token or comment of any kind, and gives its end. */
  private rare(start: number): number {
    const { text } = this;
    const [char, next] = [text.charCodeAt(start), text.charCodeAt(start + 1)];
    const kind = char > 127 ? Start.Word : STARTS[char];
    if (kind === Start.Word) return this.prefixed(start);
    if (char >= ZERO && char <= NINE)
      return this.push(Kind.Number, start, matchEnd(NUMBER, text, start));
    if (char === QUOTE) {
      const end = endOfString(text, start + 1);
      return end > 0
        ? this.push(Kind.String, start, end)
        : this.push(Kind.Other, start, this.broken(start, "This string is not closed."));
    }
    if (char === APOSTROPHE)
      return this.push(
        Kind.Other,
        start,
        matchEnd(CHARACTER, text, start) || endOfWord(text, start + 1),
      );
    if (char === Kind.Slash && (next === Kind.Slash || next === Kind.Star))
      return this.comment(start, next);
    if (kind === Start.Opener) this.open(char, start);
    else if (kind === Start.Closer) this.closeUpTo(char, start);
    else if (char > SPACE) return this.sign(start, next);
    return start + 1;
  }

  /** A word, or a raw string or name. */
  private prefixed(start: number): number {
    const { text } = this;
    const end = endOfWord(text, start + 1);
    const after = text.charCodeAt(end);
    const isPrefix = end - start <= 2 && isQuoteOrHash(after);
    const rawEnd = isPrefix ? endOfRawString(text, start) : 0;
    const isRaw = text[start] === "r";
    if (rawEnd > 0) return this.push(isRaw ? Kind.String : Kind.Other, start, rawEnd);
    if (rawEnd < 0)
      return this.push(Kind.Other, start, this.broken(start, "This string is not closed."));
    const isRawName = isPrefix && isRaw && after !== QUOTE;
    return this.push(Kind.Word, start, isRawName ? endOfWord(text, end + 1) : end);
  }

  private comment(start: number, mark: number): number {
    const end =
      mark === Kind.Slash
        ? lineEnd(this.text, start + 1)
        : endOfBlockComment(this.text, start + 2) ||
          this.broken(start, "This comment is not closed.");
    this.comments.push({ start, end });
    return end;
  }

  private sign(start: number, next: number): number {
    const char = this.text.charCodeAt(start);
    const pair = next < 128 ? (PAIRS[char * 128 + next] ?? 0) : 0;
    return this.push(pair || char, start, start + (pair ? 2 : 1));
  }

  private push(kind: number, start: number, end: number): number {
    const at = this.count++ * WIDTH;
    if (at === this.fields.length) this.grow();
    const { fields } = this;
    fields[at + KIND] = kind;
    fields[at + START] = start;
    fields[at + END] = end;
    fields[at + PARENT] = this.parent;
    return end;
  }

  private grow(): void {
    const grown = new Int32Array(this.fields.length * 2);
    grown.set(this.fields);
    this.fields = grown;
  }

  private field(token: number, name: number): number {
    return this.fields[token * WIDTH + name] ?? 0;
  }

  private open(char: number, start: number): void {
    this.push(char, start, start + 1);
    this.parent = this.count - 1;
    this.openCounts[closerOf(char)] = (this.openCounts[closerOf(char)] ?? 0) + 1;
  }

  private closesParent(char: number): boolean {
    return this.parent >= 0 && closerOf(this.field(this.parent, KIND)) === char;
  }

  private closeUpTo(char: number, start: number): void {
    if (this.openCounts[char] === 0)
      this.problems.push({ offset: start, message: "This bracket closes nothing." });
    else {
      while (!this.closesParent(char)) this.close(start, start);
      this.close(start, start + 1);
    }
  }

  private close(start: number, end: number): void {
    const opener = this.parent;
    const kind = closerOf(this.field(opener, KIND));
    if (start === end) this.broken(this.field(opener, START), "This bracket is not closed.");
    this.openCounts[kind] = (this.openCounts[kind] ?? 0) - 1;
    this.parent = this.field(opener, PARENT);
    this.fields[opener * WIDTH + PARTNER] = this.count;
    this.push(kind, start, end);
    this.fields[(this.count - 1) * WIDTH + PARTNER] = opener;
  }

  private checkBraces(): void {
    for (let token = 0; token < this.count; token++) {
      if (this.field(token, KIND) !== Kind.CloseBrace) continue;
      const opener = this.field(this.field(token, PARTNER), START);
      const closer = this.field(token, START);
      if (isMisaligned(this.text, opener, closer))
        this.broken(closer, "This brace closes the wrong block.");
    }
  }

  /** Notes the problem, and gives the offset to go on from: the end of the line. */
  private broken(offset: number, message: string): number {
    this.problems.push({ offset, message });
    return lineEnd(this.text, offset);
  }
}

function isQuoteOrHash(char: number): boolean {
  return char === QUOTE || char === Kind.Hash;
}

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function endOfWord(text: string, from: number): number {
  let at = from;
  for (; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char < 128 && WORD_CHARS[char] === 0) break;
  }
  return at;
}

/** Past the closing quote, or 0 when the string was left open. */
function endOfString(text: string, from: number): number {
  let spansLines = false;
  for (let at = from; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === BACKSLASH) at++;
    else if (char === NEWLINE) spansLines = true;
    else if (char === QUOTE) {
      // Text straight after the quote shows that it really opens a later string.
      return spansLines && /[^\s,;.)\]}:=|?]/.test(text.charAt(at + 1)) ? 0 : at + 1;
    }
  }
  return 0;
}

/** Past the end; 0 when this is no raw string, and -1 when it was left open. */
function endOfRawString(text: string, start: number): number {
  RAW_OPENING.lastIndex = start;
  const hashes = RAW_OPENING.exec(text)?.[1];
  if (hashes === undefined) return 0;
  const closing = text.indexOf(`"${hashes}`, RAW_OPENING.lastIndex);
  return closing < 0 ? -1 : closing + 1 + hashes.length;
}

function endOfBlockComment(text: string, from: number): number {
  COMMENT_MARK.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = COMMENT_MARK.exec(text);
    if (!mark) return 0;
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return COMMENT_MARK.lastIndex;
}
