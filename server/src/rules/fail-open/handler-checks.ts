import type { Span } from "../../model/span";
import type { BoundCheck } from "../../model/tool";
import { unknownText, type Value } from "../../model/value";
import { typesOf, type Outline } from "../../schema/outline";
import type { Use } from "../../schema/walk";

/** For each bound, which values a check has to set apart from the limit. */
const SIDES = new Map<string, BoundCheck["side"]>(
  Object.entries({
    maximum: "above",
    maxLength: "above",
    maxItems: "above",
    exclusiveMinimum: "above",
    minimum: "below",
    minLength: "below",
    minItems: "below",
    exclusiveMaximum: "below",
  } as const),
);

/** Where the handler holds a parameter to the same limit as this keyword. */
export function handlerCheckOf(use: Use, outline: Outline): Span | undefined {
  const { handler } = outline.tool;
  const { name, value } = use.entry;
  const side = SIDES.get(name);
  if (!handler || !side || use.node.place !== "parameter") return undefined;
  const param = use.node.key ?? "";
  const isWhole = !/imum$/.test(name) || !typesOf(use.owner, outline)?.includes("number");
  const isSameCheck = (check: BoundCheck): boolean =>
    isSameName(check.param, param) && isSameCut(check, side, value, isWhole);
  return handler.checks.find(isSameCheck)?.at;
}

/** A deserialized struct's field may be the parameter in another case. */
function isSameName(a: string, b: string): boolean {
  return a.replaceAll("_", "").toLowerCase() === b.replaceAll("_", "").toLowerCase();
}

/** Among whole numbers, `< 101` is the same cut as `<= 100`. */
function isSameCut(
  { limit, side }: BoundCheck,
  wanted: BoundCheck["side"],
  bound: Value,
  isWhole: boolean,
): boolean {
  if (limit.kind === "unknown" && bound.kind === "unknown") {
    return (
      side === wanted &&
      unknownText(bound).startsWith(unknownText(limit)) &&
      /[A-Z]{2}/.test(unknownText(limit))
    );
  }
  if (limit.kind !== "number" || bound.kind !== "number") return false;
  if (side === wanted) return limit.value === bound.value;
  return isWhole && limit.value === bound.value + (wanted === "above" ? 1 : -1);
}
