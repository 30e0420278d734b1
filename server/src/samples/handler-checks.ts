import { firstOf } from "../model/collections";
import { isAt, isWork, ITEMS, type Handler } from "../model/handler";
import { isJsonObject, toJson, type Json } from "../model/json";
import { childAt, pointerSegments } from "../model/pointer";
import type { Span } from "../model/span";
import { get, type Value } from "../model/value";
import type { Violation } from "../schema/conformant";
import { isRequired } from "../schema/declared";
import { routesTo } from "../schema/routes";
import { childrenUnder } from "../schema/walk";
import { compareRuns, getsThrough, isKept, type Handling } from "../validators/handling";
import { handlingOfValue, validValuesFor } from "../validators/questions";
import type { ToolTree } from "../validators/tool-tree";
import { withEntry } from "../schema/valid-values";

/** What the handler does with the part of a call that breaks the schema. */
export function handlingOf({ pointer, keyword }: Violation, args: Value, tree: ToolTree): Handling {
  const { handler } = tree.tool;
  const steps = pointerSegments(pointer);
  const path = steps.map((step) => (/^\d+$/.test(step) ? ITEMS : step));
  const sent = steps.reduce<Value | undefined>(childAt, args);
  const handlings = firstOf(handler && sent ? tree.uses : [], (use) => {
    const route =
      use.entry.name === keyword ? routesTo(use.node, tree).find(isAt(path)) : undefined;
    if (!route || !handler || !sent) return undefined;
    if (keyword !== "required")
      return [inCall(handler, args, path, toJson(sent), validValuesFor(use, route, tree))];
    const missing = childrenUnder(use.node, "properties").filter(
      (property) => isRequired(property) && !get(sent, property.key ?? ""),
    );
    return missing.map((node) =>
      inCall(
        handler,
        args,
        [...path, node.key ?? ""],
        undefined,
        validValuesFor(undefined, { ...route, node }, tree),
      ),
    );
  });
  return handlings?.find(isKept) ?? handlings?.find(getsThrough) ?? { outcome: "unknown" };
}

/** Runs the whole call, and again with valid values in one place. Of a list, one item is run by itself. */
function inCall(
  handler: Handler,
  args: Value,
  path: readonly string[],
  value: Json | undefined,
  valid: readonly Json[],
): Handling {
  if (path.length === 0) return { outcome: "unknown" };
  if (path.includes(ITEMS)) return handlingOfValue(handler, path, value, valid);
  const whole = toJson(args);
  const others = valid.map((each) => handler.run({ path: [], value: replaced(whole, path, each) }));
  return compareRuns(handler.run({ path: [], value: whole }), others, path, value === undefined);
}

function replaced(whole: Json | undefined, [key, ...rest]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  return withEntry(
    whole ?? {},
    key,
    replaced(isJsonObject(whole) ? whole[key] : undefined, rest, value),
  );
}

export interface HandlerVerdict {
  readonly outcome: "refuses" | "accepts" | "unknown";
  readonly at: Span | undefined;
}

/** What the handler makes of a whole call that the validators let through. */
export function handlerVerdictOf(
  args: Json,
  handlings: readonly Handling[],
  handler: Handler | undefined,
): HandlerVerdict {
  const refusal = handlings.find(({ outcome }) => outcome === "refuses");
  if (refusal ?? !handler) return { outcome: refusal ? "refuses" : "unknown", at: refusal?.at };
  const { steps, fails, isCut } = handler.run({ path: [], value: args });
  const last = steps.findLast(({ kind }) => kind === "decides");
  if (fails && !isCut && last) return { outcome: "refuses", at: last.at };
  const doubt = steps.find(({ kind }) => kind === "doubts" || kind === "tests");
  const work = steps.filter(isWork).find(({ marks }) => marks.length > 0);
  const isUntold = handlings.some(
    ({ outcome }) => outcome === "unknown" || outcome === "withholds",
  );
  const use = handlings.find(({ outcome }) => outcome === "uses");
  const done = use ?? work ?? steps.findLast(isWork) ?? (last ? undefined : steps.at(-1));
  const isSure = !fails && !isCut && !isUntold && done && (use ?? !doubt);
  return isSure ? { outcome: "accepts", at: done.at } : { outcome: "unknown", at: doubt?.at };
}
