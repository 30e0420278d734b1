import { set, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import type { ParamStep } from "../../model/tool";
import { entryOf, get, stringOf, stringsOf, type Value } from "../../model/value";
import { isAlias, publishedType } from "../../runtime/aliases";
import { knownNotation } from "../../runtime/chain";
import { requireNames } from "./keywords";

/** Moves `.param()` calls into the value of a `.schema()` call, in that value's own notation. */
export function foldParams(steps: readonly ParamStep[], schema: Value): Fix[] {
  const isFull = knownNotation(schema) === "full";
  const properties = isFull ? get(schema, "properties") : schema;
  if (schema.kind !== "object" || properties?.kind !== "object") return [];
  if (!isFull && knownNotation(schema) !== "shorthand") return [];

  const params = new Map<string, string>();
  for (const step of steps) {
    const [name, type] = [stringOf(step.name), stringOf(step.type)];
    if (name === undefined || type === undefined || (isFull && !isAlias(type))) return [];
    if (!entryOf(properties, name)) params.set(name, type);
  }
  if (params.size === 0) return [];

  const changes: Change[] = [{ op: "steps", steps }];
  for (const [name, type] of params)
    changes.push(set(properties, name, isFull ? { type: publishedType(type) } : type));
  const required = get(schema, "required");
  const names = [...params.keys()].filter((name) => !stringsOf(required).includes(name));
  if (isFull) changes.push(...requireNames(schema, names));
  return [
    {
      title: `Fold the \`.param()\` ${steps.length === 1 ? "call" : "calls"} into the schema`,
      changes,
    },
  ];
}
