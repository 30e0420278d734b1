import {
  cut,
  insertAfter,
  rewrite,
  type Change,
  type Draft,
  type ValueChange,
} from "../model/change";
import type { Span } from "../model/span";
import { stepsOf } from "../model/value";
import { stepNamed } from "../model/zod-schema";
import { Unwritable } from "./print";

/**
 * The calls to add or take away, so that the published schema changes so. Only a description is
 * ever taken away: any other call checks or changes the value wherever the schema is parsed.
 */
export function inZod(change: ValueChange, print: (draft: Draft, at: Span) => string): Change[] {
  const steps = stepsOf(change.target);
  const [last] = steps;
  const described = stepNamed(steps, /^describe$/);
  if (change.op === "remove" && change.entry.name === "description" && described)
    return [cut(described.whole)];
  // A raw shape has no methods, and neither has a schema of TypeBox, whose constructors have capitals.
  if (change.op !== "set" || !last || /^(shape$|[A-Z])/.test(last.method)) throw new Unwritable();
  const { name, value, entry } = change;
  const object = stepNamed(steps, /^(object|extend|merge|pick|omit|partial)$/);
  if (name === "additionalProperties" && value === false && object && !entry)
    return [insertAfter(object.whole, ".strict()")];
  if (name !== "description" || (entry && entry.name !== name)) throw new Unwritable();
  const call = `.describe(${print(value, (described ?? last).whole)})`;
  return [described ? rewrite(described.whole, call) : insertAfter(last.whole, call)];
}
