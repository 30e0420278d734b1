import { textOf } from "../model/span";
import { readItems } from "./calls";
import { judgeSamples, type Sample, type ToolDirectory } from "./judge";
import type { SampleCall } from "./skeleton";

const PASTED = "pasted.jsonc";

/** The calls in a selection or the clipboard. Undefined unless all of it is JSON objects. */
export function readPasted(text: string, directory: ToolDirectory): Sample[] | undefined {
  const items = [...readItems({ file: PASTED, text })];
  const isJson =
    items.length > 0 && items.every(({ value, problem }) => value.kind === "object" && !problem);
  return isJson ? judgeSamples({ file: PASTED, text }, directory) : undefined;
}

/** A whole call is kept as it was logged. Bare arguments still need a call around them. */
export function toSampleCall({ item, call }: Sample): SampleCall | string {
  return call?.name ? textOf(item) : { args: textOf(call?.args ?? item) };
}
