import type { Finding } from "../model/finding";
import type { Json } from "../model/json";
import type { CheckContext } from "../validators/context";

/** Runs a part of a rule. Its failure is logged, and costs only that part's result. */
export function attempt<T>(
  context: CheckContext,
  rule: string,
  work: (() => T) | undefined,
): T | undefined {
  try {
    return work?.();
  } catch (error) {
    context.logFailure(`rule ${rule}`, error);
    return undefined;
  }
}

export function counterexampleOf(
  { rule, example }: Finding,
  context: CheckContext,
): Json | undefined {
  return attempt(context, rule, example);
}
