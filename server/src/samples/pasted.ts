import { printJson } from "../model/json";
import { nameOf, type Tool } from "../model/tool";
import { argumentsOf, bareCall, expectsReject } from "./calls";
import { readItems } from "./items";
import { judgeSamples, type Sample } from "./judge";
import type { ToolDirectory } from "./read-calls";
import type { SampleCall } from "./skeleton";

const PASTED = "pasted.jsonc";

/** The calls in a selection or the clipboard, or why it cannot be used. */
export function readPasted(
  text: string,
  directory: ToolDirectory,
): { samples: Sample[]; refusal?: string } {
  const samples = judgeSamples({ file: PASTED, text }, directory);
  const [broken] = [...readItems({ file: PASTED, text })].flatMap(({ problem }) => problem ?? []);
  if (broken) return { samples: [], refusal: broken.message };
  if (samples.length > 0 && samples.every(({ item }) => item.kind === "object")) return { samples };
  return { samples: [], refusal: "It holds no call, and no arguments as a JSON object." };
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
  };
}
