import type * as TS from "typescript";
import { differenceBetween } from "../../model/difference";
import type { SourceFile } from "../../model/span";
import { loadCompiler, parseText, syntaxErrorsOf, ts } from "./compiler";
import { reparseInPlace } from "./reparse";

/** A parsed file, with the tables that are built from it on first need. */
export interface ParsedFile extends SourceFile {
  readonly tree: TS.SourceFile;
  /** What each scope declares. A node that outlives an edit still declares the same. */
  readonly scopes: WeakMap<TS.Node, Map<string, TS.Node>>;
  words?: Map<string, number[]>;
  branches?: Map<string, number[]>;
}

/** Parses a file. The tree of `previous` is taken apart for what has not changed. */
export function parseFile(
  source: SourceFile,
  previous?: ParsedFile,
  text = source.text,
): ParsedFile {
  loadCompiler();
  const tree =
    previous && syntaxErrorsOf(previous.tree).length === 0
      ? updated(previous.tree, text)
      : parseText(source.file, text);
  return { file: source.file, text: source.text, tree, scopes: previous?.scopes ?? new WeakMap() };
}

function updated(tree: TS.SourceFile, text: string): TS.SourceFile {
  const difference = differenceBetween(tree.text, text);
  if (reparseInPlace(tree, text, difference)) return tree;
  const { start, end, growth } = difference;
  const span = { start, length: end - start };
  return ts.updateSourceFile(tree, text, { span, newLength: span.length + growth });
}
