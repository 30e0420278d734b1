import { remember } from "./collections";
import { LIMITS } from "./limits";
import { capitalise } from "./phrasing";
import {
  attributeOf,
  textOption,
  type Attribute,
  type Attributed,
  type Field,
  type Fields,
  type RustType,
  type TypeDefinition,
  type Variant,
} from "./rust-type";

/** Reads one option of a field, a variant or a type. schemars has its own, which go before serde's. */
export type OptionReader = (owner: Attributed, name: string) => Attribute | undefined;

/** schemars reads serde's options too, unless it has its own or is told to unset one with `!`. */
export function schemarsOption(owner: Attributed, name: string): Attribute | undefined {
  return attributeOf(owner, `!${name}`, "schemars")
    ? undefined
    : (attributeOf(owner, name, "schemars") ?? attributeOf(owner, name));
}

/** serde splits a variant at its capitals, and a field at its underscores. */
function renamed(name: string, rule: string | undefined, isVariant: boolean): string {
  const snake = isVariant ? name.replace(/(?<!^)\p{Lu}/gu, "_$&").toLowerCase() : name;
  const pascal = isVariant ? name : name.split("_").map(capitalise).join("");
  switch (rule) {
    case "lowercase":
      return isVariant ? name.toLowerCase() : name;
    case "UPPERCASE":
      return name.toUpperCase();
    case "PascalCase":
      return pascal;
    case "camelCase":
      return pascal.charAt(0).toLowerCase() + pascal.slice(1);
    case "snake_case":
      return snake;
    case "SCREAMING_SNAKE_CASE":
      return snake.toUpperCase();
    case "kebab-case":
      return snake.replaceAll("_", "-");
    case "SCREAMING-KEBAB-CASE":
      return snake.toUpperCase().replaceAll("_", "-");
    default:
      return name;
  }
}

export function variantName(
  variant: Variant,
  owner: TypeDefinition,
  option: OptionReader = attributeOf,
): string {
  return (
    textOption(option(variant, "rename")) ??
    renamed(variant.name, textOption(option(owner, "rename_all")), true)
  );
}

export function fieldName(
  field: Field,
  owner: TypeDefinition,
  variant?: Variant,
  option: OptionReader = attributeOf,
): string {
  const rule = variant
    ? (option(variant, "rename_all") ?? option(owner, "rename_all_fields"))
    : option(owner, "rename_all");
  return textOption(option(field, "rename")) ?? renamed(field.name, textOption(rule), false);
}

export function aliasesOf({ attributes }: Attributed): string[] {
  return attributes.flatMap((each) =>
    each.family === "serde" && each.name === "alias" ? (textOption(each) ?? []) : [],
  );
}

export function isSkipped(owner: Attributed, option: OptionReader = attributeOf): boolean {
  return (option(owner, "skip") ?? option(owner, "skip_deserializing")) !== undefined;
}

/** The type that serde reads for a field. With a deserialiser of its own, that is not known. */
export function wireType(field: Field): RustType {
  const isCustom = ["deserialize_with", "with", "as"].some((name) => attributeOf(field, name));
  return isCustom ? { kind: "unknown", at: field.at } : field.type;
}

/** Past `Option` and newtypes, to the type that decides what JSON is taken. */
export function innermost(type: RustType, depth = 0): RustType {
  if (depth > LIMITS.depth) return { kind: "unknown", at: type.at };
  if (type.kind === "option") return innermost(type.inner, depth + 1);
  if (type.kind !== "named") return type;
  const stand = standIn(type.definition);
  return stand ? innermost(stand, depth + 1) : type;
}

/** The type that is read in the place of a newtype or a converted type. Unknown if it is read by hand. */
export function standIn(definition: TypeDefinition): RustType | undefined {
  const { body, derives, at } = definition;
  const isByHand =
    !derives.includes("Deserialize") ||
    ["try_from", "remote"].some((name) => attributeOf(definition, name));
  if (isByHand) return { kind: "unknown", at };
  const from = attributeOf(definition, "from");
  if (from) return from.type ?? { kind: "unknown", at };
  const isNewtype =
    body.style === "tuple" ? body.fields.length === 1 : attributeOf(definition, "transparent");
  const field =
    isNewtype && body.style !== "enum" ? body.fields.find((each) => !isSkipped(each)) : undefined;
  return field && wireType(field);
}

export interface WireField {
  readonly key: string;
  readonly field: Field;
  readonly owner: TypeDefinition;
}

/** The keys that a type reads: those of its fields, of what it flattens, and of each variant. */
export function wireFields(type: RustType, depth = 0): WireField[] {
  const inner = innermost(type);
  if (inner.kind !== "named" || depth > LIMITS.flattening) return [];
  const { definition: owner } = inner;
  const of = ({ fields, style }: Fields, variant?: Variant): WireField[] =>
    fields.flatMap((field) => {
      if (isSkipped(field)) return [];
      if (style === "tuple" || attributeOf(field, "flatten"))
        return wireFields(wireType(field), depth + 1);
      return { key: fieldName(field, owner, variant), field, owner };
    });
  return owner.body.style === "enum"
    ? owner.body.variants.flatMap((variant) => of(variant, variant))
    : of(owner.body);
}

const byKey = new WeakMap<TypeDefinition, Map<string, (readonly [string, WireField])[]>>();

/** The fields that read a key, by their name or an alias. */
export function fieldsReading(type: RustType, key: string): WireField[] {
  const inner = innermost(type);
  if (inner.kind !== "named") return [];
  const table = remember(byKey, inner.definition, () =>
    Map.groupBy(
      wireFields(inner).flatMap((each) =>
        [...new Set([each.key, ...aliasesOf(each.field)])].map((name) => [name, each] as const),
      ),
      ([name]) => name,
    ),
  );
  return table.get(key)?.map(([, field]) => field) ?? [];
}

/** Whether serde fails without this field. */
export function isDemanded(field: Field, owner: TypeDefinition): boolean {
  const hasDefault = attributeOf(field, "default") ?? attributeOf(owner, "default");
  return !hasDefault && !mayBeAbsent(wireType(field));
}

/** An `Option` reads an absent field as `None`, also through a transparent type. */
function mayBeAbsent(type: RustType): boolean {
  const inner =
    type.kind === "named" && attributeOf(type.definition, "transparent")
      ? standIn(type.definition)
      : type;
  return inner?.kind === "option";
}
