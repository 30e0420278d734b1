import { remember } from "../model/collections";
import type { Settings } from "../model/settings";
import type { Tool } from "../model/tool";

/** Takes Slotlint's own failures, which cost only the findings of the step that failed. */
export type FailureLog = (step: string, error: unknown) => void;

/** What every judgement of a tool needs beside the tool. Each configuration has one. */
export interface CheckContext {
  readonly settings: Settings;
  readonly logFailure: FailureLog;
  /** What has been worked out about each tool, by the function that does so. */
  readonly cache: Map<unknown, WeakMap<Tool, unknown>>;
}

/** Makes a function run once for each tool. Its result lasts until the tool or the configuration changes. */
export function oncePerTool<R>(
  compute: (tool: Tool, context: CheckContext) => R,
): (tool: Tool, context: CheckContext) => R {
  return (tool, context) => {
    const results = remember(context.cache, compute, () => new WeakMap());
    return remember(results, tool, () => compute(tool, context)) as R;
  };
}
