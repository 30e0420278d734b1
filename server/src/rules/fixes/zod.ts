import { rewrite } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import { textOf } from "../../model/span";
import { stepsOf } from "../../model/value";
import { stepNamed, withoutStep, type ZodStep } from "../../model/zod-schema";
import type { SchemaNode } from "../../schema/walk";

/** `.optional()` becomes `.nullable()`, in all of an object's optional fields or in none. */
export function optionalsAsNullable(optionals: readonly SchemaNode[]): Fix[] {
  const changes = optionals.flatMap(({ value }) => {
    const steps = stepsOf(value);
    const step = stepNamed(steps, /^(optional|nullish)$/);
    if (!step || step.isConstructor || stepNamed(steps, /^(default|prefault|catch)$/)) return [];
    return stepNamed(steps, /^nullable$/) ? withoutStep(step) : rewrite(step.whole, ".nullable()");
  });
  return changes.length === optionals.length
    ? [{ title: "Change `.optional()` to `.nullable()`", changes }]
    : [];
}

/** What the user's code calls Zod, such as `z.`, going by a constructor's text. */
export function prefixOf({ at, method }: ZodStep): string {
  return textOf(at).slice(0, -method.length);
}

/** Writes another constructor in place of one. */
export function asConstructor(step: ZodStep, call: string): Fix {
  const text = prefixOf(step) + call;
  return { title: `Change to ${code(text)}`, changes: [rewrite(step.whole, text)] };
}

/** A type that JSON can carry, in place of a date, a big integer or a set. */
export function asJsonType(step: ZodStep, major: 3 | 4): Fix[] {
  const type = step.method.replace("coerce.", "");
  if (type === "date")
    return [asConstructor(step, major === 4 ? "iso.datetime()" : "string().datetime()")];
  if (type === "bigint") return [asConstructor(step, "number().int()")];
  const array = `${prefixOf(step)}array`;
  return type === "set"
    ? [{ title: `Change to ${code(array)}`, changes: [rewrite(step.at, array)] }]
    : [];
}
