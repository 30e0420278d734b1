import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { stemOf } from "../languages/json/bare";
import { parseSpan } from "../languages/json/parse";
import { only } from "../model/collections";
import { lineNumberAt } from "../model/lines";
import { distance } from "../model/paths";
import { spanOf, wholeFile } from "../model/span";
import { fileOf, labelOf, type Tool } from "../model/tool";
import type { Value } from "../model/value";
import { serdePrint } from "../runtime/serde";
import { valueJson } from "../runtime/value-json";
import { appendCalls } from "../samples/append";
import { argumentsOf } from "../samples/calls";
import { isSampleFile } from "../samples/items";
import type { Sample } from "../samples/judge";
import { printCall, starterCalls, type SampleCall } from "../samples/skeleton";
import { toolTreeOf } from "../validators/tool-tree";
import type { FilePlan } from "./configure";
import { sourceOf } from "./sample-directory";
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

/**
 * Finds or proposes a tool's sample file, and says what to add to it: the given calls, or else a
 * starter if it has no call to the tool yet. A call that the file has already is not added again.
 */
export function planSamples(
  workspace: Workspace,
  tool: Tool,
  given: readonly SampleCall[] = [],
): Required<FilePlan> {
  const own = ownSampleFiles(tool);
  // An edit must not rest on an older text than the disk has.
  workspace.reread([...own, ...workspace.index.files().filter(isSampleFile)]);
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

  const tree = toolTreeOf(tool, workspace.contextOf(tool));
  const present = new Map(
    workspace.samplesIn(file).flatMap((sample) => {
      const [called] = sample.candidates;
      if (!sample.call || !called) return [];
      const other = called === tool ? undefined : labelOf(called);
      return [[identityOf(other, argumentsOf(sample.call).value), sample.item] as const];
    }),
  );
  const twins = given.map(({ otherTool, args }) =>
    present.get(identityOf(otherTool, parseSpan(spanOf(wholeFile({ file, text: args }))).value)),
  );
  const fresh = given.filter((_, index) => !twins[index]);
  if (given.length > 0 && fresh.length === 0)
    return { file, exists: true, edits: [], line: lineAt(twins[0]?.start) };
  const source = sourceOf(tool, file, workspace);
  const calls = (given.length > 0 ? fresh : starterCalls(tree)).map((call) =>
    printCall(call, tree, source),
  );
  const edits = appendCalls({ file, text }, calls);
  return { file, exists: loaded !== undefined, edits, line: lineAt(edits?.at(-1)?.start) };
}

function identityOf(otherTool: string | undefined, args: Value): string {
  return `${otherTool ?? ""} ${serdePrint(valueJson, args)}`;
}
