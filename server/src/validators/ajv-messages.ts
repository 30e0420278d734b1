import { childAt, pointerSegments } from "../model/pointer";
import { stringsOf, type Value } from "../model/value";
import type { Violation } from "../schema/conformant";

const COMPARISONS = new Map([
  ["minimum", ">="],
  ["maximum", "<="],
  ["exclusiveMinimum", ">"],
  ["exclusiveMaximum", "<"],
]);

const COUNTED = new Map([
  ["Length", "characters"],
  ["Items", "items"],
  ["Properties", "properties"],
]);

const FIXED = new Map([
  ["enum", "must be equal to one of the allowed values"],
  ["const", "must be equal to constant"],
  ["additionalProperties", "must NOT have additional properties"],
]);

/** Ajv's words for a violation. Undefined where they depend on the order in which Ajv works. */
export function ajvMessage(
  { keyword, location = "", message }: Violation,
  schema: Value,
): string | undefined {
  const held = pointerSegments(location).reduce<Value | undefined>(childAt, schema);
  const limit = held && "value" in held ? String(held.value) : stringsOf(held).join();
  const [, side, measure = ""] = /^(min|max)([A-Z]\w+)$/.exec(keyword) ?? [];
  if (keyword === "required")
    return `must have required property '${/"(.*)"/.exec(message)?.[1] ?? ""}'`;
  if (FIXED.has(keyword) || limit === "") return FIXED.get(keyword);
  if (COMPARISONS.has(keyword)) return `must be ${COMPARISONS.get(keyword) ?? ""} ${limit}`;
  if (COUNTED.has(measure))
    return `must NOT have ${side === "min" ? "fewer" : "more"} than ${limit} ${COUNTED.get(measure) ?? ""}`;
  if (keyword === "pattern") return `must match pattern "${limit}"`;
  if (keyword === "multipleOf") return `must be multiple of ${limit}`;
  return keyword === "type" ? `must be ${limit}` : undefined;
}
