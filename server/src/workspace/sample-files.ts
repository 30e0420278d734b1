import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stemOf } from "../languages/json/bare";
import { only } from "../model/collections";
import type { Edit } from "../model/edit";
import { lineNumberAt } from "../model/lines";
import { labelOf, type Tool } from "../model/tool";
import { appendCalls } from "../samples/append";
import { isSampleFile } from "../samples/calls";
import type { Sample } from "../samples/judge";
import { printCall, starterCalls, type SampleCall } from "../samples/skeleton";
import { outlineOf } from "../schema/outline";
import { distance, relativePath } from "./paths";
import { fileOf, lineOf } from "./sample-directory";
import type { Workspace } from "./workspace";

/** Where a tool's samples are looked for first: beside its source, named after it or after the file. */
export function ownSampleFiles(tool: Tool): string[] {
  const stems = [
    labelOf(tool)
      .replace(/[^\p{L}\d_.-]+/gu, "_")
      .slice(0, 100),
    stemOf(fileOf(tool)),
  ];
  return stems.flatMap((stem) =>
    ["jsonc", "json", "jsonl"].map((ending) =>
      join(dirname(fileOf(tool)), `${stem}.args.${ending}`),
    ),
  );
}

export interface SamplePlan {
  readonly file: string;
  readonly exists: boolean;
  /** Undefined when there is something to add and the file does not parse. */
  readonly edits: readonly Edit[] | undefined;
  /** Where to look afterwards, from 0. */
  readonly line: number;
}

/**
 * Finds or proposes a tool's sample file, and says what to add to it: the given calls, or else a
 * starter if it has no call to the tool yet. A call is given as its arguments or as its whole text.
 */
export function planSamples(
  workspace: Workspace,
  tool: Tool,
  given: readonly (SampleCall | string)[] = [],
): SamplePlan {
  const own = ownSampleFiles(tool);
  const firstCall = (file: string): Sample | undefined =>
    workspace.samplesIn(file).find(({ candidates }) => only(candidates) === tool);
  const others = workspace.index
    .files()
    .filter(isSampleFile)
    .sort((a, b) => distance(a, fileOf(tool)) - distance(b, fileOf(tool)));
  const used = [...own, ...others].find(firstCall);
  const file =
    used ?? own.find((each) => workspace.texts.isOpen(each) || existsSync(each)) ?? own[0] ?? "";
  const loaded = workspace.texts.peek(file);
  const text = loaded?.text ?? "";
  const lineAt = (offset = 0): number => lineNumberAt(text, offset) - 1;
  if (used !== undefined && given.length === 0) {
    return { file, exists: true, edits: [], line: lineAt(firstCall(used)?.item.start) };
  }
  if (loaded?.error !== undefined) return { file, exists: true, edits: undefined, line: 0 };

  const outline = outlineOf(tool, workspace.hostOf(tool));
  const source = `${relativePath(dirname(file), fileOf(tool))}:${lineOf(tool, workspace.index)}`;
  const calls = (given.length > 0 ? given : starterCalls(outline)).map((call) =>
    typeof call === "string" ? call : printCall(call, outline, source),
  );
  const edits = appendCalls({ file, text }, calls);
  return { file, exists: loaded !== undefined, edits, line: lineAt(edits?.at(-1)?.start) };
}
