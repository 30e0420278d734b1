import {
  arrayValue,
  get,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Value,
} from "../model/value";

/** What becomes of the part of a value that code changes. Undefined means that it is absent. */
export type Update = (part: Value | undefined) => Value | undefined;

/** A part that code may have added to, at any depth. */
export function opened(part: Value | undefined): Value | undefined {
  if (part?.kind === "array")
    return arrayValue(
      part,
      part.items.map((item) => opened(item) ?? item),
      true,
    );
  if (part?.kind !== "object") return part;
  const entries = part.entries.map((entry) => ({
    ...entry,
    value: opened(entry.value) ?? entry.value,
  }));
  return objectValue(part, entries, true);
}

export function updated(
  value: Value | undefined,
  [name, ...rest]: readonly string[],
  update: Update,
): Value | undefined {
  if (name === undefined) return update(value);
  if (value?.kind !== "object") return value && unknownValue(value);
  const before = get(value, name);
  const child = updated(before, rest, update);
  if (before && child) {
    const entries = value.entries.map((entry) =>
      entry.name === name ? { ...entry, value: child } : entry,
    );
    return objectValue(value, entries, value.open);
  }
  const added = child ? [makeEntry(stringValue({ ...child, syntax: undefined }, name), child)] : [];
  return objectValue({ ...value, syntax: undefined }, [...value.entries, ...added], true);
}

/** For a schema that its file changes along with those of other tools. */
export function withOpenProperties(schema: Value): Value {
  const open: Update = (part) =>
    part?.kind === "object" ? objectValue(part, part.entries, true) : part;
  return updated(schema, ["properties"], open) ?? schema;
}
