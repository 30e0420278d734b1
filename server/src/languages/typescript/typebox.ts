import type { Span } from "../../model/span";
import {
  arrayValue,
  computedAt,
  entriesOf,
  get,
  isSettled,
  makeEntry,
  objectValue,
  stepsOf,
  stringValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { stepNamed } from "../../model/zod-schema";
import { argumentsAt } from "./calls";
import { isUndefined } from "./primitives";
import type { Scope } from "./scope";
import type { Call } from "./syntax";
import { zodStepOf } from "./zod/calls";

type Keywords = readonly (readonly [name: string, Value | undefined])[];

const PRIMITIVES = /^(String|Number|Integer|Boolean|Null)$/;

/** TypeBox's constructors give plain JSON Schema, with their options spread into it. */
export function callTypeBox(method: string, call: Call, scope: Scope): Value | undefined {
  const args = argumentsAt(call, scope).map((arg) => arg());
  const step = zodStepOf(method, call, args, true, scope);
  const at = computedAt(step.at);
  const [first = unknownValue(at), second, third] = args;
  const type = (name: string): Keywords[number] => ["type", stringValue(at, name)];
  const schema = (options: Value | undefined, ...keywords: Keywords): Value => {
    const own = keywords.flatMap(([name, value]) =>
      value ? makeEntry(stringValue(at, name), value) : [],
    );
    const isOpen = !isUndefined(options, scope) && !isSettled(options);
    return {
      ...objectValue(at, [...entriesOf(options), ...own], isOpen),
      shadowed: [],
      steps: [step],
    };
  };
  const literal = (value: Value, options?: Value): Value =>
    schema(
      options,
      ["const", value],
      value.kind === "unknown" ? ["type", value] : type(value.kind),
    );

  if (PRIMITIVES.test(method)) return schema(args[0], type(method.toLowerCase()));
  switch (method) {
    case "Any":
    case "Unknown":
      return schema(args[0]);
    case "Unsafe":
    case "Readonly":
      return first;
    case "Optional":
      return first.kind === "object" ? { ...first, steps: [step, ...stepsOf(first)] } : first;
    case "Literal":
      return literal(first, second);
    case "Array":
      return schema(second, type("array"), ["items", first]);
    case "Union":
      return schema(second, ["anyOf", first]);
    case "Object":
      return schema(
        second,
        type("object"),
        ["properties", first],
        ["required", requiredOf(first, at)],
      );
    case "Record":
      return stepsOf(first)[0]?.method === "String" && !get(first, "pattern") && second
        ? schema(third, type("object"), [
            "patternProperties",
            objectValue(at, [makeEntry(stringValue(at, "^(.*)$"), second)]),
          ])
        : undefined;
    default:
      return undefined;
  }
}

function requiredOf(properties: Value, at: Span): Value | undefined {
  const fields = entriesOf(properties);
  const names = fields
    .filter(
      ({ value, isOptional }) =>
        value.kind === "object" && !isOptional && !stepNamed(value.steps, /^Optional$/),
    )
    .map(({ key, name }) => stringValue(computedAt(key), name));
  const isOpen = !isSettled(properties) || fields.some(({ value }) => value.kind !== "object");
  return names.length > 0 || isOpen ? arrayValue(at, names, isOpen) : undefined;
}
