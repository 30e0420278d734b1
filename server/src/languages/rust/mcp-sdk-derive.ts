import intersects from "semver/ranges/intersects";
import { Copy, type Draft } from "../../model/change";
import {
  attributeOf,
  type Attributed,
  type Field,
  type Fields,
  type RustType,
  type TypeDefinition,
  type Variant,
} from "../../model/rust-type";
import { textOf } from "../../model/span";
import {
  computedAt,
  get,
  makeEntry,
  objectValue,
  stringOf,
  stringValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { commonPart } from "../uncertainty";
import { changed, copies, made, put, typeNamesOf, withEntry } from "./schemars/keywords";

/** The schema that rust-mcp-sdk's own `JsonSchema` derives. It goes by how a type is spelt, and of serde knows only `rename`. */
export function deriveForMcpSdk(type: RustType, versions: string): Value {
  if (type.kind !== "named" || !intersects(versions, ">=0.7.0"))
    return unknownValue(type.at, "derived");
  const [newest, oldest] = [intersects(versions, ">=1.0.0"), !intersects(versions, "<1.0.0")].map(
    (hasNullType) => ofDefinition(type.definition, { hasNullType, outer: [] }),
  );
  return commonPart(newest ?? unknownValue(type.at), oldest);
}

interface Derivation {
  /** From 1.0, an `Option` adds `null` to its type. Before that, it adds `nullable`. */
  readonly hasNullType: boolean;
  readonly outer: readonly TypeDefinition[];
}

const COMMON = { title: "title", description: "description", default: "default" };
const NUMBERS = { minimum: "minimum", maximum: "maximum" };
const TEXTS = { format: "format", min_length: "minLength", max_length: "maxLength" };

/** The options of `#[json_schema(..)]` that each kind of type publishes, and as what. */
const OPTIONS: Partial<Record<RustType["kind"], Readonly<Record<string, string>>>> = {
  option: { ...NUMBERS, ...TEXTS },
  list: { min_length: "minItems", max_length: "maxItems" },
  string: TEXTS,
  integer: NUMBERS,
  float: NUMBERS,
};

const SCALARS = { bool: "boolean", string: "string", integer: "integer", float: "number" } as const;

function ofDefinition(definition: TypeDefinition, { hasNullType, outer }: Derivation): Value {
  const { body, at, derives } = definition;
  if (!derives.includes("JsonSchema") || outer.includes(definition))
    return unknownValue(at, "derived");
  const inner = { hasNullType, outer: [...outer, definition] };
  return body.style === "enum"
    ? made(at, { oneOf: copies(body.variants.map((variant) => ofVariant(variant, inner))) })
    : ofFields(definition, body, inner);
}

function ofVariant(variant: Variant, derivation: Derivation): Value {
  const { style, fields, at } = variant;
  const parts = (): Value[] => fields.map((field) => ofField(field, derivation));
  const tuple = ([first, ...rest]: Value[]): Value =>
    first && rest.length === 0
      ? first
      : made(at, { type: "array", items: copies(parts()), additionalItems: false });
  const bare = style === "tuple" ? tuple(parts()) : ofFields(variant, variant, derivation);
  const schema = style === "unit" ? made(at, { enum: [nameOf(variant)] }) : bare;
  return withOptions(schema, variant, { title: "title", description: "description" });
}

function ofFields({ at }: Attributed, { fields }: Fields, derivation: Derivation): Value {
  const properties = fields.map((field) =>
    makeEntry(stringValue(computedAt(field.at), nameOf(field)), ofField(field, derivation)),
  );
  const required: Draft[] = fields.filter(({ type }) => type.kind !== "option").map(nameOf);
  const schema = made(at, {
    type: "object",
    properties: new Copy(objectValue(computedAt(at), properties)),
  });
  return required.length > 0 ? put(schema, "required", required, at) : schema;
}

function nameOf(named: Attributed): string {
  return stringOf(attributeOf(named, "rename")?.value) ?? textOf(named.at);
}

function ofField(field: Field, derivation: Derivation): Value {
  const { type, docs } = field;
  const schema = ofType(type, derivation);
  const text = docs?.value.replace(/^[ \t]+|[ \t]+$/gm, "");
  const described = docs && text !== undefined ? put(schema, "description", text, docs) : schema;
  return withOptions(described, field, { ...COMMON, ...OPTIONS[type.kind] });
}

function ofType(type: RustType, derivation: Derivation): Value {
  const { kind, at } = type;
  const spelling = /^\w+(?=<|$)/.exec(textOf(at))?.[0];
  if (kind === "option" && spelling === "Option")
    return orNull(ofType(type.inner, derivation), derivation);
  if (kind === "list" && spelling === "Vec")
    return made(at, { type: "array", items: new Copy(ofType(type.item, derivation)) });
  if (kind === "named" && spelling === type.definition.name)
    return ofDefinition(type.definition, derivation);
  if (kind === "json" && derivation.hasNullType) return made(at, {});
  const isScalar = kind in SCALARS && /^(bool|String|[iuf]\d+)$/.test(spelling ?? "");
  return isScalar
    ? made(at, { type: SCALARS[kind as keyof typeof SCALARS] })
    : unknownValue(at, "derived");
}

function orNull(schema: Value, { hasNullType }: Derivation): Value {
  if (!hasNullType) return put(schema, "nullable", true, schema);
  if (schema.kind === "unknown" || typeNamesOf(schema).includes("null")) return schema;
  return get(schema, "type")
    ? changed(schema, "type", () => [...typeNamesOf(schema), "null"])
    : made(schema, { anyOf: [new Copy(schema), { type: "null" }] });
}

function withOptions(
  schema: Value,
  { attributes }: Attributed,
  keywords: Readonly<Record<string, string>>,
): Value {
  return attributes.reduce((rest, { family, name, at, value }) => {
    const keyword = family === "json_schema" && Object.hasOwn(keywords, name) && keywords[name];
    return keyword && value
      ? withEntry(rest, makeEntry(stringValue(computedAt(at), keyword), value))
      : rest;
  }, schema);
}
