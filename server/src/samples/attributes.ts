import {
  arrayValue,
  computedAt,
  entriesOf,
  get,
  itemsOf,
  makeEntry,
  numberValue,
  objectValue,
  type ObjectValue,
  type Value,
} from "../model/value";

/** OTLP writes an object as `[{"key": .., "value": {"stringValue": ..}}]`. This gives the object. */
export function fromAttributes(list: Value): ObjectValue | undefined {
  const entries = itemsOf(list).flatMap((attribute) => {
    const [key, value] = [get(attribute, "key"), get(attribute, "value")];
    return key?.kind === "string" && value ? makeEntry(key, unwrapped(value)) : [];
  });
  return entries.length > 0 ? objectValue(computedAt(list), entries) : undefined;
}

function unwrapped(typed: Value): Value {
  const [entry] = entriesOf(typed);
  if (!entry) return typed;
  const { name, value } = entry;
  const members = get(value, "values") ?? arrayValue(value, []);
  if (name === "kvlistValue") return fromAttributes(members) ?? objectValue(computedAt(value), []);
  if (name === "arrayValue") return arrayValue(computedAt(value), itemsOf(members).map(unwrapped));
  return name === "intValue" && value.kind === "string"
    ? numberValue(computedAt(value), value.value)
    : value;
}
