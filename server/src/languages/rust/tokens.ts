import { differenceBetween } from "../../model/difference";
import type { Extent, SourceFile } from "../../model/span";
import type { SyntaxProblem } from "../syntax-problem";
import { Kind } from "./kind";
import { END, KIND, lex, PARENT, PARTNER, START, WIDTH, type Lexed } from "./lexer";
import { relex } from "./relex";

/** The tokens from `from` up to, and not including, `to`. */
export interface Run {
  readonly from: number;
  readonly to: number;
}

const BLOCK_STATEMENTS = /^(if|for|while|loop|match|unsafe|fn|struct|enum|impl|mod|\{)$/;

/** A lexed file, addressed by token index. An index outside it has the kind `None`. */
export class Tokens implements Lexed {
  readonly count: number;
  /** In the order of discovery, so the first is the likeliest cause of the rest. */
  readonly problems: readonly SyntaxProblem[];
  readonly comments: readonly Extent[];
  readonly fields: Int32Array;

  /** `previous` is an earlier version of the file, whose tokens are copied where they still hold. */
  constructor(
    readonly source: SourceFile,
    previous?: Tokens,
  ) {
    const lexed = previous?.afterEdit(source.text) ?? lex(source.text);
    this.fields = lexed.fields;
    this.count = lexed.count;
    this.problems = lexed.problems;
    this.comments = lexed.comments;
  }

  private afterEdit(text: string): Lexed | undefined {
    if (this.problems.length > 0) return undefined;
    const { start, end, growth } = differenceBetween(this.source.text, text);
    const before = this.at(start - 1);
    let opener = this.opens(before) ? before : this.parent(before);
    while (opener >= 0 && this.start(this.partner(opener)) < end) opener = this.parent(opener);
    return opener < 0 ? undefined : relex(this, opener, text, growth);
  }

  kind(token: number): number {
    return token < this.count ? (this.fields[token * WIDTH + KIND] ?? Kind.None) : Kind.None;
  }

  start(token: number): number {
    return token < this.count ? (this.fields[token * WIDTH + START] ?? 0) : this.source.text.length;
  }

  end(token: number): number {
    return token < this.count ? (this.fields[token * WIDTH + END] ?? 0) : this.source.text.length;
  }

  partner(bracket: number): number {
    return this.opens(bracket) || this.closes(bracket)
      ? (this.fields[bracket * WIDTH + PARTNER] ?? 0)
      : this.count;
  }

  parent(token: number): number {
    return token < this.count ? (this.fields[token * WIDTH + PARENT] ?? -1) : -1;
  }

  text(token: number): string {
    return this.source.text.slice(this.start(token), this.end(token));
  }

  is(token: number, word: string): boolean {
    const start = this.start(token);
    return this.end(token) - start === word.length && this.source.text.startsWith(word, start);
  }

  opens(token: number): boolean {
    const kind = this.kind(token);
    return kind === Kind.OpenParen || kind === Kind.OpenBracket || kind === Kind.OpenBrace;
  }

  closes(token: number): boolean {
    const kind = this.kind(token);
    return kind === Kind.CloseParen || kind === Kind.CloseBracket || kind === Kind.CloseBrace;
  }

  /** The next token at the same depth. */
  after(token: number): number {
    return (this.opens(token) ? (this.fields[token * WIDTH + PARTNER] ?? 0) : token) + 1;
  }

  /** The previous token at the same depth. A group is given by its opener. */
  before(token: number): number {
    return this.closes(token - 1) ? this.partner(token - 1) : token - 1;
  }

  /** What a pair of brackets holds. -1 stands for the file. */
  inside(opener: number): Run {
    return { from: opener + 1, to: opener < 0 ? this.count : this.partner(opener) };
  }

  /** The last token that starts at or before an offset. */
  at(offset: number): number {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.start(middle) <= offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** The first token at this depth with one of two kinds, or else the end of the group. */
  seek(from: number, kind: number, other = kind, limit = this.count): number {
    let token = from;
    for (; token < limit && !this.closes(token); token = this.after(token)) {
      if (this.kind(token) === kind || this.kind(token) === other) break;
    }
    return Math.min(token, limit);
  }

  /** Whether this is the name in `.name(`. */
  isMethod(token: number): boolean {
    return this.kind(token - 1) === Kind.Dot && this.kind(token + 1) === Kind.OpenParen;
  }

  /** The first token of the `a::b::c` that ends at `last`. */
  pathStart(last: number): number {
    let token = last;
    while (this.kind(token - 1) === Kind.Path && this.kind(token - 2) === Kind.Word) token -= 2;
    return token;
  }

  /** Past the `>` that matches this `<`. */
  afterGenerics(less: number): number {
    let token = less;
    for (let depth = 0; token < this.count && !this.closes(token); token = this.after(token)) {
      if (this.kind(token) === Kind.Less) depth++;
      else if (this.kind(token) === Kind.Greater && --depth === 0) return token + 1;
    }
    return token;
  }

  /** The comma-separated parts of a run. With `types`, any `<` starts generics. */
  split({ from, to }: Run, types = false): Run[] {
    const parts: Run[] = [];
    let start = from;
    for (let token = from; token < to;) {
      const kind = this.kind(token);
      if (kind === Kind.Comma) {
        parts.push({ from: start, to: token });
        start = ++token;
      } else if (kind === Kind.Less && (types || this.kind(token - 1) === Kind.Path)) {
        token = this.afterGenerics(token);
      } else if (kind === Kind.Pipe && this.opensClosure(token)) {
        token = this.seek(token + 1, Kind.Pipe) + 1;
      } else if (kind === Kind.Arrow && !types) {
        token = this.seek(token, Kind.OpenBrace);
      } else token = this.after(token);
    }
    if (start < to) parts.push({ from: start, to });
    return parts;
  }

  args(opener: number): Run[] {
    return this.split(this.inside(opener));
  }

  afterAttributes(token: number): number {
    let next = token;
    while (this.kind(next) === Kind.Hash) next = this.after(next + 1);
    return next;
  }

  opensClosure(pipe: number): boolean {
    const previous = this.kind(pipe - 1);
    if (previous === Kind.Word) return /^(move|async|return)$/.test(this.text(pipe - 1));
    return (
      this.opens(pipe - 1) ||
      previous === Kind.Comma ||
      previous === Kind.Equals ||
      previous === Kind.Colon
    );
  }

  /** The statements of a block. The last one ends where the block does if it is the block's value. */
  statements({ from, to }: Run): Run[] {
    const statements: Run[] = [];
    for (let start = from; start < to;) {
      const end = this.endOfStatement(start, to);
      statements.push({ from: start, to: end });
      start = this.kind(end) === Kind.Semicolon ? end + 1 : end;
    }
    return statements;
  }

  endOfStatement(start: number, limit: number): number {
    if (this.kind(start) === Kind.Hash) return Math.min(this.after(start + 1), limit);
    if (!BLOCK_STATEMENTS.test(this.text(start)))
      return this.seek(start, Kind.Semicolon, Kind.Semicolon, limit);
    let end = start;
    do {
      end = this.seek(end, Kind.OpenBrace, Kind.Semicolon, limit);
      if (this.kind(end) !== Kind.OpenBrace) return end;
      end = this.after(end);
    } while (end < limit && /^(else|\.|=)$/.test(this.text(end)));
    return end;
  }

  someWord({ from, to }: Run, pattern: RegExp): boolean {
    for (let token = from; token < to; token++) {
      if (this.kind(token) === Kind.Word && pattern.test(this.text(token))) return true;
    }
    return false;
  }

  problemBetween(start: number, end: number): SyntaxProblem | undefined {
    return this.problems.find(({ offset }) => start <= offset && offset < end);
  }

  /** The tokens that a pattern's matches start, which leaves out comments and the inside of strings. */
  matching(pattern: RegExp): number[] {
    const tokens: number[] = [];
    for (const { index } of this.source.text.matchAll(pattern)) {
      const token = this.at(index);
      if (this.start(token) === index && token >= 0) tokens.push(token);
    }
    return tokens;
  }
}
