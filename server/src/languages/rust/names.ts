import { dirname, resolve } from "node:path";
import { lowest, remember } from "../../model/collections";
import type { SourceFile } from "../../model/span";
import type { Files } from "../files";
import type { Found } from "../lookups";
import type { Resolver, Search } from "../questions";
import type { RustFile } from "./file";
import {
  findCallers,
  findDispatchers,
  findRegistries,
  methodsOf,
  type Dispatcher,
} from "./handlers/searches";
import { DEFINITIONS } from "./indexes";
import { Kind } from "./kind";
import { isTypeName, itemsAt, type Modules } from "./modules";
import type { Run } from "./tokens";

export interface Definition extends Found {
  readonly kind: "value" | "let-mut" | "param" | "fn" | "type" | "text" | "opaque";
  /** Undefined for an included text. */
  readonly file: RustFile | undefined;
  readonly keyword: number;
  /** In a dispatcher: the token that names the tool. In a caller: the name that it calls. */
  readonly branch?: number;
}

/** Before a name: it is known to be no variable. */
export const ITEM = "item ";

/** Resolves names from any file that `modules` has read. */
export function rustResolver(modules: Modules, files: Files): Resolver<RustFile, Definition> {
  const imported = new Map<RustFile, Map<string, Definition | undefined>>();

  function search({ kind, subject }: Search, home: RustFile): Definition[] {
    const from = home.source.file;
    const definers = (): RustFile[] => modules.withKey(DEFINITIONS, from, subject, true);
    switch (kind) {
      case "include":
        return [files.read(resolve(dirname(from), subject)) ?? []].flat().map(includedText);
      case "macro":
        return definers().flatMap((file) => macrosIn(file, subject));
      case "caller":
        return findCallers(subject, from, modules).map(withBranch);
      case "dispatcher":
        return findDispatchers(subject, from, modules).map(withBranch);
      case "registry": {
        const [handler = "", schema = ""] = subject.split(" ");
        return findRegistries(handler, schema, from, modules).map(withBranch);
      }
      case "method":
        return methodsOf(subject, home).map((keyword) => itemDefinition(home, keyword));
      case "export":
      case "registration":
      case "renderer":
      case "tool-key":
        return [];
    }
  }

  function resolveName(asked: string, offset: number, file: RustFile): Definition | undefined {
    const token = file.tokens.at(offset);
    const local = localDefinition(file, token, asked);
    if (local) return local;

    const name = asked.startsWith(ITEM) ? asked.slice(ITEM.length) : asked;
    const written = name.split("::");
    const impl = written[0] === "Self" ? file.items.enclosingImpl(token) : undefined;
    if (written[0] === "Self" && !impl?.type) return undefined;
    const own =
      impl && written[1] !== undefined ? file.items.member(impl.body, [written[1]]) : undefined;
    if (own !== undefined) return itemDefinition(file, own);
    const path = impl?.type ? written.with(0, impl.type) : written;
    const [nearest, rival] = inSight(file, token, path);
    if (nearest !== undefined)
      return rival === undefined ? itemDefinition(file, nearest) : undefined;
    return remember(
      remember(imported, file, () => new Map()),
      impl ? path.join("::") : name,
      () => {
        const item = modules.resolve(file, path);
        return item && itemDefinition(item.file, item.keyword);
      },
    );
  }

  return { fileAt: (path) => modules.file(path), resolveName, search };
}

function includedText(source: SourceFile): Definition {
  const end = source.text.length;
  return { source, start: 0, end, key: "", kind: "text", file: undefined, keyword: 0 };
}

function macrosIn(file: RustFile, name: string): Definition[] {
  const { tokens } = file;
  return tokens
    .matching(new RegExp(`macro_rules!\\s*${name}\\b`, "g"))
    .map((from) => definition(file, "opaque", from, { from, to: tokens.after(from + 3) }));
}

function withBranch({ file, keyword, branch }: Dispatcher): Definition {
  const found = itemDefinition(file, keyword);
  return { ...found, branch, key: `${found.key} ${branch - keyword}` };
}

/** The same file's items that a path reaches from a token. The innermost hides the others. */
function inSight(file: RustFile, token: number, path: readonly string[]): number[] {
  const { tokens, items } = file;
  const owner = path.at(-2);
  const candidates = itemsAt(file, path);
  if (isTypeName(owner) || candidates.length === 0) return candidates;
  const imported = owner ?? file.imports.named.get(path[0] ?? "")?.at(-2);
  const visible = candidates.filter((keyword) => {
    const block = tokens.parent(keyword);
    const module = items.keywordOf(block, "mod");
    if (module !== undefined && tokens.text(module + 1) === imported) return true;
    const encloses = block < token && token <= tokens.inside(block).to;
    return encloses && (owner === undefined || /^(self|super)$/.test(owner));
  });
  return lowest(visible, (keyword) => -tokens.parent(keyword));
}

function definition(
  file: RustFile,
  kind: Definition["kind"],
  keyword: number,
  run: Run,
): Definition {
  const { tokens, source } = file;
  const [start, end] = [tokens.start(run.from), tokens.end(run.to - 1)];
  const known = tokens.problemBetween(start, end) ? "opaque" : kind;
  return { source, start, end, key: known, kind: known, file, keyword, isFunction: kind === "fn" };
}

function itemDefinition(file: RustFile, keyword: number): Definition {
  const { tokens, items } = file;
  const { to } = items.extent(keyword);
  if (/^(struct|enum|type)$/.test(tokens.text(keyword))) {
    // Its attributes and doc comments are a part of it.
    const head = items.headOf(keyword);
    return {
      ...definition(file, "type", keyword, { from: head, to }),
      start: head === 0 ? 0 : tokens.end(head - 1),
    };
  }
  return definition(file, tokens.is(keyword, "fn") ? "fn" : "value", keyword, {
    from: keyword,
    to,
  });
}

function localDefinition(file: RustFile, token: number, name: string): Definition | undefined {
  const binding = /^[a-z_]\w*$/.test(name) ? file.bindingAt(token, name) : undefined;
  if (!binding) return undefined;
  const { kind, keyword, scope } = binding;
  if (kind === "let") return definition(file, "value", keyword, { from: keyword, to: scope.from });
  // What happens to a mutable binding before its use is part of its definition.
  if (kind === "let-mut") return definition(file, kind, keyword, { from: keyword, to: token + 1 });
  const isFixed =
    kind === "param" &&
    file.tokens.kind(binding.token + 1) === Kind.Colon &&
    !file.tokens.is(binding.token - 1, "mut");
  return definition(file, isFixed ? "param" : "opaque", keyword, {
    from: binding.token,
    to: binding.token + 1,
  });
}
