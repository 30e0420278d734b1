import { Copy } from "../../../model/change";
import { only } from "../../../model/collections";
import {
  arrayValue,
  entriesOf,
  entryOf,
  get,
  makeEntry,
  objectValue,
  stringOf,
  unknownValue,
  type Value,
} from "../../../model/value";
import { keywordNamed } from "../../../schema/keywords";
import { merged } from "./flatten";
import { changed, copies, put, renamedKeyword, typeNamesOf, without } from "./keywords";
import type { SchemarsSettings } from "./settings";

/** Rewrites a whole schema as the settings ask. */
export function transformed(
  root: Value,
  { isLegacy, rewritesForDraft7, addsNullable }: SchemarsSettings,
): Value {
  const steps = [
    ...(isLegacy ? [asLegacy] : []),
    ...(rewritesForDraft7 ? [forDraft7] : []),
    ...(addsNullable ? [withNullable] : []),
  ];
  const visit = (schema: Value): Value => {
    if (schema.kind === "array") return arrayValue(schema, schema.items.map(visit), schema.open);
    if (schema.kind !== "object") return schema;
    const entries = schema.entries.map((entry) => {
      const { name, value } = entry;
      const shape = keywordNamed(name)?.shape ?? "";
      if (shape === "schema-map" && value.kind === "object")
        return {
          ...entry,
          value: objectValue(
            value,
            value.entries.map((each) => ({ ...each, value: visit(each.value) })),
            value.open,
          ),
        };
      return shape.startsWith("schema") ? { ...entry, value: visit(value) } : entry;
    });
    return steps.reduce<Value>((result, step) => step(result), objectValue(schema, entries));
  };
  return steps.length > 0 ? visit(root) : root;
}

function forDraft7(whole: Value): Value {
  const schema = renamedKeyword(whole, "prefixItems", "items");
  // It would have to list the properties of every branch.
  if (entryOf(schema, "unevaluatedProperties")) return unknownValue(schema, "derived");
  const reference = entryOf(schema, "$ref");
  if (!reference || entriesOf(schema).length === 1) return schema;
  return merged(
    without(schema, "$ref"),
    makeEntry(
      { ...reference.key, value: "allOf" },
      arrayValue(reference.key, [objectValue(reference.key, [reference])]),
    ),
  );
}

function withNullable(schema: Value): Value {
  const types = typeNamesOf(schema);
  const others = types.filter((type) => type !== "null");
  if (others.length === types.length) return schema;
  const rest =
    others.length > 0
      ? changed(schema, "type", () => only(others) ?? others)
      : put(without(schema, "type"), "const", null, schema);
  return put(rest, "nullable", true, get(schema, "type") ?? schema);
}

function asLegacy(schema: Value): Value {
  const listed = entryOf(schema, "type")
    ? changed(renamedKeyword(schema, "const", "enum"), "enum", (old) =>
        old.kind === "array" ? new Copy(old) : [new Copy(old)],
      )
    : schema;
  const required = get(listed, "required");
  return required?.kind === "array" && !required.open
    ? changed(listed, "required", () =>
        copies(
          required.items.toSorted(
            (a, b) => Number((stringOf(a) ?? "") > (stringOf(b) ?? "")) || -1,
          ),
        ),
      )
    : listed;
}
