import {
  insertAfter,
  rewrite,
  type Draft,
  type TextChange,
  type ValueChange,
} from "../model/change";
import { sameSpan, type Span } from "../model/span";
import { stepsOf, type Entry } from "../model/value";
import { stepNamed, withoutStep, type ZodStep } from "../model/zod-schema";
import { Unwritable } from "./print";

/** The calls to add or take away, so that the published schema changes so. */
export function inZod(
  change: ValueChange,
  print: (draft: Draft, at: Span) => string,
): TextChange[] {
  const steps = stepsOf(change.target);
  const [last] = steps;
  if (change.op === "remove") return [withoutKeyword(change.entry, steps)];
  // A raw shape has no methods, and neither has a schema of TypeBox, whose constructors have capitals.
  if (change.op !== "set" || !last || /^(shape$|[A-Z])/.test(last.method)) throw new Unwritable();
  const { name, value, entry } = change;
  const object = stepNamed(steps, /^(object|extend|merge|pick|omit|partial)$/);
  if (name === "additionalProperties" && value === false && object && !entry)
    return [insertAfter(object.whole, ".strict()")];
  if (name !== "description") throw new Unwritable();
  const own = stepNamed(steps, /^describe$/);
  const call = `.describe(${print(value, (own ?? last).whole)})`;
  return [
    ...(entry && entry.name !== name ? [withoutKeyword(entry, steps)] : []),
    own ? rewrite(own.whole, call) : insertAfter(last.whole, call),
  ];
}

function withoutKeyword({ key, name }: Entry, steps: readonly ZodStep[]): TextChange {
  const step = steps.find(({ at }) => sameSpan(at, key));
  if (!step || step.isConstructor || key.isImplied || /^(type|anyOf|properties)$/.test(name))
    throw new Unwritable();
  return withoutStep(step);
}
