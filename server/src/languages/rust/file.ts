import { remember } from "../../model/collections";
import type { SourceFile } from "../../model/span";
import { bindingsOf, type Binding } from "./bindings";
import { readImports, type Imports } from "./imports";
import { Items } from "./items";
import { Kind } from "./kind";
import { withoutFinalTests } from "./test-code";
import { Tokens } from "./tokens";

/** A lexed file with its tables of names. */
export class RustFile {
  readonly tokens: Tokens;
  readonly items: Items;
  private spellings: Map<string, number[]> | undefined;
  private readImports: Imports | undefined;
  private readonly calls = new Map<string, number[]>();
  private readonly locals = new Map<number, Map<string, Binding[]>>();

  constructor(
    readonly source: SourceFile,
    previous?: RustFile,
  ) {
    this.tokens = new Tokens(source, previous?.tokens);
    this.items = new Items(this.tokens);
  }

  get imports(): Imports {
    return (this.readImports ??= readImports(this.tokens));
  }

  /** The strings and the constants' names with this text. */
  tokensSpelt(text: string): readonly number[] {
    if (!this.spellings) {
      const { tokens } = this;
      const all = tokens
        .matching(/"[\w.:/-]+"|\b[A-Z][A-Z_\d]{2,}\b/g)
        .filter((token) => tokens.kind(token + 1) !== Kind.Colon);
      this.spellings = Map.groupBy(all, (token) => tokens.text(token));
    }
    return this.spellings.get(text) ?? [];
  }

  /** The name token of each call of a function or a method. */
  callsOf(name: string): readonly number[] {
    const { tokens } = this;
    return remember(this.calls, name, () =>
      tokens
        .matching(new RegExp(`\\b${name}\\s*\\(`, "g"))
        .filter((call) => !tokens.is(call - 1, "fn")),
    );
  }

  /** Every binding of a name in the function around a token. */
  bindingsNear(token: number, name: string): readonly Binding[] {
    const fn = this.items.enclosingFunction(token);
    if (fn === undefined) return [];
    return remember(this.locals, fn, () => bindingsOf(fn, this.tokens, this.items)).get(name) ?? [];
  }

  bindingAt(token: number, name: string): Binding | undefined {
    return this.bindingsNear(token, name).findLast(
      ({ scope }) => scope.from <= token && token < scope.to,
    );
  }
}

export function lexWhole(source: SourceFile, previous?: RustFile): RustFile {
  return new RustFile(source, previous);
}

/** A file as a scan and other files see it. */
export function lexWithoutTests({ file, text }: SourceFile, previous?: RustFile): RustFile {
  return new RustFile({ file, text: withoutFinalTests(text) }, previous);
}
