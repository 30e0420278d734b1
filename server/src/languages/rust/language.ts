import type { Extent, SourceFile } from "../../model/span";
import type { Language } from "../language";
import { hasMarker, RUST_MARKER } from "../markers";
import type { Structure } from "../structure";
import { runTimeSectionOf } from "./cargo";
import { RustFile } from "./file";
import { Kind } from "./kind";
import { readRust } from "./reader";
import { withoutFinalTests } from "./test-code";

export const RUST: Language = {
  name: "rust",
  extensions: /\.rs$/,
  ids: /^rust$/,
  lineComment: "//",
  manifests: ["Cargo.toml"],
  dependenciesIn: ({ text }) => Object.keys(runTimeSectionOf(text)),
  skippedFolders: ["target"],
  mayHoldTools: (text) => hasMarker(withoutFinalTests(text), RUST_MARKER),
  read: readRust,
  structureOf,
};

function structureOf(source: SourceFile): Structure {
  const file = new RustFile(source);
  const { tokens } = file;
  const literals: Extent[] = [];
  for (let token = 0; token < tokens.count; token++) {
    const kind = tokens.kind(token);
    if (kind === Kind.String || kind === Kind.Other)
      literals.push({ start: tokens.start(token), end: tokens.end(token) });
  }
  return {
    comments: tokens.comments,
    literals,
    syntaxErrors: tokens.problems.length,
    outline: () =>
      file.items.keywords().map((token) => `${tokens.text(token)} ${tokens.text(token + 1)}`),
    ownerAt: (offset) => ownerOf(tokens.at(offset), file),
    reachOf: (offset) => reachOf(tokens.at(offset), file),
  };
}

/** The modules, the type and the function around a token, as a path. */
function ownerOf(token: number, { tokens, items }: RustFile): string | undefined {
  const names: string[] = [];
  const own = tokens.is(token, "impl") ? tokens.seek(token, Kind.OpenBrace) : tokens.parent(token);
  for (let block = own; block >= 0; block = tokens.parent(block)) {
    const keyword = items.keywordOf(block, "fn") ?? items.keywordOf(block, "mod");
    const name = keyword === undefined ? items.implOf(block)?.type : tokens.text(keyword + 1);
    if (name !== undefined) names.unshift(name);
  }
  return names.length > 0 ? names.join("::") : undefined;
}

function reachOf(keyword: number, { tokens, items, source }: RustFile): Extent | undefined {
  const block = tokens.parent(keyword);
  const impl = items.implOf(block);
  if (!impl && items.enclosingFunction(keyword) !== undefined)
    return { start: tokens.start(block), end: tokens.end(tokens.partner(block)) };

  // A module in a file of its own sees what is private to its parent.
  const hasChildren = tokens.matching(/\bmod\s+\w+\s*;/g).length > 0;
  return items.isPublic(keyword) || hasChildren ? undefined : { start: 0, end: source.text.length };
}
