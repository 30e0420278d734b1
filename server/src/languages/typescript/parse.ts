import type * as TS from "typescript";
import type { SourceFile } from "../../model/span";
import { loadCompiler, ts } from "./compiler";

/** A parsed file, with the tables that are built from it on first need. */
export interface ParsedFile extends SourceFile {
  readonly tree: TS.SourceFile;
  readonly scopes: Map<TS.Node, Map<string, TS.Node>>;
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
      ? ts.updateSourceFile(previous.tree, text, changeBetween(previous.tree.text, text))
      : ts.createSourceFile(
          source.file,
          text,
          {
            languageVersion: ts.ScriptTarget.Latest,
            jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
          },
          true,
        );
  return { file: source.file, text: source.text, tree, scopes: new Map() };
}

/** The parser keeps these on the tree. The public way to them is through a whole program. */
export function syntaxErrorsOf(tree: TS.SourceFile): readonly TS.DiagnosticWithLocation[] {
  return (tree as unknown as { parseDiagnostics: TS.DiagnosticWithLocation[] }).parseDiagnostics;
}

const CHUNK = 1024;

function changeBetween(a: string, b: string): TS.TextChangeRange {
  const shorter = Math.min(a.length, b.length);
  const head = commonLength(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const tail = commonLength(
    shorter - head,
    (from, to) =>
      a.slice(a.length - to, a.length - from) === b.slice(b.length - to, b.length - from),
  );
  return {
    span: { start: head, length: a.length - tail - head },
    newLength: b.length - tail - head,
  };
}

/** Comparing slices runs at memory speed, which a loop over characters does not. */
function commonLength(limit: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of [CHUNK, 1]) {
    while (length + step <= limit && same(length, length + step)) length += step;
  }
  return length;
}
