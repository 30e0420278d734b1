import { ITEMS, type ArgumentPath, type Parse } from "../model/handler";
import { code } from "../model/phrasing";
import { childAt } from "../model/pointer";
import { attributeOf, integerRange, type RustType } from "../model/rust-type";
import { fieldsReading, innermost, isDemanded, wireType } from "../model/serde-names";
import { textOf } from "../model/span";
import type { Value } from "../model/value";
import { routesTo, type Route } from "../schema/routes";
import type { KeywordUse } from "../schema/walk";
import { amountOf } from "../schema/well-formed";
import { deserialise } from "./serde/deserialise";
import type { Fate, Validator } from "./validator";

const TITLE = "serde";

export function serdeValidator(parse: Parse, type: RustType): Validator {
  /** Undefined outside what is parsed, or where the type has no such part. */
  const typeOn = ({ path }: Route): RustType | undefined =>
    parse.path.every((step, index) => path[index] === step)
      ? typeAt(type, path.slice(parse.path.length))
      : undefined;
  return {
    name: "serde",
    title: TITLE,
    evidence: {
      words: `${parse.path.length === 0 ? "the arguments are" : `${code(parse.path.join("."))} is`} deserialised into ${code(textOf(type.at))}`,
      at: parse.at,
    },
    defersToHandler: true,
    parse,

    fateOf(use, tree) {
      const fates = routesTo(use.node, tree).map((route) => fateUnder(use, typeOn(route)));
      return (
        fates.find(({ kind }) => kind !== "enforced") ??
        fates[0] ?? { kind: "unknown", why: "It is not known which Rust type this describes." }
      );
    },
    fateOfRequired(property, tree) {
      const [route] = routesTo(property, tree);
      const holder = route?.outer && typeOn(route.outer);
      if (holder && innermost(holder).kind === "unknown") return "unknown";
      const field = holder && fieldsReading(holder, property.key ?? "")[0];
      return field && isDemanded(field.field, field.owner) ? "enforced" : "ignored";
    },
    judge(whole) {
      const args = parse.path.reduce<Value | undefined>(childAt, whole);
      if (!args) return { errors: [] };
      const { errors, stripped, doubt, caveat } = deserialise(args, type, parse.path);
      return { errors, stripped, doubt, caveat, message: errors[0]?.message };
    },
  };
}

export function typeAt(type: RustType, [step, ...rest]: ArgumentPath): RustType | undefined {
  const inner = innermost(type);
  if (step === undefined || inner.kind === "unknown" || inner.kind === "json") return inner;
  if (inner.kind === "map") return typeAt(inner.value, rest);
  if ("item" in inner) return step === ITEMS ? typeAt(inner.item, rest) : undefined;
  const [field, rival] = fieldsReading(inner, step);
  if (field && (!rival || textOf(rival.field.type.at) === textOf(field.field.type.at)))
    return typeAt(wireType(field.field), rest);
  const isPlainStruct =
    inner.kind === "named" &&
    inner.definition.body.style === "named" &&
    !inner.definition.body.fields.some((each) => attributeOf(each, "flatten"));
  return isPlainStruct ? undefined : { kind: "unknown", at: inner.at };
}

function fateUnder(use: KeywordUse, type: RustType | undefined): Fate {
  if (!type || type.kind === "json")
    return { kind: "ignored", why: "serde does not look at this value." };
  const written = code(textOf(type.at));
  if (type.kind === "unknown")
    return { kind: "unknown", why: `It is not known how ${written} is deserialised.` };
  if (isKeptBy(type, use))
    return {
      kind: "enforced",
      by: TITLE,
      at: type.at,
      why: `The value is deserialised into ${written}.`,
    };
  if (use.entry.name === "additionalProperties")
    return { kind: "idle", why: "serde does not reject an undeclared key here, but drops it." };
  return type.kind === "foreign" && type.name !== "PathBuf"
    ? { kind: "unknown", why: `${written} takes only some strings.` }
    : { kind: "ignored", why: `serde takes any ${written}.` };
}

function isKeptBy(type: RustType, { entry: { name, value } }: KeywordUse): boolean {
  const limit = amountOf(value);
  const [least = -Infinity, most = Infinity] =
    (type.kind === "integer" ? integerRange(type.name) : undefined)?.map(Number) ?? [];
  const isEnum = type.kind === "named" && type.definition.body.style === "enum";
  switch (name) {
    case "minimum":
      return least >= limit;
    case "exclusiveMinimum":
      return least > limit;
    case "maximum":
      return most <= limit;
    case "exclusiveMaximum":
      return most < limit;
    case "minLength":
    case "maxLength":
      return isEnum || type.kind === "char";
    case "minItems":
    case "maxItems":
      return type.kind === "array" || type.kind === "tuple";
    case "uniqueItems":
      return type.kind === "list" && type.isSet;
    case "enum":
    case "const":
    case "pattern":
      return isEnum || type.kind === "bool";
    case "format":
      return type.kind !== "string";
    case "additionalProperties":
      return (
        type.kind === "map" ||
        (type.kind === "named" && attributeOf(type.definition, "deny_unknown_fields") !== undefined)
      );
    default:
      return /^(type|properties|required|items|prefixItems|anyOf|oneOf|allOf|\$ref)$/.test(name);
  }
}
