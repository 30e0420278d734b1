import type { Draft } from "../../../model/change";
import { only } from "../../../model/collections";
import { printJson } from "../../../model/json";
import {
  attributeOf,
  definitionsUnder,
  textOption,
  type Field,
  type RustType,
  type TypeDefinition,
  type Variant,
} from "../../../model/rust-type";
import { fieldName, schemarsOption, variantName } from "../../../model/serde-names";
import { textOf, type Span } from "../../../model/span";
import {
  computedAt,
  makeEntry,
  numberValue,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type Value,
} from "../../../model/value";
import { fromDraft } from "../../drafts";

const ZEROS: Partial<Record<RustType["kind"], Draft>> = {
  bool: false,
  string: "",
  char: "\0",
  unit: null,
  json: null,
  option: null,
  integer: 0,
  list: [],
  map: {},
};

/** The `default` that a field publishes: what serde would fill in, if that can be serialised. */
export function defaultOf(
  field: Field,
  owner: TypeDefinition,
  isInStruct: boolean,
): Entry | undefined {
  const own = schemarsOption(field, "default");
  const source = own ?? (isInStruct ? schemarsOption(owner, "default") : undefined);
  const isConverted = ["serialize_with", "with"].some((name) => attributeOf(field, name));
  const canSerialise =
    isConverted ||
    definitionsUnder(field.type).every(({ derives }) => derives.includes("Serialize"));
  if (!source || !canSerialise || schemarsOption(field, "skip_serializing")) return undefined;
  const { at, result } = source;
  const isByType = !source.value && (own !== undefined || owner.derives.includes("Default"));
  const known = isByType ? zeroOf(field.type, at) : own && result && asVariant(result, field.type);
  const value = (isConverted ? undefined : known) ?? unknownValue(at);
  const predicate = textOption(schemarsOption(field, "skip_serializing_if"));
  if (
    predicate !== undefined &&
    /is_(none|empty)$/.test(predicate) &&
    /^(null|""|\[\]|\{\})$/.test(printJson(value))
  )
    return undefined;
  const isSure = predicate === undefined || /is_(none|empty)$/.test(predicate);
  return makeEntry(stringValue(computedAt(at), "default"), isSure ? value : unknownValue(at));
}

const DEEPEST_DEFAULT = 3;

/** What `Default::default()` gives, where that is derived. */
function zeroOf(type: RustType, at: Span, depth = 0): Value | undefined {
  if (type.kind === "float") return numberValue(computedAt(at), "0.0");
  if (type.kind === "foreign" && type.name === "PathBuf") return stringValue(computedAt(at), "");
  if (type.kind !== "named")
    return type.kind in ZEROS ? fromDraft(ZEROS[type.kind] ?? null, at) : undefined;
  const { definition } = type;
  const { body, derives, attributes } = definition;
  if (!derives.includes("Default") || depth > DEEPEST_DEFAULT) return undefined;
  if (body.style === "enum")
    return unitVariant(
      definition,
      body.variants.find((each) => attributeOf(each, "default", "rust")),
      at,
    );
  const isPlain = [...attributes, ...body.fields.flatMap((field) => field.attributes)].every(
    ({ family, name }) =>
      family !== "serde" || /^(default|rename(_all)?|deny_unknown_fields|alias)$/.test(name),
  );
  if (!isPlain) return undefined;
  const newtype = body.style === "tuple" ? only(body.fields) : undefined;
  if (body.style !== "named") return newtype && zeroOf(newtype.type, at, depth + 1);
  const entries = body.fields.map((field) =>
    makeEntry(
      stringValue(computedAt(at), fieldName(field, definition)),
      zeroOf(field.type, at, depth + 1) ?? unknownValue(at),
    ),
  );
  return objectValue(computedAt(at), entries);
}

/** A function that gives `Order::Newest` evaluates to no JSON, but its text names the variant. */
function asVariant(result: Value, type: RustType): Value | undefined {
  const inner = type.kind === "option" ? type.inner : type;
  if (result.kind !== "unknown" || inner.kind !== "named" || inner.definition.body.style !== "enum")
    return result;
  const [, name] = /^(?:Some\()?(?:\w+::)+(\w+)\)?$/.exec(textOf(result)) ?? [];
  return unitVariant(
    inner.definition,
    inner.definition.body.variants.find((each) => each.name === name),
    result,
  );
}

function unitVariant(
  owner: TypeDefinition,
  variant: Variant | undefined,
  at: Span,
): Value | undefined {
  const isPlain = !["tag", "untagged", "into"].some((name) => attributeOf(owner, name));
  return isPlain && variant?.style === "unit"
    ? stringValue(computedAt(at), variantName(variant, owner))
    : undefined;
}
