import { createContext, Script, type Context } from "node:vm";
import { LIMITS } from "../model/limits";

let sandbox: { context: Context; script: Script } | undefined;

/** Whether the work ended in time. Only the timeout of `node:vm` can interrupt a match. */
function ranWithin(milliseconds: number, work: () => void): boolean {
  sandbox ??= { context: createContext({}), script: new Script("work()") };
  sandbox.context.work = work;
  try {
    sandbox.script.runInContext(sandbox.context, { timeout: milliseconds });
    return true;
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    sandbox.context.work = undefined;
  }
}

function processorMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Does work that runs a user's regular expression, for each item. An item gives undefined if it
 * alone takes too much of the processor's time, so neither its neighbours nor other programs count.
 */
export function* withinTimeLimit<T, R>(
  items: readonly T[],
  work: (item: T) => R,
  milliseconds: number = LIMITS.patternMilliseconds,
): Generator<R | undefined> {
  // Each timeout costs a thread, so one covers as many items as it can.
  let timeout = milliseconds * 1.2;
  for (let next = 0; next < items.length;) {
    const results: R[] = [];
    let started = processorMilliseconds();
    const isDone = ranWithin(timeout, () => {
      for (const item of items.slice(next)) {
        results.push(work(item));
        started = processorMilliseconds();
      }
    });
    const ranAway = !isDone && processorMilliseconds() - started >= milliseconds;
    next += results.length;
    yield* results;
    if (ranAway && next++ < items.length) yield undefined;
    else if (results.length === 0) timeout *= 2;
  }
}

const LONGEST_SAFE_TEXT = 2000;

/** With no repeated group and so few repeats, a pattern takes at worst quadratic time, which a short text keeps small. */
export function mayRunAway(pattern: string, textLength: number): boolean {
  const repeats =
    pattern.replace(/\\.|\[(?:\\.|[^\]])*\]/g, "x").match(/[*+?|]|\{\d*,\d*\}/g) ?? [];
  return (
    /\)[*+{]|\\[\dk]/.test(pattern) ||
    repeats.length > (pattern.startsWith("^") ? 2 : 1) ||
    textLength > LONGEST_SAFE_TEXT
  );
}
