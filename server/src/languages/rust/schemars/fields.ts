import { only } from "../../../model/collections";
import {
  textOption,
  type Field,
  type Fields,
  type RustType,
  type TypeDefinition,
  type Variant,
} from "../../../model/rust-type";
import { fieldName, isSkipped, schemarsOption } from "../../../model/serde-names";
import type { Span } from "../../../model/span";
import {
  arrayValue,
  computedAt,
  entryOf,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type Value,
} from "../../../model/value";
import { annotated, isHandMade } from "./annotations";
import { defaultOf } from "./defaults";
import { flattened, forFlattening, merged } from "./flatten";
import type { SchemaGenerator } from "./generator";
import { copies, hasSubschemas, made, put, withEntry } from "./keywords";

export function publishedTypeOf(field: Field): RustType {
  const other = schemarsOption(field, "with");
  return other ? (other.type ?? { kind: "unknown", at: other.at }) : field.type;
}

function isMarkedRequired({ attributes }: Field): boolean {
  return attributes.some(({ name, family }) => name === "required" && family !== "serde");
}

/** schemars 0.8 publishes these in ways that are not followed here. */
function differsInLegacy({ attributes }: Field): boolean {
  return attributes.some(
    (each) =>
      /^(phone|contains|skip_(de)?serializing)$/.test(each.name) ||
      (each.name === "skip_serializing_if" && !/is_(none|empty)$/.test(textOption(each) ?? "")),
  );
}

export function fieldSchema(field: Field, generator: SchemaGenerator, start?: Value): Value {
  if (generator.settings.isLegacy && differsInLegacy(field))
    return unknownValue(field.at, "derived");
  const type = publishedTypeOf(field);
  const schema =
    start ?? (isMarkedRequired(field) ? generator.nonOptional(type) : generator.reference(type));
  const all = annotated(schema, field, generator.settings);
  const hidden = schemarsOption(field, "skip_serializing");
  return hidden ? put(all, "writeOnly", true, hidden.at) : all;
}

/** The schema of a struct, or of what a variant holds. */
export function fieldsSchema(
  { style, fields }: Fields,
  owner: TypeDefinition,
  variant: Variant | undefined,
  generator: SchemaGenerator,
): Value {
  const { at } = variant ?? owner;
  const isOnlyWritten = (field: Field): boolean =>
    generator.settings.isLegacy &&
    style === "named" &&
    !schemarsOption(field, "skip") &&
    !schemarsOption(field, "skip_serializing");
  const kept = fields.filter((field) => !isSkipped(field, schemarsOption) || isOnlyWritten(field));
  if (style === "unit") return made(at, { type: "null" });
  if (style === "named") return objectSchema(kept, owner, variant, generator);
  const newtype = only(fields);
  return newtype
    ? fieldSchema(newtype, generator)
    : tupleSchema(
        kept.map((field) => fieldSchema(field, generator)),
        at,
      );
}

export function tupleSchema(items: readonly Value[], at: Span): Value {
  const some = items.length > 0 || undefined;
  return made(at, {
    type: "array",
    prefixItems: some && copies(items),
    minItems: some && items.length,
    maxItems: items.length,
  });
}

function objectSchema(
  fields: readonly Field[],
  owner: TypeDefinition,
  variant: Variant | undefined,
  generator: SchemaGenerator,
): Value {
  const at = computedAt((variant ?? owner).at);
  const denial = schemarsOption(owner, "deny_unknown_fields");
  const empty = made(at, { type: "object" });
  let schema = denial ? put(empty, "additionalProperties", false, denial.at) : empty;
  let properties: Entry[] = [];
  let required: Value[] = [];
  const flush = (): void => {
    if (properties.length > 0)
      schema = merged(
        schema,
        makeEntry(stringValue(at, "properties"), objectValue(at, properties)),
      );
    if (required.length > 0)
      schema = merged(schema, makeEntry(stringValue(at, "required"), arrayValue(at, required)));
    [properties, required] = [[], []];
  };
  for (const field of fields) {
    const type = publishedTypeOf(field);
    const isOptional = generator.isOption(type) && !isMarkedRequired(field);
    if (schemarsOption(field, "flatten")) {
      flush();
      const part = isHandMade(field) ? unknownValue(field.at) : generator.nonOptional(type);
      const isUnlike =
        generator.settings.isLegacy && (hasSubschemas(part) || !entryOf(part, "properties"));
      schema = flattened(
        schema,
        isUnlike ? unknownValue(field.at) : forFlattening(part, isOptional),
      );
      continue;
    }
    const key = stringValue(computedAt(field.at), fieldName(field, owner, variant, schemarsOption));
    const fallback = defaultOf(field, owner, !variant);
    const value = fieldSchema(field, generator);
    properties.push(makeEntry(key, fallback ? withEntry(value, fallback) : value));
    const hasDefault =
      schemarsOption(field, "default") ?? (variant ? undefined : schemarsOption(owner, "default"));
    if (!isOptional && !hasDefault && !isSkipped(field, schemarsOption)) required.push(key);
  }
  flush();
  return schema;
}
