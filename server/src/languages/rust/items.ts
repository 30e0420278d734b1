import { firstOf, remember } from "../../model/collections";
import { words } from "../../model/phrasing";
import { Kind } from "./kind";
import { TEST_ATTRIBUTE } from "./test-code";
import type { Run, Tokens } from "./tokens";

export const ITEM_KEYWORDS = new Set(words("const static fn struct enum type mod"));

export interface ImplBlock {
  /** The `impl` or `trait` token. */
  readonly keyword: number;
  readonly body: number;
  readonly trait: string | undefined;
  /** Undefined in a trait's own definition. */
  readonly type: string | undefined;
}

export interface Signature {
  readonly params: readonly Run[];
  /** The opening brace, unless the function is only declared. */
  readonly body: number | undefined;
}

/** The named things in one file. Each table is built when it is first needed. */
export class Items {
  private named: Map<string, number[]> | undefined;
  private tests: Run[] | undefined;
  private readonly impls = new Map<number, ImplBlock | undefined>();

  constructor(private readonly tokens: Tokens) {}

  /** The keyword tokens of the items with this name, at any depth. */
  called(name: string): readonly number[] {
    this.named ??= Map.groupBy(this.keywords(), (token) => this.tokens.text(token + 1));
    return this.named.get(name) ?? [];
  }

  keywords(): number[] {
    const { tokens } = this;
    const keywords: number[] = [];
    for (let token = 0; token < tokens.count; token++) {
      const isNamed = tokens.kind(token) === Kind.Word && tokens.kind(token + 1) === Kind.Word;
      if (isNamed && ITEM_KEYWORDS.has(tokens.text(token))) keywords.push(token);
    }
    return keywords;
  }

  /** From the keyword to the closing brace or the semicolon. */
  extent(keyword: number): Run {
    const { tokens } = this;
    const hasValue = tokens.is(keyword, "const") || tokens.is(keyword, "static");
    const last = tokens.seek(keyword, Kind.Semicolon, hasValue ? Kind.Semicolon : Kind.OpenBrace);
    return {
      from: keyword,
      to: tokens.closes(last) ? last : Math.min(tokens.after(last), tokens.count),
    };
  }

  signature(fn: number): Signature {
    const { tokens } = this;
    const opener = tokens.kind(fn + 2) === Kind.Less ? tokens.afterGenerics(fn + 2) : fn + 2;
    if (tokens.kind(opener) !== Kind.OpenParen) return { params: [], body: undefined };
    const params = tokens
      .split(tokens.inside(opener), true)
      .filter((param) => !tokens.someWord(param, /^self$/));
    const last = tokens.seek(opener, Kind.OpenBrace, Kind.Semicolon);
    return { params, body: tokens.kind(last) === Kind.OpenBrace ? last : undefined };
  }

  /** The first token of the item or statement that a block ends. */
  headOf(body: number): number {
    const { tokens } = this;
    let token = body;
    while (token - 1 > tokens.parent(body)) {
      const previous = tokens.before(token);
      const kind = tokens.kind(previous);
      if (kind === Kind.Semicolon || kind === Kind.OpenBrace) break;
      token = previous;
    }
    return token;
  }

  /** The keyword that a block belongs to, such as the `fn` of a function's body. */
  keywordOf(body: number, keyword: string): number | undefined {
    const { tokens } = this;
    if (tokens.kind(body) !== Kind.OpenBrace) return undefined;
    for (let token = this.headOf(body); token < body; token = tokens.after(token)) {
      if (tokens.is(token, keyword) && tokens.kind(token + 1) !== Kind.OpenParen) return token;
    }
    return undefined;
  }

  enclosingFunction(token: number): number | undefined {
    for (let block = this.tokens.parent(token); block >= 0; block = this.tokens.parent(block)) {
      const fn = this.keywordOf(block, "fn");
      if (fn !== undefined) return fn;
    }
    return undefined;
  }

  enclosingImpl(token: number): ImplBlock | undefined {
    for (let block = this.tokens.parent(token); block >= 0; block = this.tokens.parent(block)) {
      const impl = this.implOf(block);
      if (impl) return impl;
    }
    return undefined;
  }

  implOf(body: number): ImplBlock | undefined {
    return remember(this.impls, body, () => {
      if (this.keywordOf(body, "fn") !== undefined) return undefined;
      const impl = this.keywordOf(body, "impl");
      if (impl !== undefined) return this.readImpl(impl, body);
      const keyword = this.keywordOf(body, "trait");
      return keyword === undefined
        ? undefined
        : { keyword, body, trait: undefined, type: undefined };
    });
  }

  private readImpl(keyword: number, body: number): ImplBlock {
    const { tokens } = this;
    let [trait, type]: (string | undefined)[] = [];
    for (let token = keyword + 1; token < body && !tokens.is(token, "where");) {
      if (tokens.is(token, "for")) trait = type;
      else if (tokens.kind(token) === Kind.Word) type = tokens.text(token);
      token = tokens.kind(token) === Kind.Less ? tokens.afterGenerics(token) : tokens.after(token);
    }
    return { keyword, body, trait, type };
  }

  /** The first `fn` or `const` directly in a block with one of these names. */
  member(body: number, names: readonly string[]): number | undefined {
    const members = this.members(body);
    return firstOf(names, (name) => members.get(name));
  }

  members(body: number): Map<string, number> {
    const { tokens } = this;
    const members = new Map<string, number>();
    for (let token = body + 1; token < tokens.partner(body); token = tokens.after(token)) {
      if (tokens.is(token, "fn") || tokens.is(token, "const") || tokens.is(token, "type"))
        members.set(tokens.text(token + 1), token);
    }
    return members;
  }

  isPublic(keyword: number): boolean {
    const isOfTrait = this.implOf(this.tokens.parent(keyword))?.trait !== undefined;
    return isOfTrait || this.tokens.someWord({ from: this.headOf(keyword), to: keyword }, /^pub$/);
  }

  /** The function around this token is marked as one that nothing may call. */
  isDeadCode(token: number): boolean {
    const fn = this.enclosingFunction(token);
    return (
      fn !== undefined && this.tokens.someWord({ from: this.headOf(fn), to: fn }, /^dead_code$/)
    );
  }

  isTest(token: number): boolean {
    const { tokens } = this;
    this.tests ??= tokens
      .matching(TEST_ATTRIBUTE)
      .map((hash) =>
        tokens.kind(hash + 1) === Kind.Bang
          ? tokens.inside(tokens.parent(hash))
          : this.extent(hash),
      );
    return this.tests.some(({ from, to }) => from <= token && token < to);
  }
}
