import type { Span } from "../../../model/span";
import { toJson } from "../../../model/json";
import { entriesOf, isComplete, objectValue, unknownValue, type Value } from "../../../model/value";
import { callFunction } from "../calls";
import { isUndefined } from "../primitives";
import { meaningOf, type Scope } from "../scope";
import { invoke, majorOf, zodOf, type Major, type Shape, type ZodNode } from "./library";
import { UNREAD } from "./origins";
import type { Takes } from "./vocabulary";

/** Stands for an argument that is only known at run time. */
export const UNREADABLE = Symbol("unreadable");

/** The options that change what Zod says, and not what it takes. */
const WORDING = /^(\w*error|errorMap|message|description)$/;

export function zodNodeOf(value: Value | undefined, scope: Scope): ZodNode | undefined {
  const known = meaningOf(value, scope);
  return known?.kind === "zod" ? known.node : undefined;
}

/** A schema of this major. For anything else, one that takes every value and is published as unknown. */
function schemaFrom(value: Value, major: Major, scope: Scope): ZodNode {
  const node = zodNodeOf(value, scope);
  if (node && majorOf(node) === major) return node;
  const standIn = invoke(invoke(zodOf(major, scope), "any"), "optional");
  const at = unknownValue(value.via ?? value);
  standIn.origin = {
    step: { method: UNREAD, at, whole: at, isConstructor: true, args: [] },
    unread: at,
  };
  return standIn;
}

export function shapeFrom(value: Value, major: Major, scope: Scope): Shape {
  return Object.fromEntries(
    entriesOf(value).map(({ name, value: field, isOptional }) => {
      const node = schemaFrom(field, major, scope);
      return [name, isOptional ? invoke(node, "optional") : node];
    }),
  );
}

/** Where a regular expression is written, if that is in a constant of its own. */
export function sharedRegExpAt(value: Value | undefined, scope: Scope): Span | undefined {
  const known = meaningOf(value, scope);
  return known?.kind === "regexp" && known.at.unit !== scope.unit ? known.at : undefined;
}

export function regExpFrom(value: Value | undefined, scope: Scope): RegExp | undefined {
  const known = meaningOf(value, scope);
  const [, source = "", flags] =
    (known?.kind === "regexp" && /^\/([^]*)\/(\w*)$/.exec(known.literal)) || [];
  return flags === undefined ? undefined : new RegExp(source, flags);
}

/** What a function with no arguments gives, as in `.default(() => [])`, or else the value itself. */
export function resultOf(value: Value, scope: Scope): Value {
  const known = meaningOf(value, scope);
  return known?.kind === "function" ? callFunction(known, [], value) : value;
}

function plainData(value: Value): unknown {
  return JSON.parse(JSON.stringify(toJson(value)));
}

/** One argument as the bundled Zod takes it. */
export function argumentFor(
  takes: Takes,
  method: string,
  value: Value,
  major: Major,
  scope: Scope,
): unknown {
  switch (takes) {
    case "schema":
    case "checks":
      // In `z.record(value, options)` and `z.tuple(items, options)`, a second schema is optional.
      return value.kind === "unknown" ? schemaFrom(value, major, scope) : undefined;
    case "schemas":
      return value.kind === "array" && !value.open
        ? value.items.map((item) => schemaFrom(item, major, scope))
        : UNREADABLE;
    case "shape":
      return shapeFrom(value, major, scope);
    case "regexp":
      return regExpFrom(value, scope) ?? UNREADABLE;
    case "callback":
      return /^(refine|custom)$/.test(method)
        ? () => true
        : (input: unknown) => (method === "superRefine" ? undefined : input);
    case "getter":
      return getterFor(value, major, scope);
    case "value":
      if (isUndefined(value, scope)) return undefined;
      return isComplete(value) ? plainData(value) : UNREADABLE;
    case "options": {
      if (entriesOf(value).some((entry) => !isComplete(entry.value) && !WORDING.test(entry.name)))
        return UNREADABLE;
      const known =
        value.kind === "object"
          ? objectValue(
              value,
              value.entries.filter((entry) => isComplete(entry.value)),
            )
          : value;
      return isComplete(known) ? plainData(known) : undefined;
    }
  }
}

/** It is evaluated once the schema that it may name is complete, and then lets go of the syntax trees. */
function getterFor(value: Value, major: Major, scope: Scope): () => ZodNode {
  let state: Scope | ZodNode = scope;
  return () => {
    if ("budget" in state) state = schemaFrom(resultOf(value, state), major, state);
    return state;
  };
}
