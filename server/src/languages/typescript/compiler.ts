import type * as TypeScript from "typescript";

/** TypeScript's parser takes a tenth of a second to load, so it waits for the first file that needs it. */
export let ts: typeof TypeScript;

export function loadCompiler(): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first need
  ts = require("typescript") as typeof TypeScript;
}

export function parseText(file: string, text: string): TypeScript.SourceFile {
  const options = {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  return ts.createSourceFile(file, text, options, true);
}

/** The parser keeps these on the tree. The public way to them is through a whole program. */
export function syntaxErrorsOf(
  tree: TypeScript.SourceFile,
): readonly TypeScript.DiagnosticWithLocation[] {
  return (tree as unknown as { parseDiagnostics: TypeScript.DiagnosticWithLocation[] })
    .parseDiagnostics;
}
