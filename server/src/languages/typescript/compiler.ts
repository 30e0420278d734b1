import type * as TypeScript from "typescript";

/** TypeScript's parser takes a tenth of a second to load, so it waits for the first file that needs it. */
export let ts: typeof TypeScript;

export function loadCompiler(): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first need
  ts = require("typescript") as typeof TypeScript;
}
