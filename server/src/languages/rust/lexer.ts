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
  const comments: Extent[] = [];
  let fields = new Int32Array(((text.length >> 3) + 16) * WIDTH);
  let count = 0;
  let parent = -1;
  const problems: SyntaxProblem[] = [];
  const openCounts = new Int32Array(128);
  const field = (token: number, name: number): number => fields[token * WIDTH + name] ?? 0;

  function push(kind: number, start: number, end: number): void {
    const at = count++ * WIDTH;
    if (at === fields.length) {
      const grown = new Int32Array(fields.length * 2);
      grown.set(fields);
      fields = grown;
    }
    fields[at + KIND] = kind;
    fields[at + START] = start;
    fields[at + END] = end;
    fields[at + PARENT] = parent;
  }

  function close(start: number, end: number): void {
    const opener = parent;
    const kind = closerOf(field(opener, KIND));
    if (start === end)
      problems.push({ offset: field(opener, START), message: "This bracket is not closed." });
    openCounts[kind] = (openCounts[kind] ?? 0) - 1;
    parent = field(opener, PARENT);
    fields[opener * WIDTH + PARTNER] = count;
    push(kind, start, end);
    fields[(count - 1) * WIDTH + PARTNER] = opener;
  }

  /** Notes the problem, and gives the offset to go on from: the end of the line. */
  function broken(offset: number, message: string): number {
    problems.push({ offset, message });
    return lineEnd(text, offset);
  }

  let at = 0;
  while (at < text.length) {
    const start = at;
    const char = text.charCodeAt(at++);
    if (char <= SPACE) continue;
    const next = text.charCodeAt(at);

    if (char >= ZERO && char <= NINE) {
      at = matchEnd(NUMBER, text, start);
      push(Kind.Number, start, at);
    } else if (char > 127 || WORD_CHARS[char] === 1) {
      at = endOfWord(text, at);
      const after = text.charCodeAt(at);
      const isPrefix = at - start <= 2 && (after === QUOTE || after === Kind.Hash);
      const rawEnd = isPrefix ? endOfRawString(text, start) : 0;
      if (rawEnd !== 0) at = rawEnd > 0 ? rawEnd : broken(start, "This string is not closed.");
      else if (isPrefix && after !== QUOTE && text[start] === "r") at = endOfWord(text, at + 1);
      const literal = rawEnd > 0 && text[start] === "r" ? Kind.String : Kind.Other;
      push(rawEnd === 0 ? Kind.Word : literal, start, at);
    } else if (char === QUOTE) {
      const end = endOfString(text, at);
      at = end > 0 ? end : broken(start, "This string is not closed.");
      push(end > 0 ? Kind.String : Kind.Other, start, at);
    } else if (char === APOSTROPHE) {
      at = matchEnd(CHARACTER, text, start) || endOfWord(text, at);
      push(Kind.Other, start, at);
    } else if (char === Kind.Slash && next === Kind.Slash) {
      at = lineEnd(text, at);
      comments.push({ start, end: at });
    } else if (char === Kind.Slash && next === Kind.Star) {
      at = endOfBlockComment(text, at + 1) || broken(start, "This comment is not closed.");
      comments.push({ start, end: at });
    } else if (char === Kind.OpenParen || char === Kind.OpenBracket || char === Kind.OpenBrace) {
      push(char, start, at);
      parent = count - 1;
      openCounts[closerOf(char)] = (openCounts[closerOf(char)] ?? 0) + 1;
    } else if (char === Kind.CloseParen || char === Kind.CloseBracket || char === Kind.CloseBrace) {
      if (openCounts[char] === 0)
        problems.push({ offset: start, message: "This bracket closes nothing." });
      else {
        while (closerOf(field(parent, KIND)) !== char) close(start, start);
        close(start, at);
      }
    } else {
      const pair = next < 128 ? (PAIRS[char * 128 + next] ?? 0) : 0;
      push(pair || char, start, pair ? ++at : at);
    }
  }
  while (parent >= 0) close(at, at);

  for (let token = 0; problems.length > 0 && token < count; token++) {
    if (field(token, KIND) !== Kind.CloseBrace) continue;
    const [opener, closer] = [field(field(token, PARTNER), START), field(token, START)];
    if (isMisaligned(text, opener, closer)) broken(closer, "This brace closes the wrong block.");
  }
  return { fields, count, problems, comments };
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
