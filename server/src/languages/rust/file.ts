import { remember } from "../../model/collections";
import type { SourceFile } from "../../model/span";
import { bindingsOf, type Binding } from "./bindings";
import { readImports, type Imports } from "./imports";
import { Items } from "./items";
import { Tokens } from "./tokens";

/** A lexed file with its tables of names. */
export class RustFile {
  readonly tokens: Tokens;
  readonly items: Items;
  private readImports: Imports | undefined;
  private readonly locals = new Map<number, Map<string, Binding[]>>();

  constructor(readonly source: SourceFile) {
    this.tokens = new Tokens(source);
    this.items = new Items(this.tokens);
  }

  get imports(): Imports {
    return (this.readImports ??= readImports(this.tokens));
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

/** A crate's tools tend to share a few files of helpers, which are worth keeping lexed. */
const RECENT_FILES = 8;
const recent = new Map<string, RustFile>();

export function sharedFile(source: SourceFile): RustFile {
  const kept = recent.get(source.file);
  const file = kept?.source.text === source.text ? kept : new RustFile(source);
  recent.delete(source.file);
  recent.set(source.file, file);
  for (const oldest of recent.keys()) {
    if (recent.size <= RECENT_FILES) break;
    recent.delete(oldest);
  }
  return file;
}
