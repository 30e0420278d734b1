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
  readonly cache: Map<unknown, WeakMap<object, unknown>>;
}

/** Makes a function run once for each tool, or list of tools. Its result lasts until that or the configuration changes. */
export function oncePerTool<R, Subject extends Tool | readonly Tool[] = Tool>(
  compute: (subject: Subject, context: CheckContext) => R,
): (subject: Subject, context: CheckContext) => R {
  return (subject, context) => {
    const results = remember(context.cache, compute, () => new WeakMap());
    return remember(results, subject, () => compute(subject, context)) as R;
  };
}
