import { lowest, only, remember } from "../../model/collections";
import type { SourceFile } from "../../model/span";
import type { Find, Found } from "../lookups";
import { ANY_CRATE, type Resolver } from "../reading";
import { sharedFile, type RustFile } from "./file";
import { Kind } from "./kind";
import { withoutFinalTests } from "./test-code";
import type { Run } from "./tokens";

export interface Definition extends Found {
  readonly kind: "value" | "let-mut" | "param" | "fn" | "struct" | "text" | "opaque";
  /** Undefined for an included text. */
  readonly file: RustFile | undefined;
  readonly keyword: number;
}

/** Marks a look-up as a path for `include_str!`. No Rust name starts this way. */
export const INCLUDE = "include ";

/** Marks a look-up that stays in its file. */
export const NEARBY = "nearby ";

const CRATE_ROOTS = ["crate", "super", "self"];

/** Resolves names from `home`, and from any file that an earlier answer led to. */
export function nameFinder(home: RustFile, resolver: Resolver): Find<Definition> {
  const files = new Map([[home.source.file, home]]);

  function among(sources: readonly SourceFile[], path: readonly string[]): Definition | undefined {
    const candidates = sources.flatMap(({ file: name, text }) => {
      const file = remember(files, name, () =>
        sharedFile({ file: name, text: withoutFinalTests(text) }),
      );
      const isShared = (keyword: number): boolean =>
        !file.items.isTest(keyword) && file.items.enclosingFunction(keyword) === undefined;
      return itemsAt(file, path)
        .filter(isShared)
        .map((keyword) => itemDefinition(file, keyword));
    });
    return only(candidates);
  }

  /** The module that the path names comes first. A re-export means searching further. */
  function inCrate(
    { source: { file } }: RustFile,
    path: readonly string[],
    crate?: string,
  ): Definition | undefined {
    const name = path.at(-1) ?? "";
    const module = path.slice(0, -1).findLast((segment) => !isTypeName(segment));
    const named = module === undefined ? [] : resolver.definers(file, name, { crate, module });
    return among(named, path) ?? among(resolver.definers(file, name, { crate }), path);
  }

  function elsewhere(
    from: RustFile,
    written: readonly string[],
    isOwnType: boolean,
  ): Definition | undefined {
    const [head = "", ...rest] = written;
    const imported = from.imports.named.get(head);
    const path = imported ? [...imported, ...rest] : written;
    const isQualified = imported !== undefined || (rest.length > 0 && !isTypeName(head));
    const isOurs = ([root = ""]: readonly string[]): boolean =>
      CRATE_ROOTS.includes(root) || from.items.called(root).length > 0;
    if (isQualified && !isOurs(path)) return inCrate(from, path, path[0]);
    if (!isQualified && !isOwnType && !isOurs(path) && !from.imports.globs.some(isOurs))
      return undefined;
    const mayBeReExported =
      isQualified && !isTypeName(path.at(-2)) && !/^[A-Z][a-z]/.test(path.at(-1) ?? "");
    return inCrate(from, path) ?? (mayBeReExported ? inCrate(from, path, ANY_CRATE) : undefined);
  }

  return (from, offset, question) => {
    const file = files.get(from);
    if (!file) return undefined;
    if (question.startsWith(INCLUDE)) {
      const source = resolver.include(from, question.slice(INCLUDE.length));
      const end = source?.text.length ?? 0;
      return (
        source && { source, start: 0, end, key: "", kind: "text", file: undefined, keyword: 0 }
      );
    }
    const name = question.replace(NEARBY, "");
    const token = file.tokens.at(offset);
    const isNearbyCall = name !== question && file.tokens.kind(token + 1) === Kind.OpenParen;
    const local = isNearbyCall ? undefined : localDefinition(file, token, name);
    if (local) return local;

    const written = name.split("::");
    const impl = written[0] === "Self" ? file.items.enclosingImpl(token) : undefined;
    if (written[0] === "Self" && !impl?.type) return undefined;
    const own =
      impl && written[1] !== undefined ? file.items.member(impl.body, [written[1]]) : undefined;
    if (own !== undefined) return itemDefinition(file, own);

    const path = impl?.type ? written.with(0, impl.type) : written;
    const nearest = inSight(file, token, path);
    if (nearest.length > 0)
      return nearest.length === 1 ? itemDefinition(file, nearest[0] ?? 0) : undefined;
    return name === question ? elsewhere(file, path, impl !== undefined) : undefined;
  };
}

function isTypeName(name: string | undefined): boolean {
  return /^[A-Z]/.test(name ?? "");
}

/** The items that a path could name, going by its last two segments. */
function itemsAt({ items, tokens }: RustFile, path: readonly string[]): number[] {
  const owner = path.at(-2);
  const found = items.called(path.at(-1) ?? "").filter((keyword) => {
    const impl = items.implOf(tokens.parent(keyword));
    return !tokens.is(keyword, "mod") && (isTypeName(owner) ? impl?.type === owner : !impl);
  });
  // A type's own member hides a trait's of the same name.
  return lowest(found, (keyword) =>
    Number(items.implOf(tokens.parent(keyword))?.trait !== undefined),
  );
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
  const known = tokens.damageBetween(start, end) ? "opaque" : kind;
  return { source, start, end, key: known, kind: known, file, keyword, isFunction: kind === "fn" };
}

function itemDefinition(file: RustFile, keyword: number): Definition {
  const { tokens, items } = file;
  const { to } = items.extent(keyword);
  if (tokens.is(keyword, "struct")) {
    return definition(file, "struct", keyword, { from: items.headOf(keyword), to });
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
