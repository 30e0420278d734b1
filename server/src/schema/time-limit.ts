import { createContext, Script, type Context } from "node:vm";
import { LIMITS } from "../model/limits";

let sandbox: { context: Context; script: Script } | undefined;

/**
 * Runs work that uses a user's regular expression, and gives undefined if it runs too long.
 * Only the timeout of `node:vm` can interrupt a match.
 */
export function withinTimeLimit<T>(work: () => T): T | undefined {
  sandbox ??= { context: createContext({}), script: new Script("work()") };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, {
      timeout: LIMITS.patternMilliseconds,
    }) as T;
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    sandbox.context.work = undefined;
  }
}
