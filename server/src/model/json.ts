import { unknownText, type Value } from "./value";

export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [name: string]: Json;
}

export function isJsonObject(json: Json | undefined): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** An object with no prototype, so that `__proto__` and `toString` are names like any other. */
export function jsonObject(entries: Iterable<readonly [string, Json]> = []): JsonObject {
  const object = Object.create(null) as JsonObject;
  for (const [name, json] of entries) object[name] = json;
  return object;
}

const UNKNOWN = "$unknown";
const MORE = "more may be added at run time";

/** Plain data, with `{"$unknown": text}` for each part that could not be read. */
export function toJson(value: Value): Json {
  switch (value.kind) {
    case "null":
      return null;
    case "unknown":
      return { [UNKNOWN]: unknownText(value) };
    case "array":
      return [...value.items.map(toJson), ...(value.open ? [{ [UNKNOWN]: MORE }] : [])];
    case "object": {
      const object = jsonObject();
      for (const entry of value.entries) object[entry.name] = toJson(entry.value);
      if (value.open) object[UNKNOWN] = MORE;
      return object;
    }
    default:
      return value.value;
  }
}

/** `toJson` as text. It keeps what JavaScript would lose: `1.0`, large integers, key order. */
export function printJson(value: Value, step = "", indent = ""): string {
  const inner = indent + step;
  const more = `"${UNKNOWN}": "${MORE}"`;
  const wrap = (open: string, parts: string[], close: string): string =>
    step === "" || parts.length === 0
      ? open + parts.join(", ") + close
      : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
  switch (value.kind) {
    case "number":
      return value.printed;
    case "array": {
      const items = value.items.map((item) => printJson(item, step, inner));
      return wrap("[", value.open ? [...items, `{${more}}`] : items, "]");
    }
    case "object": {
      const entries = value.entries.map(
        (entry) => `${JSON.stringify(entry.name)}: ${printJson(entry.value, step, inner)}`,
      );
      return wrap("{", value.open ? [...entries, more] : entries, "}");
    }
    default:
      return JSON.stringify(toJson(value));
  }
}
