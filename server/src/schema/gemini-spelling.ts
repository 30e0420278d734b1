import { camelCase, words } from "../model/phrasing";
import { objectValue, type Entry, type Value } from "../model/value";

/** Gemini's API takes each field in snake case too. This gives a schema with the usual names, in the same places. */
export function withUsualNames(schema: Value): Value {
  if (schema.kind === "array") return { ...schema, items: schema.items.map(withUsualNames) };
  if (schema.kind !== "object") return schema;
  const entries = [...schema.shadowed, ...schema.entries].map((entry) => {
    const name = GEMINI_FIELDS.find((field) => field === camelCase(entry.name)) ?? entry.name;
    const { value } = entry;
    if (name === "properties" && value.kind === "object") {
      const properties = [...value.shadowed, ...value.entries].map((each) => ({
        ...each,
        value: withUsualNames(each.value),
      }));
      return { ...entry, value: objectValue(value, properties, value.open) };
    }
    return {
      ...entry,
      name,
      value: name === "items" || name === "anyOf" ? withUsualNames(value) : value,
    };
  });
  const isSame = (entry: Entry, index: number): boolean =>
    entry.name === schema.entries[index]?.name && entry.value === schema.entries[index].value;
  return entries.every(isSame)
    ? schema
    : { ...objectValue(schema, entries, schema.open), via: schema.via };
}

export const GEMINI_FIELDS =
  words(`type format title description nullable enum default example items minItems
  maxItems properties required propertyOrdering minProperties maxProperties minLength maxLength
  pattern minimum maximum anyOf`);
