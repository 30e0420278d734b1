import { Copy } from "../../../model/change";
import { only } from "../../../model/collections";
import { printJson } from "../../../model/json";
import { textOption, type TypeDefinition, type Variant } from "../../../model/rust-type";
import { isSkipped, schemarsOption, variantName } from "../../../model/serde-names";
import {
  computedAt,
  entriesOf,
  entryOf,
  stringValue,
  unknownValue,
  type Value,
} from "../../../model/value";
import { annotated, hasAnnotations } from "./annotations";
import { fieldSchema, fieldsSchema, publishedTypeOf } from "./fields";
import { merged, opened } from "./flatten";
import type { SchemaGenerator } from "./generator";
import { copies, made, typeNamesOf, withEntry, without } from "./keywords";

export function enumSchema(
  all: readonly Variant[],
  owner: TypeDefinition,
  generator: SchemaGenerator,
): Value {
  const { at } = owner;
  const variants = all.filter((variant) => !isSkipped(variant, schemarsOption));
  const [tag, content] = ["tag", "content"].map((name) => textOption(schemarsOption(owner, name)));
  const isUntagged = (variant: Variant): boolean =>
    [owner, variant].some((each) => schemarsOption(each, "untagged"));
  const nameOf = (variant: Variant): Copy =>
    new Copy(stringValue(computedAt(variant.at), variantName(variant, owner, schemarsOption)));
  const denies = schemarsOption(owner, "deny_unknown_fields") !== undefined;
  if (all.length === 0 || owner.attributes.some(({ name }) => name.endsWith("ref_variants")))
    return unknownValue(at, "derived");

  function held(variant: Variant): Value {
    const other = schemarsOption(variant, "with");
    return other
      ? generator.reference(other.type ?? { kind: "unknown", at: other.at })
      : fieldsSchema(variant, owner, variant, generator);
  }

  function tagged(variant: Variant): Value {
    const name = variantName(variant, owner, schemarsOption);
    const isUnit = variant.style === "unit" && !schemarsOption(variant, "with");
    const word = made(variant.at, { type: "string", const: nameOf(variant) });
    const object = (entries: [string, Value][], isClosed: boolean): Value =>
      made(variant.at, {
        type: "object",
        properties: new Map(entries.map(([key, value]) => [key, new Copy(value)])),
        required: entries.map(([key]) => key),
        additionalProperties: isClosed ? false : undefined,
      });
    if (tag === undefined) return isUnit ? word : object([[name, held(variant)]], true);
    if (content !== undefined)
      return object(
        isUnit
          ? [[tag, word]]
          : [
              [tag, word],
              [content, held(variant)],
            ],
        denies,
      );
    const inner = internallyHeld(variant, owner, generator);
    if (inner.kind === "unknown") return inner;
    const rest = without(inner, "type", "required");
    const own = object([[tag, word]], denies && typeNamesOf(inner).join() === "null");
    return [entryOf(inner, "required") ?? [], entriesOf(rest)].flat().reduce(merged, own);
  }

  const isPlain = (variant: Variant): boolean =>
    tag === undefined &&
    variant.style === "unit" &&
    !hasAnnotations(variant) &&
    !isUntagged(variant);
  const words = made(at, { type: "string", enum: variants.filter(isPlain).map(nameOf) });
  if (all.every(isPlain)) return words;
  const others = variants
    .filter((variant) => !isPlain(variant))
    .map((variant) =>
      annotated(isUntagged(variant) ? held(variant) : tagged(variant), variant, generator.settings),
    );
  return made(at, {
    [all.some(isUntagged) ? "anyOf" : "oneOf"]: copies(
      all.some(isPlain) ? [words, ...others] : others,
    ),
  });
}

/** What a variant holds beside its tag. A newtype is a reference, unless it is closed to the tag. */
function internallyHeld(
  variant: Variant,
  owner: TypeDefinition,
  generator: SchemaGenerator,
): Value {
  const other = schemarsOption(variant, "with");
  const field = variant.style === "tuple" ? only(variant.fields) : undefined;
  if (generator.settings.isLegacy && (other ?? field)) return unknownValue(variant.at, "derived");
  if (other) return generator.inline(other.type ?? { kind: "unknown", at: other.at });
  if (!field) return fieldsSchema(variant, owner, variant, generator);
  const type = publishedTypeOf(field);
  const whole = generator.inline(type);
  const open = opened(whole);
  const closing = entriesOf(whole).filter(({ name }) => !entryOf(open, name));
  const isInlined = printJson(open) !== printJson(whole) || typeNamesOf(whole).join() === "null";
  return fieldSchema(
    field,
    generator,
    isInlined ? closing.reduce(withEntry, open) : generator.reference(type),
  );
}
