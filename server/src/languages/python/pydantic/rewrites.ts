import type { Rewrite } from "../../../frameworks/python";
import { LIMITS } from "../../../model/limits";
import {
  arrayValue,
  computedAt,
  entriesOf,
  entryOf,
  get,
  objectValue,
  stringOf,
  type Entry,
  type ObjectValue,
  type Value,
} from "../../../model/value";
import { implied, keyword } from "./publish";

/** What frameworks do to pydantic's schema before they publish it. */

function withEntries(object: ObjectValue, entries: readonly Entry[]): ObjectValue {
  return { ...objectValue(computedAt(object), entries, object.open), shadowed: [] };
}

function without(object: ObjectValue, ...names: string[]): ObjectValue {
  return withEntries(
    object,
    object.entries.filter(({ name }) => !names.includes(name)),
  );
}

type Change = (object: ObjectValue, key: string) => ObjectValue;

/** Changes each object in a value, the outer first. Like the frameworks, it does not tell a schema from other objects. */
function everywhere(value: Value, change: Change, entersArrays = true, key = ""): Value {
  if (value.kind === "array")
    return entersArrays && value.items.some(({ kind }) => kind === "object")
      ? arrayValue(
          computedAt(value),
          value.items.map((item) => everywhere(item, change)),
          value.open,
        )
      : value;
  if (value.kind !== "object") return value;
  const changed = change(value, key);
  return withEntries(
    changed,
    changed.entries.map((entry) => ({
      ...entry,
      value: everywhere(entry.value, change, entersArrays, entry.name),
    })),
  );
}

function nameOfReference(object: Value): string | undefined {
  return stringOf(get(object, "$ref"))?.replace("#/$defs/", "");
}

function referencesIn(value: Value | undefined): string[] {
  const names: string[] = [];
  if (value)
    everywhere(value, (object) => (names.push(...[nameOfReference(object) ?? []].flat()), object));
  return names;
}

function hasCycle(definitions: Value | undefined): boolean {
  return entriesOf(definitions).some(({ name, value }) => {
    const reached = new Set(referencesIn(value));
    for (const each of reached)
      for (const next of referencesIn(get(definitions, each))) reached.add(next);
    return reached.has(name);
  });
}

/** A reference to a definition that it already stands in becomes an empty schema. */
function inlined(root: ObjectValue): Value {
  const definitions = get(root, "$defs");
  let count = 0;
  const inline = (value: Value, around: readonly string[]): Value =>
    everywhere(value, (object) => {
      const name = nameOfReference(object);
      if (name === undefined) return object;
      const own = without(object, "$ref");
      if (++count > LIMITS.references) return { ...own, open: true };
      const target = around.includes(name) ? undefined : get(definitions, name);
      const inner = target && inline(target, [...around, name]);
      return {
        ...withEntries(own, [...entriesOf(inner), ...own.entries]),
        open: own.open || (inner?.kind === "object" && inner.open),
      };
    });
  return inline(without(root, "$defs"), []);
}

const SIGNS_OF_SCHEMA = [
  "type",
  "properties",
  "$ref",
  "items",
  "allOf",
  "oneOf",
  "anyOf",
  "required",
];

function pruneTitles(isBlind: boolean): Change {
  return (object) => {
    const isTitled = isBlind ? entryOf(object, "title") : stringOf(get(object, "title"));
    return isTitled !== undefined && SIGNS_OF_SCHEMA.some((name) => entryOf(object, name))
      ? without(object, "title")
      : object;
  };
}

/** OpenAI's strict mode: every object is closed, and every property required. */
function strict(root: ObjectValue): Value {
  let count = 0;
  return everywhere(root, (written, key) => {
    if (key === "properties" || key === "$defs" || key === "default") return written;
    const own = get(written, "default")?.kind === "null" ? without(written, "default") : written;
    const target =
      own.entries.length > 1 && ++count <= LIMITS.references
        ? get(get(root, "$defs"), nameOfReference(own) ?? "")
        : undefined;
    const object = target
      ? withEntries(own, [...entriesOf(target), ...without(own, "$ref").entries])
      : own;
    const properties = get(object, "properties");
    const isOpenEnded =
      stringOf(get(object, "type")) === "object" && !entryOf(object, "additionalProperties");
    const keys = entriesOf(properties).map((entry) => entry.key);
    return withEntries(object, [
      ...object.entries,
      ...(isOpenEnded ? [implied("additionalProperties", false, object)] : []),
      ...(properties?.kind === "object"
        ? [keyword("required", arrayValue(computedAt(object), keys, properties.open), object)]
        : []),
    ]);
  });
}

const REWRITES: Readonly<Record<Rewrite, (root: ObjectValue) => Value>> = {
  "close-root": (root) =>
    withEntries(root, [keyword("additionalProperties", false, root), ...root.entries]),
  "drop-titles": (root) =>
    everywhere(
      without(root, "description"),
      (object, key) => (key === "properties" ? object : without(object, "title")),
      false,
    ),
  "prune-titles": (root) => everywhere(root, pruneTitles(false)),
  "prune-titles-blindly": (root) => everywhere(root, pruneTitles(true)),
  inline: (root) => (hasCycle(get(root, "$defs")) ? root : inlined(root)),
  "inline-or-cut": inlined,
  strict,
};

export function rewritten(schema: ObjectValue, rewrites: readonly Rewrite[]): Value {
  return rewrites.reduce<Value>(
    (value, name) => (value.kind === "object" ? REWRITES[name](value) : value),
    schema,
  );
}
