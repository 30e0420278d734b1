import { firstOf, remember } from "../model/collections";
import {
  isAt,
  pathKey,
  type ArgumentPath,
  type Given,
  type Handler,
  type Step,
  type Trace,
} from "../model/handler";
import { toJson, type Json } from "../model/json";
import type { Span } from "../model/span";
import { get, itemsOf, numberOf, stringOf } from "../model/value";
import { Breaches } from "../schema/breaches";
import { ValidValues } from "../schema/valid-values";
import type { Route } from "../schema/routes";
import { mayRunAway } from "../schema/time-limit";
import { typesOf } from "../schema/types";
import type { KeywordUse } from "../schema/walk";
import { compareRuns, decisionsOn, getsThrough, isKept, type Handling } from "./handling";
import type { ToolTree } from "./tool-tree";

/** Asks a handler what it does about a constraint, by running calls that keep it and calls that break it. */

const traces = new WeakMap<Handler, Map<string, Trace>>();

export function traceOf(handler: Handler, given: Given): Trace {
  const key = `${pathKey(given.path)} ${JSON.stringify(given.value)}`;
  return remember(
    remember(traces, handler, () => new Map()),
    key,
    () => handler.run(given),
  );
}

export const UNLISTED = "unlisted";
const MOST_WORDS = 12;

/** Values that keep a constraint, nearest to its limit first. */
export function validValuesFor(
  use: KeywordUse | undefined,
  { node }: Route,
  tree: ToolTree,
): Json[] {
  const values = new ValidValues(tree);
  const members = itemsOf(get(node.value, "enum"))
    .slice(0, MOST_WORDS)
    .map((item) => toJson(item));
  if (members.length > 0) return members;
  const usual = values.first(node);
  const limit = numberOf(use?.entry.value);
  const name = use?.entry.name ?? "";
  if (limit === undefined || (limit > 100_000 && !name.endsWith("imum"))) return [usual];
  if (/^m..imum$/.test(name)) return [limit, usual];
  if (name.endsWith("Length")) return ["x".repeat(Math.max(limit, 0)), usual];
  return name.endsWith("Items") ? [values.array(node, limit), usual] : [usual];
}

function badValuesFor(use: KeywordUse, tree: ToolTree): Json[] {
  const { name, value } = use.entry;
  const types = typesOf(use.owner, tree) ?? [];
  const limit = numberOf(value) ?? 0;
  const isParsed = tree.validators.some(({ parse }) => parse);
  if (name === "enum" || name === "const") {
    const members = name === "const" ? [toJson(value)] : itemsOf(value).map((item) => toJson(item));
    const numbers = members.filter((member) => typeof member === "number");
    return [numbers.length > 0 ? Math.max(...numbers) + 1 : UNLISTED].filter(
      (word) => !members.includes(word),
    );
  }
  if (name === "type")
    return [types.includes("string") ? 1 : "x"].filter(
      () =>
        !types.includes("string") || !types.some((type) => type === "number" || type === "integer"),
    );
  const all = new Breaches(tree).of(use);
  if (name === "pattern")
    return all.filter((text) => breaksPattern(stringOf(value), text)).slice(0, 3);
  if (!/^m..imum$/.test(name)) return all.slice(0, 1);
  const side = name === "maximum" ? 1 : -1;
  // A check for zero does not stop a negative number, nor does one for whole numbers stop a fraction.
  return [
    ...all.slice(0, 1),
    ...(side < 0 && limit >= 0 && !isParsed ? [-1] : []),
    ...(types.includes("number") && !isParsed ? [limit + side / 2] : []),
  ];
}

function breaksPattern(pattern: string | undefined, text: Json): boolean {
  try {
    return (
      pattern !== undefined &&
      typeof text === "string" &&
      !mayRunAway(pattern, text.length) &&
      !new RegExp(pattern, "u").test(text)
    );
  } catch {
    return false;
  }
}

export function handlingOfValue(
  handler: Handler,
  path: ArgumentPath,
  value: Json | undefined,
  valid: readonly Json[],
): Handling {
  const bad = traceOf(handler, { path, value });
  // A value that is held against nothing, and is passed on, needs no valid run to compare with.
  const isCompared = handler.comparisons.some(isAt(path));
  const alone = isCompared ? undefined : compareRuns(bad, [bad], path, value === undefined);
  if (alone?.outcome === "forwards") return alone;
  // Valid runs are there to tell which decision is the check.
  const isPlain = bad.fails || decisionsOn(path, bad).length === 0;
  const others = isPlain ? [] : valid.map((each) => traceOf(handler, { path, value: each }));
  const handling = compareRuns(bad, others, path, value === undefined);
  // A tighter check stops the value at the limit too, so only the other valid value shows it.
  const isUntold =
    valid.length === 2 &&
    typeof value !== "string" &&
    (handling.outcome === "unknown" || handling.outcome === "mistakes");
  const second = isUntold ? compareRuns(bad, others.slice(1), path, value === undefined) : handling;
  return isKept(second) ? second : handling;
}

/** What is put in place of a number may be out of bounds too. */
function isStillBroken(
  { entry: { name, value } }: KeywordUse,
  check: Span | undefined,
  [bad, valid]: readonly Trace[],
): boolean {
  const limit = numberOf(value);
  if (limit === undefined || !/m..imum$/i.test(name)) return false;
  const side = /max/i.test(name) ? 1 : -1;
  const numbersOf = (trace: Trace | undefined): number[] =>
    trace?.steps.flatMap(({ numbers = [] }) => numbers) ?? [];
  const usual = numbersOf(valid);
  const clamps = bad?.steps.filter(({ kind, at }) => kind === "clamps" && at === check) ?? [];
  return (
    (clamps.length > 0 && clamps.every(({ detail }) => detail === (side > 0 ? ">" : "<"))) ||
    numbersOf(bad).some((number) => (number - limit) * side > 0 && !usual.includes(number))
  );
}

/** The worst that the handler does with a value that breaks a keyword. */
export function handlingOfKeyword(
  use: KeywordUse,
  route: Route,
  handler: Handler,
  tree: ToolTree,
): Handling {
  const valid = validValuesFor(use, route, tree);
  const judged: Handling[] = [];
  for (const value of badValuesFor(use, tree)) {
    const handling = handlingOfValue(handler, route.path, value, valid);
    const { outcome, at } = handling;
    // To take the branch of the greatest valid number is no sign that a greater one is not refused there.
    const isMistaken = outcome === "mistakes" && use.entry.name !== "enum";
    // A loop over a text, which may be its check, says nothing of what the text holds.
    const isLoop = outcome === "uses" && handling.detail === undefined && typeof value === "string";
    const isReplaced = outcome === "changes" || outcome === "withholds";
    const runs = (): Trace[] =>
      [value, valid[0]].map((each) => traceOf(handler, { path: route.path, value: each }));
    const isUnsure = isMistaken || isLoop || (isReplaced && isStillBroken(use, at, runs()));
    if (!isUnsure && getsThrough(handling)) return handling;
    judged.push(isUnsure ? { outcome: "unknown", at } : handling);
  }
  return judged.find((each) => !isKept(each)) ?? judged[0] ?? { outcome: "unknown" };
}

export function handlingOfAbsence(route: Route, handler: Handler, tree: ToolTree): Handling {
  return handlingOfValue(handler, route.path, undefined, validValuesFor(undefined, route, tree));
}

/** Where the handler puts in a value for an argument that a call leaves out, and that value if it is known. */
export function fallbackOf(path: ArgumentPath, handler: Handler): Step | undefined {
  if (!handler.defaulted.has(path[0] ?? "")) return undefined;
  const { steps } = traceOf(handler, { path, value: undefined });
  const [first, ...others] = steps.filter(
    ({ kind, marks }) => kind === "defaults" && marks.some(isAt(path)),
  );
  return others.every(({ detail }) => detail === first?.detail) ? first : undefined;
}

/** The handler's own limit on a value, where that is above the schema's. */
export function looserLimitOf(
  use: KeywordUse,
  route: Route,
  handler: Handler,
  tree: ToolTree,
): Handler["comparisons"][number] | undefined {
  const bound = numberOf(use.entry.value);
  if (use.entry.name !== "maximum" || bound === undefined) return undefined;
  const { path } = route;
  return firstOf(handler.comparisons, (each) => {
    const { value } = each;
    if (
      typeof value !== "number" ||
      value <= bound + 1 ||
      each.place !== "handler" ||
      !isAt(path)(each)
    )
      return undefined;
    return isKept(handlingOfValue(handler, path, value + 1, validValuesFor(use, route, tree)))
      ? each
      : undefined;
  });
}
