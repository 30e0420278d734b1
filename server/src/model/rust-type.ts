import type { Span } from "./span";
import { stringOf, type StringValue, type Value, type Written } from "./value";

/** A Rust type, as far as serde and schemars care. `at` is where it is named. */
export type RustType = { readonly at: Span } & (
  | { readonly kind: "bool" | "string" | "char" | "unit" | "json" | "unknown" }
  | { readonly kind: "integer" | "float" | "foreign"; readonly name: string }
  | { readonly kind: "option"; readonly inner: RustType }
  | { readonly kind: "list"; readonly item: RustType; readonly isSet: boolean }
  | { readonly kind: "array"; readonly item: RustType; readonly length: number }
  | { readonly kind: "tuple"; readonly items: readonly RustType[] }
  | { readonly kind: "map"; readonly key: RustType; readonly value: RustType }
  | { readonly kind: "named"; readonly definition: TypeDefinition }
);

/** One item of `#[serde(..)]` and its like, such as `rename = "id"` or `range(max = 9)`. */
export interface Attribute {
  /** `serde`, `schemars`, `json_schema`, `validate` or `garde`, or `rust` for a bare `#[default]` or `#[deprecated]`. */
  readonly family: string;
  readonly name: string;
  readonly at: Written;
  /** The whole `#[..]` that it stands in. */
  readonly holder: Span;
  /** What goes when it is taken out: its comma too, or each list that it would leave empty. */
  readonly removal: Span;
  readonly value: Value | undefined;
  /** What the function in `default = "f"` returns. */
  readonly result?: Value | undefined;
  /** The type in `with = "T"`, `from = "T"` and their like. */
  readonly type?: RustType | undefined;
  readonly inner: readonly Attribute[];
}

export interface Attributed {
  /** The name in the source. */
  readonly name: string;
  readonly at: Span;
  /** Its first token, where one more attribute or doc comment can go. */
  readonly head: Span;
  readonly attributes: readonly Attribute[];
  readonly docs: StringValue | undefined;
}

export interface Field extends Attributed {
  readonly type: RustType;
}

export interface Fields {
  readonly style: "named" | "tuple" | "unit";
  readonly fields: readonly Field[];
}

export interface Variant extends Attributed, Fields {}

/** A struct or an enum. It is filled in after it is made, because a type can hold itself. */
export interface TypeDefinition extends Attributed {
  readonly derives: readonly string[];
  body: Fields | { readonly style: "enum"; readonly variants: readonly Variant[] };
  /** What its type parameters stand for here, as written. */
  readonly typeArguments?: string;
}

export function attributeOf(
  { attributes }: Attributed,
  name: string,
  family = "serde",
): Attribute | undefined {
  return attributes.find((each) => each.name === name && each.family === family);
}

/** The text of `name = ".."`, or of `name(deserialize = "..")`. */
export function textOption(attribute: Attribute | undefined): string | undefined {
  return stringOf(
    attribute?.value ?? attribute?.inner.find(({ name }) => name === "deserialize")?.value,
  );
}

const WIDTH = /^(NonZero)?([iu])(\d+|size)$/i;

export function integerRange(name: string): readonly [least: bigint, most: bigint] | undefined {
  const [, nonZero, sign, bits = ""] = WIDTH.exec(name) ?? [];
  if (sign === undefined) return undefined;
  const size = 2n ** BigInt(bits === "size" ? 64 : bits);
  return sign.toLowerCase() === "u" ? [nonZero ? 1n : 0n, size - 1n] : [-size / 2n, size / 2n - 1n];
}

/** The structs and enums that a type holds at any depth, each once. */
export function definitionsUnder(root: RustType): TypeDefinition[] {
  const types = new Set([root]);
  const definitions = new Set<TypeDefinition>();
  for (const type of types) {
    if (type.kind === "named" && definitions.has(type.definition)) continue;
    if (type.kind === "named") definitions.add(type.definition);
    for (const part of typesIn(type)) types.add(part);
  }
  return [...definitions];
}

function typesIn(type: RustType): readonly RustType[] {
  switch (type.kind) {
    case "option":
      return [type.inner];
    case "list":
    case "array":
      return [type.item];
    case "tuple":
      return type.items;
    case "map":
      return [type.value];
    case "named":
      return groupsOf(type.definition).flatMap(({ fields }) => fields.map((field) => field.type));
    default:
      return [];
  }
}

/** A struct's own fields, or each variant's. */
export function groupsOf({ body }: TypeDefinition): readonly (Fields | Variant)[] {
  return body.style === "enum" ? body.variants : [body];
}

export const JSON_TYPES: Partial<Record<RustType["kind"], string>> = {
  bool: "boolean",
  string: "string",
  char: "string",
  foreign: "string",
  integer: "integer",
  float: "number",
  list: "array",
  array: "array",
  tuple: "array",
  map: "object",
};
