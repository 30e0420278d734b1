import { only } from "../../model/collections";
import { attributeOf, textOption, type TypeDefinition, type Variant } from "../../model/rust-type";
import {
  aliasesOf,
  isSkipped,
  variantName,
  wireType,
  type OptionReader,
} from "../../model/serde-names";
import { arrayValue, entriesOf, get, objectValue, type Entry, type Value } from "../../model/value";
import { compareUtf8 } from "../../runtime/serde";
import { fail, inside, readAs, type Attempt, type Position } from "./deserialise";
import { invalid, invalidType, invalidValue, missingField, unknownVariant } from "./errors";
import { readFieldsOf } from "./structs";

export function tagsOf(
  definition: TypeDefinition,
  option: OptionReader = attributeOf,
): "external" | "untagged" | { tag: string; content: string | undefined } {
  const tag = textOption(option(definition, "tag"));
  if (tag !== undefined) return { tag, content: textOption(option(definition, "content")) };
  return option(definition, "untagged") ? "untagged" : "external";
}

export function readEnum(
  value: Value,
  definition: TypeDefinition,
  all: readonly Variant[],
  place: Position,
  hops: number,
): void {
  const tags = tagsOf(definition);
  const live = all.filter((variant) => !isSkipped(variant));
  const untagged = live.filter(
    (variant) => tags === "untagged" || attributeOf(variant, "untagged"),
  );
  const reader = new EnumReader(
    definition,
    live.filter((variant) => !untagged.includes(variant)),
    hops,
  );
  const readTagged = (at: Position): void => {
    if (typeof tags === "string") reader.external(value, at);
    else if (tags.content === undefined) reader.internal(value, tags.tag, at);
    else reader.adjacent(value, tags.tag, tags.content, at);
  };
  if (untagged.length === 0 && tags !== "untagged") {
    readTagged(place);
    return;
  }
  const tries = [
    ...(tags === "untagged" ? [] : [readTagged]),
    ...untagged.map((variant) => (at: Position): void => {
      reader.content(value, variant, at, true);
    }),
  ];
  const fits = tries.some((read) => {
    const attempt: Attempt = { errors: [], stripped: [], work: place.attempt.work };
    read({ ...place, attempt, isBuffered: true });
    if (attempt.errors.length === 0) place.attempt.doubt ??= attempt.doubt;
    return attempt.errors.length === 0;
  });
  if (!fits)
    fail(
      place,
      invalid(place.path, `data did not match any variant of untagged enum ${definition.name}`),
    );
}

class EnumReader {
  constructor(
    private readonly definition: TypeDefinition,
    private readonly variants: readonly Variant[],
    private readonly hops: number,
  ) {}

  external(value: Value, place: Position): void {
    const [variant, entry] = this.tagged(value, place);
    if (!variant) return;
    const kind = isNewtype(variant) ? "newtype" : variant.style.replace("named", "struct");
    if (!entry) {
      if (variant.style !== "unit")
        fail(place, invalidType(place.path, value, `${kind} variant`, "unit variant"));
      return;
    }
    const inner = inside(place, entry.name);
    const fits =
      variant.style === "named"
        ? entry.value.kind === "object" || (place.isBuffered && entry.value.kind === "array")
        : entry.value.kind === "array";
    if (fits || kind === "unit" || kind === "newtype") this.content(entry.value, variant, inner);
    else fail(place, invalidType(inner.path, entry.value, `${kind} variant`));
  }

  internal(value: Value, tag: string, place: Position): void {
    if (value.kind !== "object" && value.kind !== "array") {
      fail(place, invalidType(place.path, value, `internally tagged enum ${this.definition.name}`));
      return;
    }
    const word = value.kind === "array" ? value.items[0] : get(value, tag);
    const at = inside(place, value.kind === "array" ? 0 : tag);
    if (!word) fail(place, missingField(place.path, tag));
    else if (word.kind !== "string") fail(place, invalidType(at.path, word, "variant identifier"));
    const variant = word?.kind === "string" ? this.named(word.value, at) : undefined;
    const rest =
      value.kind === "array"
        ? arrayValue(value, value.items.slice(1))
        : objectValue(
            value,
            value.entries.filter(({ name }) => name !== tag),
          );
    if (variant && variant.style !== "unit")
      this.content(rest, variant, { ...place, isBuffered: true });
  }

  adjacent(value: Value, tag: string, content: string, place: Position): void {
    const { path } = place;
    const title = `adjacently tagged enum ${this.definition.name}`;
    if (value.kind === "array") {
      const [word, held] = value.items;
      const variant =
        word?.kind === "string" ? this.named(word.value, inside(place, 0)) : undefined;
      if (word && word.kind !== "string")
        fail(place, invalidType([...path, "0"], word, "variant identifier"));
      else if (!held)
        fail(place, invalid(path, `invalid length ${value.items.length}, expected ${title}`));
      else if (variant) this.content(held, variant, inside(place, 1), true);
      return;
    }
    const [word, held] = [get(value, tag), get(value, content)];
    if (!word) {
      fail(
        place,
        value.kind === "object" ? missingField(path, tag) : invalidType(path, value, title),
      );
      return;
    }
    const [variant] = this.tagged(word, inside(place, tag));
    const mayBeAbsent =
      variant?.style === "unit" ||
      (variant && isNewtype(variant) && variant.fields[0]?.type.kind === "option");
    // Content that comes before its tag is read from a copy.
    if (variant && held)
      this.content(
        held,
        variant,
        {
          ...inside(place, content),
          isBuffered: place.isBuffered || compareUtf8(content, tag) < 0,
        },
        true,
      );
    else if (variant && !mayBeAbsent) fail(place, missingField(path, content));
  }

  /** What a variant holds. Without a tag around it, a struct variant is never an array. */
  content(value: Value, variant: Variant, place: Position, isBare = false): void {
    const { definition } = this;
    const name = `${definition.name}::${variant.name}`;
    const [first] = variant.fields;
    if (first && isNewtype(variant)) readAs(value, wireType(first), place, this.hops + 1);
    else if (variant.style === "unit") {
      if (value.kind !== "null")
        fail(place, invalidType(place.path, value, isBare ? `unit variant ${name}` : "unit"));
    } else if (isBare && variant.style === "named" && value.kind !== "object")
      fail(place, invalidType(place.path, value, `struct variant ${name}`));
    else
      readFieldsOf(
        value,
        { definition, variant, fields: variant, title: `struct variant ${name}` },
        place,
      );
  }

  /** The variant that a string names, or the only key of an object. */
  private tagged(value: Value, place: Position): [Variant | undefined, Entry?] {
    if (value.kind === "string") return [this.named(value.value, place)];
    const entry = only(entriesOf(value));
    if (entry) return [this.named(entry.name, place), entry];
    fail(
      place,
      value.kind === "object"
        ? invalidValue(place.path, value, "map with a single key")
        : invalidType(place.path, value, "string or map"),
    );
    return [undefined];
  }

  private named(word: string, place: Position): Variant | undefined {
    const namesOf = (variant: Variant): string[] =>
      [variantName(variant, this.definition), ...aliasesOf(variant)].sort(compareUtf8);
    const variant =
      this.variants.find((each) => namesOf(each).includes(word)) ??
      this.variants.find((each) => attributeOf(each, "other"));
    if (!variant) fail(place, unknownVariant(place.path, word, this.variants.flatMap(namesOf)));
    return variant;
  }
}

function isNewtype({ style, fields }: Variant): boolean {
  return style === "tuple" && fields.length === 1;
}
