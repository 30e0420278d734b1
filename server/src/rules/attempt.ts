import type { Finding } from "../model/finding";
import type { Json } from "../model/json";
import type { Host } from "../validators/outline";

/** Runs a part of a rule. Its failure is logged, and costs only that part's result. */
export function attempt<T>(host: Host, rule: string, work: (() => T) | undefined): T | undefined {
  try {
    return work?.();
  } catch (error) {
    host.logFailure(`rule ${rule}`, error);
    return undefined;
  }
}

export function counterexampleOf({ rule, example }: Finding, host: Host): Json | undefined {
  return attempt(host, rule, example);
}
