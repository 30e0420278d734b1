import { Copy, type Draft } from "../../../model/change";
import type { Span } from "../../../model/span";
import {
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
import { fromDraft } from "../../drafts";

/** A schema that comes with a type. None of its keywords is the author's promise. */
export function made(at: Span, keywords: Readonly<Record<string, Draft | undefined>>): Value {
  const entries = Object.entries(keywords).flatMap(([name, draft]) =>
    draft === undefined
      ? []
      : makeEntry({ ...stringValue(computedAt(at), name), isImplied: true }, fromDraft(draft, at)),
  );
  return objectValue(computedAt(at), entries);
}

/** Sets an entry. `true` becomes an object first, and what is unknown stays so. */
export function withEntry(schema: Value, entry: Entry): Value {
  if (schema.kind === "unknown") return schema;
  const others = entriesOf(schema).filter(({ name }) => name !== entry.name);
  return objectValue(computedAt(schema), [...others, entry]);
}

export function put(schema: Value, name: string, draft: Draft, at: Span): Value {
  return withEntry(schema, makeEntry(stringValue(computedAt(at), name), fromDraft(draft, at)));
}

/** Gives an entry another value, and keeps where it comes from. */
export function changed(schema: Value, name: string, change: (old: Value) => Draft): Value {
  const entry = entryOf(schema, name);
  return entry
    ? withEntry(schema, makeEntry(entry.key, fromDraft(change(entry.value), entry.value)))
    : schema;
}

export function renamedKeyword(schema: Value, from: string, to: string): Value {
  const entry = entryOf(schema, from);
  return entry
    ? withEntry(without(schema, from), makeEntry({ ...entry.key, value: to }, entry.value))
    : schema;
}

export function without(schema: Value, ...names: readonly string[]): Value {
  return schema.kind === "object"
    ? objectValue(
        schema,
        schema.entries.filter(({ name }) => !names.includes(name)),
      )
    : schema;
}

export function copies(values: readonly Value[]): Copy[] {
  return values.map((value) => new Copy(value));
}

export function typeNamesOf(schema: Value): string[] {
  const type = get(schema, "type");
  return type?.kind === "string" ? [type.value] : stringsOf(type);
}

export function hasSubschemas(schema: Value): boolean {
  return ["allOf", "anyOf", "oneOf", "$ref"].some((name) => entryOf(schema, name));
}

export function orNull(schema: Value, at: Span): Value {
  if (schema.kind !== "object") return schema;
  if (
    schema.entries.length === 1 &&
    itemsOf(get(schema, "anyOf")).some((each) => typeNamesOf(each).includes("null"))
  )
    return schema;
  if (hasSubschemas(schema)) return made(at, { anyOf: [new Copy(schema), { type: "null" }] });
  const types = typeNamesOf(schema);
  if (types.includes("null")) return schema;
  const listed = changed(renamedKeyword(schema, "const", "enum"), "enum", (old) => [
    ...copies(old.kind === "array" ? old.items : [old]),
    null,
  ]);
  return changed(listed, "type", () => [...types, "null"]);
}
