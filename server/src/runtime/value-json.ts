import { spanOf } from "../model/span";
import {
  arrayValue,
  booleanOf,
  computedAt,
  entriesOf,
  entryOf,
  get,
  makeEntry,
  numberOf,
  objectValue,
  stringOf,
  stringValue,
  type StringValue,
  type Value,
} from "../model/value";
import type { JsonWriter } from "./json-access";

/** A name as the author typed it in `origin`, or else one that stands where `origin` starts. */
function keyIn(origin: Value, name: string): StringValue {
  const at =
    origin.kind === "object" && origin.syntax
      ? spanOf(origin.unit, origin.start, origin.start + 1)
      : origin;
  return entryOf(origin, name)?.key ?? stringValue(computedAt(at), name);
}

/** Values with spans. Whatever is made keeps the place of what it was made from. */
export const valueJson: JsonWriter<Value> = {
  kind: (value) => value.kind,
  string: stringOf,
  boolean: booleanOf,
  number: (value) => numberOf(value) ?? NaN,
  printedNumber: (value) => (value.kind === "number" ? value.printed : ""),
  items: (value) => (value?.kind === "array" ? value.items : undefined),
  names: (object) => entriesOf(object).map((entry) => entry.name),
  get,
  makeString: (text, origin) => stringValue(computedAt(origin), text),
  makeObject: (entries, origin) =>
    objectValue(
      computedAt(origin),
      entries.map(([name, value]) => makeEntry(keyIn(origin, name), value)),
    ),
  makeNames: (names, origin) =>
    arrayValue(
      computedAt(origin),
      names.map((name) => keyIn(origin, name)),
    ),
  without(object, names) {
    if (object.kind !== "object") return object;
    const kept = [...object.shadowed, ...object.entries].filter(
      ({ name }) => !names.includes(name),
    );
    return objectValue(object, kept, object.open);
  },
  withEntries(object, pairs) {
    if (object.kind === "unknown" || pairs.length === 0) return object;
    const base = object.kind === "object" ? object : objectValue(computedAt(object), []);
    const entries = new Map(base.entries.map((entry) => [entry.name, entry]));
    for (const [name, value] of pairs) {
      if (name.kind === "string") entries.set(name.value, makeEntry(name, value));
    }
    const open = base.open || pairs.some(([name]) => name.kind !== "string");
    return objectValue(base, [...base.shadowed, ...entries.values()], open);
  },
};
