import type { Span } from "../../model/span";
import {
  arrayValue,
  stringOf,
  stringValue,
  unknownValue,
  type ArrayValue,
  type Entry,
  type StringValue,
  type Value,
} from "../../model/value";
import { fromPairs } from "../pairs";
import { callFunction, type Arguments } from "./calls";
import { evaluateName } from "./definitions";
import { concatenated } from "./primitives";
import { meaning, meaningOf, type Scope } from "./scope";

/** The functions of JavaScript itself that schemas are put together with. */
export function builtInFunction(
  name: string,
  args: Arguments,
  at: Span,
  scope: Scope,
): Value | undefined {
  const first = (): Value | undefined => args[0]?.();
  const listed = (item: (entry: Entry) => Value): Value | undefined => {
    const object = first();
    return object?.kind === "object"
      ? arrayValue(at, object.entries.map(item), object.open)
      : undefined;
  };
  switch (name) {
    case "Object.freeze":
    case "structuredClone":
    case "Promise.resolve":
      return first();
    case "Array.from":
    case "Set":
      return args.length === 1 && first()?.kind === "array" ? first() : undefined;
    case "Object.keys":
      return listed(({ key }) => key);
    case "Object.values":
      return listed(({ value }) => value);
    case "Object.entries":
      return listed(({ key, value }) => arrayValue(at, [key, value]));
    case "Object.fromEntries":
      return fromPairs(first() ?? unknownValue(at));
    case "RegExp": {
      const [source, flags = ""] = args.map((arg) => stringOf(arg()));
      return source === undefined
        ? undefined
        : meaning({ kind: "regexp", literal: `/${source}/${flags}`, at }, at, scope);
    }
    case "require": {
      const specifier = stringOf(first());
      return specifier === undefined
        ? undefined
        : evaluateName({ kind: "include", subject: specifier }, at, scope);
    }
    default:
      return undefined;
  }
}

export function builtInMethod(
  receiver: ArrayValue | StringValue,
  name: string,
  args: Arguments,
  at: Span,
  scope: Scope,
): Value | undefined {
  if (receiver.kind === "string")
    return name === "trim" ? stringValue(at, receiver.value.trim()) : undefined;
  const { items, open } = receiver;
  const first = args[0]?.();
  const mapper = meaningOf(first, scope);
  if (name === "map" && mapper?.kind === "function")
    return arrayValue(
      at,
      items.map((item) => callFunction(mapper, [() => item], at)),
      open,
    );
  if (name === "concat" && first?.kind === "array" && args.length === 1)
    return arrayValue(at, [...items, ...first.items], open || first.open);
  if (name !== "join" || open || !first) return undefined;
  return concatenated(
    items.flatMap((item, index) => (index === 0 ? [item] : [first, item])),
    at,
    scope,
  );
}
