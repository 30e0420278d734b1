import {
  attributeOf,
  type Field,
  type RustType,
  type TypeDefinition,
} from "../../../model/rust-type";
import {
  aliasesOf,
  fieldName,
  isSkipped,
  standIn as typeInPlaceOf,
  variantName,
  wireType,
} from "../../../model/serde-names";
import { argumentUnder } from "../../flow/arguments";
import {
  isMissing,
  known,
  list,
  struct,
  UNKNOWN,
  variant,
  type Held,
  type Unknown,
} from "../../flow/held";
import type { Site } from "../../flow/links";
import { blurred } from "../../flow/marks";
import { standIn } from "../../flow/operators";
import type { Run } from "../../flow/run";

const DEEPEST = 4;

/** An argument as serde hands it on, in a type. */
export function typedArgument(
  argument: Held,
  type: RustType,
  run: Run,
  site?: Site,
  depth = 0,
): Held {
  const inner = (held: Held, next: RustType): Held =>
    typedArgument(held, next, run, undefined, depth + 1);
  if (type.kind === "option")
    return isMissing(argument)
      ? variant("None", [], argument.marks)
      : typedArgument(argument, type.inner, run, site, depth);
  if (type.kind === "unknown" || depth > DEEPEST) return blurred(argument);
  if (type.kind === "list" && argument.kind === "list")
    return { ...argument, items: argument.items.map((item) => inner(item, type.item)) };
  // The fields of an item go by their names in Rust, which are not its keys.
  if (type.kind === "list" && type.item.kind === "named") return blurred(argument);
  if (type.kind !== "named") return argument;
  const { definition } = type;
  const { body } = definition;
  if (typeInPlaceOf(definition)) return blurred(argument);
  if (body.style === "enum") {
    const word = argument.kind === "known" ? argument.value : undefined;
    const chosen = body.variants.find(
      (each) => each.style === "unit" && variantName(each, definition) === word,
    );
    return chosen ? variant(chosen.name, [], argument.marks) : blurred(argument);
  }
  if (argument.kind !== "unknown" || !argument.path || !argument.isPresent)
    return blurred(argument);
  const keys = new Map(body.fields.map((field) => [field.name, fieldName(field, definition)]));
  const fields = body.fields.map(
    (field) => [field.name, typedField(argument, field, definition, run, depth)] as const,
  );
  const parsed = { ...struct(fields), type: site, parsed: { path: argument.path, keys } };
  return run.paths.reference(parsed);
}

function typedField(
  owner: Unknown,
  field: Field,
  definition: TypeDefinition,
  run: Run,
  depth: number,
): Held {
  if (isSkipped(field)) return UNKNOWN;
  const type = wireType(field);
  if (attributeOf(field, "flatten"))
    return type.kind === "named"
      ? typedArgument(owner, type, run, undefined, depth + 1)
      : blurred(owner);
  const [sent, ...aliases] = [fieldName(field, definition), ...aliasesOf(field)].map((key) =>
    argumentUnder(owner, key),
  );
  if (!sent || aliases.length > 0) return blurred(sent, ...aliases);
  const fallback = attributeOf(field, "default") ?? attributeOf(definition, "default");
  const result =
    fallback?.result && "value" in fallback.result ? known(fallback.result.value) : undefined;
  if (fallback) run.notes.noteDefault(sent.marks, result?.value);
  if (!fallback || !isMissing(sent)) {
    const isThere = sent.kind === "unknown" && type.kind === "named";
    return typedArgument(
      isThere ? { ...sent, isPresent: true } : sent,
      type,
      run,
      undefined,
      depth + 1,
    );
  }
  const zero =
    fallback.result || fallback.value || fallback !== attributeOf(field, "default")
      ? undefined
      : zeroOf(type);
  if (zero?.kind === "variant") return { ...zero, marks: sent.marks };
  return standIn(sent, result ?? zero ?? UNKNOWN, fallback.at, run);
}

function zeroOf({ kind }: RustType): Held | undefined {
  if (kind === "integer" || kind === "float") return known(0);
  if (kind === "string" || kind === "bool") return known(kind === "string" && "");
  if (kind === "option") return variant("None");
  return kind === "list" ? list([]) : undefined;
}
