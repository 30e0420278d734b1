import { Copy } from "../../../model/change";
import {
  arrayValue,
  booleanOf,
  computedAt,
  entriesOf,
  entryOf,
  get,
  itemsOf,
  makeEntry,
  objectValue,
  stringsOf,
  stringValue,
  type Entry,
  type Value,
} from "../../../model/value";
import {
  changed,
  copies,
  hasSubschemas,
  made,
  put,
  renamedKeyword,
  typeNamesOf,
  withEntry,
  without,
} from "./keywords";

const BRANCHES = ["allOf", "anyOf", "oneOf"];

/** Takes out what closes a schema or its branches, so that other fields can stand beside its own. */
export function opened(schema: Value): Value {
  const closing = ["additionalProperties", "unevaluatedProperties"].filter(
    (name) => booleanOf(get(schema, name)) === false,
  );
  return BRANCHES.reduce(
    (result, name) => changed(result, name, (list) => copies(itemsOf(list).map(opened))),
    without(schema, ...closing),
  );
}

/** A type's schema, ready to be merged into that of the struct which flattens it. */
export function forFlattening(whole: Value, isOptional: boolean): Value {
  const branches = itemsOf(get(whole, "oneOf"));
  const units = [whole, branches[0]].find(
    (each) => each && entryOf(each, "enum") && typeNamesOf(each).join() === "string",
  );
  const asKeys = stringsOf(get(units, "enum")).map((name) => ({
    type: "object",
    properties: new Map([[name, { type: "null" }]]),
    required: [name],
  }));
  let schema = units
    ? put(
        without(whole, ...(units === whole ? ["type", "enum"] : [])),
        "oneOf",
        [...copies(branches.filter((each) => each !== units)), ...asKeys],
        whole,
      )
    : whole;
  if (isOptional) {
    const [oneOf, anyOf] = [get(schema, "oneOf"), get(schema, "anyOf")];
    schema = without(schema, "required", "oneOf");
    if (anyOf) schema = changed(schema, "anyOf", (list) => [...copies(itemsOf(list)), {}]);
    if (oneOf) schema = flattened(schema, made(oneOf, { anyOf: [{ oneOf: new Copy(oneOf) }, {}] }));
  }
  return opened(schema);
}

export function flattened(schema: Value, other: Value): Value {
  if (other.kind === "unknown") return opaque(schema);
  if (other.kind !== "object") {
    const isSaid =
      entryOf(schema, "additionalProperties") ?? entryOf(schema, "unevaluatedProperties");
    return isSaid
      ? schema
      : put(
          schema,
          hasSubschemas(schema) ? "unevaluatedProperties" : "additionalProperties",
          true,
          other,
        );
  }
  const beside = (one: Value, neighbour: Value): Value =>
    (entryOf(neighbour, "unevaluatedProperties") ?? hasSubschemas(neighbour))
      ? renamedKeyword(one, "additionalProperties", "unevaluatedProperties")
      : one;
  const first = beside(schema, other);
  return entriesOf(beside(other, first)).reduce(merged, first);
}

/** Adds a keyword to what is there. */
export function merged(schema: Value, entry: Entry): Value {
  const old = entryOf(schema, entry.name);
  const { name, key, value } = entry;
  if (!old) return withEntry(schema, entry);
  const isOpen = !isOwnPartSettled(old.value) || !isOwnPartSettled(value);
  if (/^(required|allOf)$/.test(name))
    return withEntry(
      schema,
      makeEntry(old.key, arrayValue(old.value, [...itemsOf(old.value), ...itemsOf(value)], isOpen)),
    );
  if (/^(p|patternP)roperties$/.test(name))
    return withEntry(
      schema,
      makeEntry(old.key, {
        ...objectValue(old.value, [...entriesOf(old.value), ...entriesOf(value)], isOpen),
        shadowed: [],
      }),
    );
  if (!/^(oneOf|anyOf)$/.test(name)) return schema;
  const both = [old, entry].map((each) => objectValue(computedAt(key), [each]));
  return merged(
    without(schema, name),
    makeEntry({ ...key, value: "allOf" }, arrayValue(computedAt(key), both)),
  );
}

function isOwnPartSettled(value: Value): boolean {
  return !("open" in value && value.open);
}

/** What cannot be read may add any properties, and require them. */
function opaque(schema: Value): Value {
  const at = computedAt(schema);
  return [
    makeEntry(stringValue(at, "properties"), objectValue(at, [], true)),
    makeEntry(stringValue(at, "required"), arrayValue(at, [], true)),
  ].reduce(merged, schema);
}
