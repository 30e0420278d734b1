import { Copy } from "../../../model/change";
import { attributeOf, type Attribute, type Attributed } from "../../../model/rust-type";
import type { Span } from "../../../model/span";
import {
  arrayValue,
  booleanValue,
  computedAt,
  makeEntry,
  stringOf,
  stringValue,
  unknownValue,
  type Entry,
  type StringValue,
  type Value,
} from "../../../model/value";
import { changed, typeNamesOf, withEntry } from "./keywords";
import type { SchemarsSettings } from "./settings";

const FORMATS = new Map(
  Object.entries({ email: "email", url: "uri", ip: "ip", ipv4: "ipv4", ipv6: "ipv6" }),
);

/** Whether an item's schema is changed by code, which cannot be read. */
export function isHandMade(owner: Attributed): boolean {
  return ["schema_with", "transform"].some((name) => attributeOf(owner, name, "schemars"));
}

export function hasAnnotations(owner: Attributed): boolean {
  return (
    owner.docs !== undefined ||
    owner.attributes.some(
      ({ family, name }) =>
        name === "deprecated" ||
        (family === "schemars" &&
          /^(title|description|example|extend|transform|with|schema_with)$/.test(name)),
    )
  );
}

/** Adds what doc comments and attributes say about a type, a variant or a field. */
export function annotated(schema: Value, owner: Attributed, { isLegacy }: SchemarsSettings): Value {
  if (isHandMade(owner)) return unknownValue(owner.at, "derived");
  const own = (name: string): Attribute[] =>
    owner.attributes.filter((each) => each.name === name && each.family === "schemars");
  const docs = docParts(owner.docs, isLegacy);
  const entries = (["title", "description"] as const).flatMap((name) => {
    const text = own(name)[0]?.value ?? docs[name];
    return text && stringOf(text) !== "" ? entryFor(name, text, own(name)[0]?.at ?? text) : [];
  });
  const deprecation = attributeOf(owner, "deprecated", "rust");
  if (deprecation)
    entries.push(entryFor("deprecated", booleanValue(deprecation.at, true), deprecation.at));
  const [example] = own("example");
  // In 0.8 the text names a function.
  const examples = own("example").map(({ value, at }) =>
    value && !isLegacy ? value : unknownValue(at),
  );
  if (example)
    entries.push(entryFor("examples", arrayValue(computedAt(example.at), examples), example.at));
  const extensions = own("extend").flatMap(({ inner }) =>
    inner.map(({ name, value, at }) => entryFor(name, value ?? unknownValue(at), at)),
  );
  return [...entries, ...extensions].reduce(withEntry, constrained(schema, owner.attributes));
}

function entryFor(name: string, value: Value, at: Span, isValidated = false): Entry {
  return makeEntry({ ...stringValue(computedAt(at), name), isValidated }, value);
}

/** A first line that starts with `#` is a title. schemars 0.8 also joins the lines of a paragraph. */
function docParts(
  docs: StringValue | undefined,
  isLegacy: boolean,
): { title?: Value; description?: Value } {
  if (!docs) return {};
  const [, title = "", rest = ""] =
    /^(?:#+(.*))?([^]*)$/.exec(
      (isLegacy && /^\s*\*/.test(docs.value)
        ? docs.value.replace(/^ *\*/gm, "")
        : docs.value
      ).trim(),
    ) ?? [];
  const joined = rest
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s*\n\s*/g, " ").trim());
  return {
    title: stringValue(docs, title.trim()),
    description: stringValue(docs, isLegacy ? joined.join("\n\n") : rest.trim()),
  };
}

/** Where two families say the same thing, that of schemars is published. */
function constrained(schema: Value, attributes: readonly Attribute[]): Value {
  const all = attributes.filter(({ family }) => /^(schemars|validate|garde)$/.test(family));
  const chosen = [...Map.groupBy(all, ({ name }) => name).values()].flatMap((same) => {
    const attribute = same.find(({ family }) => family === "schemars") ?? same[0];
    const isUnset =
      all.some(({ name }) => name === `!${attribute?.name ?? ""}`) &&
      attribute?.family !== "schemars";
    return attribute && !isUnset
      ? { attribute, isValidated: same.some(({ family }) => family !== "schemars") }
      : [];
  });
  return chosen.reduce((result, { attribute, isValidated }) => {
    if (attribute.name === "inner")
      return changed(result, "items", (items) => new Copy(constrained(items, attribute.inner)));
    return keywordsFor(attribute, typeNamesOf(result))
      .map(([name, value, at]) => entryFor(name, value, at, isValidated))
      .reduce(withEntry, result);
  }, schema);
}

/** A keyword is left out where the schema is not of its type, as behind a `$ref`. */
function keywordsFor(
  { name, inner, value, at }: Attribute,
  types: readonly string[],
): [string, Value, Span][] {
  const bounds = (suffix: string): [string, Value, Span][] =>
    ["min", "max"].flatMap((side) => {
      const limit =
        inner.find((each) => each.name === side) ?? inner.find((each) => each.name === "equal");
      // In this attribute, a string holds an expression.
      return limit
        ? [
            [
              side + suffix,
              limit.value?.kind === "number" ? limit.value : unknownValue(limit.value ?? limit.at),
              limit.at,
            ],
          ]
        : [];
    });
  const format = FORMATS.get(name);
  if (format !== undefined) return [["format", stringValue(computedAt(at), format), at]];
  if (name === "range")
    return types.includes("number") || types.includes("integer") ? bounds("imum") : [];
  if (name === "length")
    return [
      ...(types.includes("string") ? bounds("Length") : []),
      ...(types.includes("array") ? bounds("Items") : []),
    ];
  if (!/^(regex|pattern|contains)$/.test(name) || !types.includes("string")) return [];
  const [first] = inner;
  const text = first?.name === "path" || value ? undefined : first?.value;
  if (text?.kind !== "string") return [["pattern", unknownValue(first?.at ?? at), at]];
  return [
    [
      "pattern",
      name === "contains"
        ? stringValue(computedAt(text), text.value.replace(/[\\.+*?()|[\]{}^$#&~-]/g, "\\$&"))
        : text,
      at,
    ],
  ];
}
