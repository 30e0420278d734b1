import { printJson } from "../model/json";
import { lineNumberAt } from "../model/lines";
import { wholeFile } from "../model/span";
import { nameOf, type Tool } from "../model/tool";
import { argumentsOf, bareCall, expectsReject } from "./calls";
import { readItems } from "./items";
import { judgeSamples, type Sample } from "./judge";
import type { ToolDirectory } from "./read-calls";
import type { SampleCall } from "./skeleton";

const PASTED = "pasted.jsonc";

/** The whole calls in a selection or the clipboard. `trouble` says what else it holds, or why it has none. */
export function readPasted(
  text: string,
  directory: ToolDirectory,
): { samples: Sample[]; trouble?: string } {
  const all = judgeSamples({ file: PASTED, text }, directory);
  const broken = [...readItems(wholeFile({ file: PASTED, text }))].filter(({ problem }) => problem);
  const isWhole = ({ item, call }: Sample): boolean =>
    call?.doubt === undefined && !broken.some(({ value }) => value.start === item.start);
  const samples = all.filter((sample) => isWhole(sample) && sample.item.kind === "object");
  const [first] = [...broken, ...all.filter((sample) => !isWhole(sample))].flatMap(
    ({ problem }) => problem ?? [],
  );
  if (first)
    return { samples, trouble: `Line ${lineNumberAt(text, first.at.start)}: ${first.message}` };
  return samples.length > 0
    ? { samples }
    : { samples, trouble: "It holds no call, and no arguments as a JSON object." };
}

/** A logged call in the form of a sample. One that may be for the chosen tool is bound to it. */
export function toSampleCall({ item, call, candidates }: Sample, chosen: Tool): SampleCall {
  const { value, problem } = argumentsOf(call ?? bareCall(item));
  const isForChosen = !call?.name || candidates.some((tool) => nameOf(tool) === nameOf(chosen));
  return {
    otherTool: isForChosen ? undefined : call.name.value,
    // Arguments that do not parse stay the string that they were logged as.
    args: printJson(problem ? (call?.args ?? item) : value),
    expectsReject: expectsReject(call),
    isRequest: call?.isRequest === true && value.kind !== "object",
  };
}
