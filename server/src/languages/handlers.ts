import type { BoundCheck } from "../model/tool";
import { entriesOf, get, type Value } from "../model/value";

/** What the parameter that holds the arguments tends to be called. */
export const USUAL_NAME = /^_?(args?|arguments|input|params|parameters)$/;

/** Whether a handler's comparisons are worth looking for. */
export function hasBounds(schema: Value): boolean {
  return entriesOf(get(schema, "properties")).some((property) =>
    entriesOf(property.value).some(({ name }) => /^(min|max|exclusiveM)/.test(name)),
  );
}

/** Which values `subject OPERATOR limit` sets apart from the limit itself. */
export function sideOf(operator: string, subjectIsLeft: boolean): BoundCheck["side"] {
  const splitsAbove = operator === ">" || operator === "<=";
  return splitsAbove === subjectIsLeft ? "above" : "below";
}
