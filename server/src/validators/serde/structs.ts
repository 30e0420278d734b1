import { LIMITS } from "../../model/limits";
import { countOf } from "../../model/phrasing";
import {
  attributeOf,
  type Field,
  type Fields,
  type RustType,
  type TypeDefinition,
  type Variant,
} from "../../model/rust-type";
import {
  aliasesOf,
  fieldName,
  innermost,
  isDemanded,
  isSkipped,
  variantName,
  wireType,
} from "../../model/serde-names";
import { computedAt, objectValue, type Entry, type Value } from "../../model/value";
import { compareUtf8 } from "../../runtime/serde";
import { fail, inside, readAs, readSequence, sortedEntries, type Position } from "./deserialise";
import { tagsOf } from "./enums";
import { invalid, invalidType, missingField, unknownField } from "./errors";

/** A struct, or one variant of an enum. */
export interface FieldOwner {
  readonly definition: TypeDefinition;
  readonly variant?: Variant;
  readonly fields: Fields;
  /** As serde's messages name it. */
  readonly title: string;
}

export function readFieldsOf(value: Value, owner: FieldOwner, place: Position): void {
  const {
    definition,
    title,
    fields: { style },
  } = owner;
  const fields = owner.fields.fields.filter((field) => !isSkipped(field));
  if (style === "unit") {
    if (value.kind !== "null") fail(place, invalidType(place.path, value, `unit ${title}`));
  } else if (value.kind === "object" && style === "named") {
    const rest = takeFields(sortedEntries(value), owner, place, 0);
    const isClosed = attributeOf(definition, "deny_unknown_fields") !== undefined;
    if (isClosed && rest[0]) fail(place, unknownField(place.path, rest[0].name, undefined));
    for (const { name } of rest) place.attempt.stripped.push([...place.path, name]);
  } else if (fields.some(isFlattened)) fail(place, invalidType(place.path, value, title));
  else {
    const name = style === "tuple" ? `tuple ${title.replace("struct variant", "variant")}` : title;
    const optional = fields.map(
      (field) =>
        (attributeOf(field, "default") ?? attributeOf(definition, "default")) !== undefined,
    );
    readSequence(
      value,
      fields.map(wireType),
      name,
      place,
      `${name} with ${countOf(fields.length, "element")}`,
      optional,
    );
  }
}

function isFlattened(field: Field): boolean {
  return attributeOf(field, "flatten") !== undefined;
}

/** Reads the entries that are a struct's own, and gives the rest. */
function takeFields(
  entries: readonly Entry[],
  { definition, variant, fields }: FieldOwner,
  place: Position,
  depth: number,
): readonly Entry[] {
  const live = fields.fields.filter((field) => !isSkipped(field));
  const flattened = live.filter(isFlattened);
  const own = live
    .filter((field) => !isFlattened(field))
    .map((field) => {
      const name = fieldName(field, definition, variant);
      return { field, name, keys: [name, ...aliasesOf(field)].sort(compareUtf8) };
    });
  const refusesAtOnce =
    depth === 0 && flattened.length === 0 && attributeOf(definition, "deny_unknown_fields");
  const seen = new Set<Field>();
  let rest: readonly Entry[] = entries.filter(({ name: key, value }) => {
    const { field, name = "" } = own.find(({ keys }) => keys.includes(key)) ?? {};
    if (!field && refusesAtOnce)
      fail(
        place,
        unknownField(
          place.path,
          key,
          own.flatMap(({ keys }) => keys),
        ),
      );
    if (!field) return !refusesAtOnce;
    if (seen.has(field)) fail(place, invalid([...place.path, key], `duplicate field \`${name}\``));
    seen.add(field);
    readAs(value, wireType(field), inside(place, key));
    return false;
  });
  for (const { field, name } of own)
    if (!seen.has(field) && isDemanded(field, definition))
      fail(place, missingField(place.path, name));
  for (const field of flattened)
    rest = takeFlattened(rest, wireType(field), { ...place, isBuffered: true }, depth + 1);
  return rest;
}

function takeFlattened(
  entries: readonly Entry[],
  type: RustType,
  place: Position,
  depth: number,
): readonly Entry[] {
  // A flattened `Option` turns any error into `None`.
  if (type.kind === "option")
    return takeFlattened(
      entries,
      type.inner,
      { ...place, attempt: { ...place.attempt, errors: [] } },
      depth,
    );
  const inner =
    depth > LIMITS.flattening ? ({ kind: "unknown", at: type.at } as const) : innermost(type);
  if (inner.kind === "named" && inner.definition.body.style === "named") {
    const { definition } = inner;
    return takeFields(
      entries,
      { definition, fields: inner.definition.body, title: "" },
      place,
      depth,
    );
  }
  const whole = objectValue(computedAt(type.at), entries);
  if (
    inner.kind !== "named" ||
    inner.definition.body.style !== "enum" ||
    tagsOf(inner.definition) !== "external"
  ) {
    readAs(whole, inner, place);
    return [];
  }
  const { definition } = inner;
  const names = inner.definition.body.variants.map((variant) => variantName(variant, definition));
  const entry = entries.find(({ name }) => names.includes(name));
  if (entry) readAs(objectValue(whole, [entry]), inner, place);
  else
    fail(
      place,
      invalid(place.path, `no variant of enum ${definition.name} found in flattened data`),
    );
  return entries.filter((each) => each !== entry);
}
