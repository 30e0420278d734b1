import { Copy } from "../../../model/change";
import { firstOf, remember } from "../../../model/collections";
import { LIMITS } from "../../../model/limits";
import {
  attributeOf,
  textOption,
  type Attributed,
  type Field,
  type RustType,
  type TypeDefinition,
} from "../../../model/rust-type";
import { isSkipped, schemarsOption } from "../../../model/serde-names";
import { locate, type Span } from "../../../model/span";
import {
  computedAt,
  entryOf,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type Value,
} from "../../../model/value";
import { annotated } from "./annotations";
import { enumSchema } from "./enums";
import { fieldSchema, fieldsSchema, publishedTypeOf, tupleSchema } from "./fields";
import { made, orNull, put, without } from "./keywords";
import { primitiveSchema } from "./primitives";
import type { SchemarsSettings } from "./settings";
import { transformed } from "./transforms";

const DRAFTS = {
  7: "http://json-schema.org/draft-07/schema#",
  2020: "https://json-schema.org/draft/2020-12/schema",
};

/** The schema that schemars derives for a type, each keyword at the type or the attribute that causes it. */
export class SchemaGenerator {
  private readonly definitions = new Map<string, Entry | undefined>();
  private readonly names = new Map<string, string>();
  private readonly pending: string[] = [];
  private rootIdentity: string | undefined;
  private readonly written = new Set<RustType>();
  private repeats = 0;

  constructor(readonly settings: SchemarsSettings) {}

  root(whole: RustType): Value {
    const { isDraft7, omits } = this.settings;
    const type = seenThrough(whole);
    const { at } = type;
    this.rootIdentity =
      type.kind === "named" && !this.settings.isLegacy ? identityOf(type.definition) : undefined;
    const own = this.inline(type);
    const title =
      type.kind === "named"
        ? stringValue(computedAt(at), schemaNameOf(type.definition))
        : unknownValue(at);
    const titled = entryOf(own, "title") ? own : put(own, "title", new Copy(title), at);
    const entries = [...this.definitions.values()].flatMap((entry) => entry ?? []);
    const marked = put(titled, "$schema", DRAFTS[isDraft7 ? 7 : 2020], at);
    const all =
      entries.length > 0
        ? put(marked, this.definitionsKey, new Copy(objectValue(computedAt(at), entries)), at)
        : marked;
    return without(transformed(all, this.settings), ...omits);
  }

  private get definitionsKey(): string {
    return this.settings.isDraft7 ? "definitions" : "$defs";
  }

  /** How a field holds a type: as a `$ref` to a struct or an enum, and any other written out. */
  reference(whole: RustType): Value {
    const type = seenThrough(whole);
    if (type.kind !== "named" || !isDerived(type.definition, this.settings))
      return this.inline(type);
    const { definition, at } = type;
    const identity = identityOf(definition);
    const isInlined =
      attributeOf(definition, "inline", "schemars") ??
      (this.settings.inlines && !this.pending.includes(identity));
    if (isInlined) return this.inline(type);
    if (identity === this.rootIdentity) return made(at, { $ref: "#" });
    const name = remember(this.names, identity, () => this.freeName(schemaNameOf(definition)));
    if (!this.definitions.has(name)) {
      this.definitions.set(name, undefined);
      this.definitions.set(
        name,
        makeEntry(stringValue(computedAt(definition.at), name), this.inline(type)),
      );
    }
    return made(at, {
      $ref: `#/${this.definitionsKey}/${encodeURI(name.replaceAll("~", "~0").replaceAll("/", "~1"))}`,
    });
  }

  nonOptional(whole: RustType): Value {
    const type = seenThrough(whole);
    return type.kind === "option" ? this.nonOptional(type.inner) : this.inline(type);
  }

  isOption(type: RustType): boolean {
    return seenThrough(type).kind === "option";
  }

  inline(type: RustType): Value {
    const { at } = type;
    if (this.written.has(type)) this.repeats++;
    this.written.add(type);
    if (this.repeats > LIMITS.repeats || this.pending.length > LIMITS.imports)
      return unknownValue(at, "derived");
    const held = (inner: RustType): Copy => new Copy(this.reference(inner));
    switch (type.kind) {
      case "option":
        return orNull(this.reference(type.inner), at);
      case "list":
        return made(at, {
          type: "array",
          uniqueItems: type.isSet || undefined,
          items: held(type.item),
        });
      case "array":
        return type.length === 0
          ? made(at, { type: "array", maxItems: 0 })
          : made(at, {
              type: "array",
              items: held(type.item),
              minItems: type.length,
              maxItems: type.length,
            });
      case "tuple":
        return tupleSchema(
          type.items.map((item) => this.reference(item)),
          at,
        );
      case "map":
        return this.mapSchema(type.key, held(type.value), at);
      case "named": {
        if (!isDerived(type.definition, this.settings)) return unknownValue(at, "derived");
        this.pending.push(identityOf(type.definition));
        const schema = annotated(this.bodyOf(type.definition), type.definition, this.settings);
        this.pending.pop();
        return schema;
      }
      default:
        return primitiveSchema(type, this.settings);
    }
  }

  private bodyOf(definition: TypeDefinition): Value {
    const { body, at } = definition;
    const other = firstOf(["with", "from", "try_from"], (name) => schemarsOption(definition, name));
    if (other)
      return this.inline(
        (this.settings.isLegacy ? undefined : other.type) ?? { kind: "unknown", at },
      );
    if (body.style === "enum") return enumSchema(body.variants, definition, this);
    const field = transparentField(definition);
    return field ? fieldSchema(field, this) : fieldsSchema(body, definition, undefined, this);
  }

  private mapSchema(key: RustType, value: Copy, at: Span): Value {
    if (this.settings.isLegacy || key.kind === "string" || key.kind === "foreign")
      return made(at, { type: "object", additionalProperties: value });
    if (key.kind !== "integer" || key.name.startsWith("NonZero"))
      return unknownValue(at, "derived");
    const digits = key.name.startsWith("u") ? "^\\d+$" : "^-?\\d+$";
    return made(at, {
      type: "object",
      additionalProperties: false,
      patternProperties: new Map([[digits, value]]),
    });
  }

  private freeName(base: string): string {
    let name = base;
    for (let count = 2; this.definitions.has(name); count++) name = `${base}${count}`;
    return name;
  }
}

/** A hand-written `impl JsonSchema` cannot be read, nor can a name that is made of type arguments. */
function isDerived(definition: TypeDefinition, settings?: SchemarsSettings): boolean {
  const isNamedByArguments =
    schemaNameOf(definition).includes("{") || (settings?.isLegacy && definition.typeArguments);
  return definition.derives.includes("JsonSchema") && !isNamedByArguments;
}

function schemaNameOf(definition: TypeDefinition): string {
  return (
    textOption(schemarsOption(definition, "rename")) ??
    textOption(schemarsOption(definition, "remote"))?.replace(/.*::/, "") ??
    definition.name
  );
}

function identityOf({ at, typeArguments = "" }: TypeDefinition): string {
  return `${at.unit.file} ${locate(at).start} ${typeArguments}`;
}

function transparentField(definition: TypeDefinition): Field | undefined {
  const { body } = definition;
  return body.style !== "enum" && schemarsOption(definition, "transparent")
    ? body.fields.find((field) => !isSkipped(field, schemarsOption))
    : undefined;
}

/** A transparent type with nothing to add is its field's type in every way. */
function seenThrough(type: RustType, depth = 0): RustType {
  if (type.kind !== "named" || depth > LIMITS.imports || !isDerived(type.definition)) return type;
  const { definition } = type;
  const saysNothing = (owner: Attributed): boolean =>
    !owner.docs &&
    owner.attributes.every(
      ({ family, name }) => family === "serde" || /^(with|transparent|crate|bound)$/.test(name),
    );
  const field = transparentField(definition);
  const inner =
    attributeOf(definition, "with", "schemars")?.type ??
    (field && saysNothing(field) ? publishedTypeOf(field) : undefined);
  return inner && saysNothing(definition) ? seenThrough(inner, depth + 1) : type;
}
