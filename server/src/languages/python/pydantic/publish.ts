import { compareTexts } from "../../../model/collections";
import type { Draft } from "../../../model/change";
import { printJson } from "../../../model/json";
import {
  CONSTRAINTS,
  optionsOfType,
  settingOf,
  suits,
  withoutNone,
  type PythonEnum,
  type PythonField,
  type PythonModel,
  type PythonType,
} from "../../../model/python-type";
import type { Span } from "../../../model/span";
import {
  arrayValue,
  computedAt,
  entriesOf,
  entryOf,
  get,
  itemsOf,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type ObjectValue,
  type Value,
} from "../../../model/value";
import { fromDraft } from "../../drafts";

/** pydantic's JSON Schema for a model. Each keyword stands on the text that causes it. */
export function publishModel(model: PythonModel, at: Span = model.name): ObjectValue {
  const publisher = new Publisher();
  const root = publisher.object(model, at);
  const definitions = [...publisher.definitions.values()].sort((a, b) =>
    compareTexts(a.name, b.name),
  );
  const own = publisher.definitions.has(model) ? publisher.reference(model, at) : root;
  return definitions.length === 0
    ? own
    : schemaOf(
        at,
        [implied("$defs", objectValue(computedAt(at), definitions), at), ...own.entries],
        own.open,
      );
}

export function keyword(name: string, value: Value | Draft, at: Span): Entry {
  const isValue = typeof value === "object" && value !== null && "unit" in value;
  return makeEntry(
    stringValue(computedAt(at), name),
    isValue ? (value as Value) : fromDraft(value, at),
  );
}

/** A keyword that the author did not ask for. */
export function implied(name: string, value: Value | Draft, at: Span): Entry {
  const entry = keyword(name, value, at);
  return { ...entry, key: { ...entry.key, isImplied: true } };
}

/** pydantic sorts the keywords. A later one replaces an earlier one without a word. */
export function schemaOf(at: Span, entries: readonly Entry[], isOpen = false): ObjectValue {
  const unique = [...new Map(entries.map((entry) => [entry.name, entry])).values()];
  return objectValue(
    computedAt(at),
    unique.sort((a, b) => compareTexts(a.name, b.name)),
    isOpen,
  );
}

export const JSON_TYPES: ReadonlyMap<PythonType["kind"], string> = new Map([
  ["none", "null"],
  ["str", "string"],
  ["int", "integer"],
  ["float", "number"],
  ["bool", "boolean"],
]);

const BOUNDS: Readonly<Record<string, string>> = {
  ge: "minimum",
  le: "maximum",
  gt: "exclusiveMinimum",
  lt: "exclusiveMaximum",
  multiple_of: "multipleOf",
  pattern: "pattern",
};

const ANNOTATIONS = /^(description|title|examples|deprecated)$/;
/** The other arguments of `Field`. It copies any that it does not know into the schema. */
const UNPUBLISHED =
  /^(default(_factory)?|(validation_|serialization_)?alias|alias_priority|exclude(_if)?|frozen|validate_default|repr|init(_var)?|kw_only|strict|allow_inf_nan|max_digits|decimal_places|union_mode|fail_fast|json_schema_extra|metadata|hash|compare|regex|const|unique_items)$/;
/** What these do to the schema or to a call is not modelled. */
const UNMODELLED =
  /^(discriminator|field_title_generator|coerce_numbers_to_str|strip_whitespace|to_(upper|lower))$/;

class Publisher {
  readonly definitions = new Map<PythonModel | PythonEnum, Entry>();

  object(model: PythonModel, at: Span): ObjectValue {
    const { name, doc, fields, extra, style, isOpen = false } = model;
    const here = computedAt(at);
    const keyOf = (field: PythonField): Entry["key"] => stringValue(field.name, field.key);
    const properties = fields.map((field) => makeEntry(keyOf(field), this.property(field)));
    const required = fields.filter(({ isRequired, type }) => isRequired && !type.isOpen).map(keyOf);
    const isPartial = isOpen || fields.some(({ type }) => type.isOpen);
    return schemaOf(
      at,
      [
        keyword("properties", objectValue(here, properties, isOpen), at),
        keyword("type", "object", at),
        ...(required.length > 0 || isPartial
          ? [keyword("required", arrayValue(here, required, isPartial), at)]
          : []),
        ...(style === "call" ? [] : [implied("title", name.value, at)]),
        ...(style === "call" || extra === "ignore"
          ? []
          : [keyword("additionalProperties", extra === "allow", at)]),
        ...(doc ? [keyword("description", doc, doc)] : []),
      ],
      isOpen,
    );
  }

  private property({ name, key, type, default: fallback, assigned }: PythonField): Value {
    const schema = this.schema(type);
    const { kind } = withoutNone(type);
    const title = key
      .toLowerCase()
      .replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase())
      .replaceAll("_", " ")
      .trim();
    const titles =
      kind === "model" || kind === "enum" || kind === "unknown"
        ? []
        : [implied("title", title, name)];
    const defaults = fallback
      ? [keyword("default", fallback, settingOf(type, "default")?.key ?? assigned ?? name)]
      : [];
    return schemaOf(schema, [...titles, ...defaults, ...schema.entries], schema.open);
  }

  private schema(type: PythonType): ObjectValue {
    const { settings = [], at } = type;
    const plain = this.constrained(type);
    const extra = settingOf(type, "json_schema_extra")?.value;
    const others = settings.filter(
      ({ name }) => !CONSTRAINTS.test(name) && !UNPUBLISHED.test(name) && !UNMODELLED.test(name),
    );
    const notes = others.flatMap(({ name, key, value }) => {
      if (!ANNOTATIONS.test(name) || value.kind === "null") return [];
      return keyword(name, name === "deprecated" && value.kind === "string" ? true : value, key);
    });
    const copies = [
      ...(extra ? entriesOf(extra) : others.filter(({ name }) => !ANNOTATIONS.test(name))),
    ].map((entry) => ({
      ...entry,
      key: { ...entry.key, isCopied: true },
    }));
    const isOpen =
      plain.open ||
      type.isOpen === true ||
      (!!extra && (extra.kind !== "object" || extra.open)) ||
      settings.some(({ name }) => UNMODELLED.test(name));
    return schemaOf(at, [...plain.entries, ...notes, ...copies], isOpen);
  }

  private constrained(type: PythonType): ObjectValue {
    const { at, settings = [] } = type;
    const none = optionsOfType(type).find(({ kind }) => kind === "none");
    if (type.kind === "union" && none) {
      const inner = withoutNone(type);
      return this.anyOf(
        [inner.kind === "union" ? this.constrained(inner) : this.schema(inner), this.schema(none)],
        at,
      );
    }
    const limits = settings.flatMap(({ name, key, value }) =>
      CONSTRAINTS.test(name) && name !== "strict" && value.kind !== "null"
        ? keyword(keywordFor(name, type), value, key)
        : [],
    );
    const bare = this.bare(type);
    // Which keyword a constraint becomes depends on the type.
    return schemaOf(at, [...bare.entries, ...(type.kind === "unknown" ? [] : limits)], bare.open);
  }

  private anyOf(branches: readonly ObjectValue[], at: Span): ObjectValue {
    const flat = branches.flatMap((each) =>
      each.entries.length === 1 && entryOf(each, "anyOf") ? itemsOf(get(each, "anyOf")) : each,
    );
    const unique = [
      ...new Map(
        flat.map((each, index) => [
          each.kind === "object" && each.open ? index : printJson(each),
          each,
        ]),
      ).values(),
    ];
    const [first, second] = unique;
    return first?.kind === "object" && !second
      ? first
      : schemaOf(at, [keyword("anyOf", arrayValue(computedAt(at), unique), at)]);
  }

  private bare(type: PythonType): ObjectValue {
    const { at } = type;
    const of = (
      drafts: Readonly<Record<string, Value | Draft>>,
      entries: readonly Entry[] = [],
    ): ObjectValue =>
      schemaOf(at, [
        ...Object.entries(drafts).map(([name, value]) => keyword(name, value, at)),
        ...entries,
      ]);
    const list = (items: readonly Value[]): Value => arrayValue(computedAt(at), items);
    switch (type.kind) {
      case "any":
        return of({});
      case "unknown":
      case "arbitrary":
        return schemaOf(at, [], true);
      case "formatted": {
        const lengths = {
          ...(type.format === "uri" && { minLength: 1 }),
          ...(type.name === "HttpUrl" && { maxLength: 2083 }),
        };
        return of({ type: "string", format: type.format, ...lengths });
      }
      case "literal": {
        const [only, second] = type.values;
        return of({
          ...(only && !second ? { const: only } : { enum: list(type.values) }),
          ...typeOfValues(type.values),
        });
      }
      case "list":
        return of(
          { type: "array", items: this.schema(type.item) },
          type.name.endsWith("set") ? [implied("uniqueItems", true, at)] : [],
        );
      case "tuple": {
        const { length } = type.items;
        return of({
          type: "array",
          prefixItems: list(type.items.map((item) => this.schema(item))),
          minItems: length,
          maxItems: length,
        });
      }
      case "dict": {
        const values = this.schema(type.value);
        const isPlainKey = /^(any|str|int|float|bool)$/.test(type.key.kind) && !type.key.settings;
        return {
          ...of({
            type: "object",
            additionalProperties: values.entries.length === 0 && !values.open ? true : values,
          }),
          open: !isPlainKey,
        };
      }
      case "union":
        return this.anyOf(
          type.options.map((option) => this.schema(option)),
          at,
        );
      case "enum":
      case "model":
        return this.reference(type.definition, at);
      default:
        return of({ type: JSON_TYPES.get(type.kind) ?? null });
    }
  }

  reference(definition: PythonModel | PythonEnum, at: Span): ObjectValue {
    const { name } = definition;
    if (!this.definitions.has(definition)) {
      // Two classes of one name get longer names, from their modules'.
      if ([...this.definitions.values()].some((each) => each.name === name.value))
        return schemaOf(at, [], true);
      this.definitions.set(definition, makeEntry(name, unknownValue(name)));
      this.definitions.set(
        definition,
        makeEntry(
          name,
          "fields" in definition ? this.object(definition, name) : enumSchema(definition),
        ),
      );
    }
    return schemaOf(at, [keyword("$ref", `#/$defs/${name.value}`, at)]);
  }
}

function keywordFor(constraint: string, type: PythonType): string {
  const bound = BOUNDS[constraint];
  if (bound !== undefined)
    return suits(constraint, type) || constraint === "pattern" ? bound : constraint;
  const end = constraint.slice(0, "min".length);
  return (
    end + ({ list: "Items", tuple: "Items", dict: "Properties" }[type.kind as string] ?? "Length")
  );
}

function typeOfValues(values: readonly Value[]): { type?: string } {
  const types = new Set(
    values.map((each) =>
      each.kind === "number" && !/[.e]/.test(each.printed) ? "integer" : each.kind,
    ),
  );
  const [type] = types;
  return types.size === 1 ? { type } : {};
}

function enumSchema({ name, doc, values }: PythonEnum): ObjectValue {
  const { type } = typeOfValues(values);
  return schemaOf(name, [
    keyword("enum", arrayValue(computedAt(name), values), name),
    implied("title", name.value, name),
    ...(type === undefined ? [] : [keyword("type", type, name)]),
    ...(doc ? [keyword("description", doc, doc)] : []),
  ]);
}
