import { publishedType } from "./aliases";
import type { JsonReader, JsonWriter } from "./json-access";
import { compareUtf8 } from "./serde";

/** Beside `"type": "object"`, newer releases take these keys for a schema and not for parameters. */
export const OBJECT_SCHEMA_KEYS = [
  "type",
  "$schema",
  "$id",
  "$defs",
  "definitions",
  "title",
  "description",
  "required",
  "additionalProperties",
  "patternProperties",
  "propertyNames",
  "minProperties",
  "maxProperties",
  "unevaluatedProperties",
  "dependentRequired",
  "dependentSchemas",
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "if",
  "then",
  "else",
  "examples",
] as const;

/** The keys that extended notation takes out of a property. */
export const FLAGS: readonly string[] = ["optional", "required"];

export function notationOf<V>(
  json: JsonReader<V>,
  written: V,
): "full" | "ambiguous" | "shorthand" | "non-object" {
  if (json.kind(written) !== "object") return "non-object";
  const type = json.get(written, "type");
  if (type !== undefined && json.get(written, "properties") !== undefined) return "full";
  const schemaKeys: readonly string[] = OBJECT_SCHEMA_KEYS;
  const readsAsSchema =
    json.string(type) === "object" && json.names(written).every((key) => schemaKeys.includes(key));
  return readsAsSchema ? "ambiguous" : "shorthand";
}

/** What `.build()` makes of the builder's value. */
export function publish<V>(json: JsonWriter<V>, written: V): V {
  const notation = notationOf(json, written);
  if (notation === "full" || notation === "ambiguous") return written;

  const properties: [string, V][] = [];
  const required: string[] = [];
  for (const name of notation === "shorthand" ? json.names(written) : []) {
    const entry = json.get(written, name) as V;
    const alias = json.string(entry);
    if (alias !== undefined) {
      const type = json.makeString(publishedType(alias), entry);
      properties.push([name, json.makeObject([["type", type]], entry)]);
      required.push(name);
    } else if (json.kind(entry) === "object") {
      properties.push([name, json.without(entry, FLAGS)]);
      if (requirementOf(json, entry).required) required.push(name);
    } else if (json.kind(entry) === "unknown") {
      properties.push([name, entry]);
    }
  }
  return json.makeObject(
    [
      ["type", json.makeString("object", written)],
      ["properties", json.makeObject(properties, written)],
      ["required", json.makeNames(required.sort(compareUtf8), written)],
    ],
    written,
  );
}

/** Whether a property in extended notation is required, and the key that decides it. */
export function requirementOf<V>(
  json: JsonReader<V>,
  property: V,
): { required: boolean; decidedBy?: string } {
  const required = json.boolean(json.get(property, "required"));
  if (required !== undefined) return { required, decidedBy: "required" };
  if (json.boolean(json.get(property, "optional")))
    return { required: false, decidedBy: "optional" };
  if (json.get(property, "default") !== undefined) return { required: false, decidedBy: "default" };
  return { required: true };
}
