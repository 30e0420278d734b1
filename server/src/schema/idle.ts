import { toJson } from "../model/json";
import {
  booleanOf,
  entriesOf,
  get,
  isComplete,
  isSettled,
  itemsOf,
  lacks,
  numberOf,
  stringOf,
  stringsOf,
} from "../model/value";
import { hasType } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { compile } from "./conformant";
import { INTEGER_FORMATS, LABEL_FORMATS } from "./formats";
import type { JsonType } from "./keywords";
import { referentOf } from "./references";
import { typesOf } from "./types";
import { childrenUnder, useOf, type SchemaNode, type SchemaTree, type KeywordUse } from "./walk";
import { amountOf } from "./well-formed";

/**
 * Whether a constraint forbids nothing that gets as far as it. Where an unknown part decides that,
 * the answer is yes, so that nothing is claimed.
 */
export function forbidsNothing(
  use: KeywordUse,
  tree: SchemaTree,
  seen = new Set<SchemaNode>(),
): boolean {
  const { node, owner, entry, children } = use;
  const { name, value } = entry;
  const types: JsonType[] | undefined = node.place === "root" ? ["object"] : typesOf(owner, tree);
  const appliesTo = name === "format" ? formatType(stringOf(value)) : use.keyword?.appliesTo;
  if (appliesTo && types && !types.some((type) => overlaps(type, appliesTo))) return true;

  const acceptsAll = (child: SchemaNode): boolean => acceptsAnything(child, tree, seen);
  switch (name) {
    case "type":
      return node.place === "root" && stringsOf(value).includes("object");
    case "minLength":
    case "minItems":
      return value.kind === "unknown" || amountOf(value) === 0;
    case "minProperties":
      return (numberOf(value) ?? 0) <= (node.place === "root" ? requiredCount(use) : 0);
    case "multipleOf":
      return numberOf(value) === 1 && !!types?.includes("integer") && !types.includes("number");
    case "uniqueItems":
      return booleanOf(value) !== true;
    case "pattern":
      return /^(\^?(\.\*)?|\.\*\$)$/.test(stringOf(value) ?? "unknown");
    case "format":
      return value.kind !== "string" || addsNoRange(use, value.value);
    case "required":
      return itemsOf(value).length === 0;
    case "dependentRequired":
    case "dependencies":
      return (
        entriesOf(value).every((each) => itemsOf(each.value).length === 0) &&
        children.every(acceptsAll)
      );
    case "anyOf":
      return !isSettled(value) || children.some(acceptsAll);
    case "oneOf":
      return !isSettled(value) || (children.length === 1 && children.every(acceptsAll));
    case "not":
      return value.kind === "unknown" || booleanOf(value) === false;
    case "if":
      return [...childrenUnder(node, "then"), ...childrenUnder(node, "else")].every(acceptsAll);
    case "then":
    case "else":
      return lacks(owner, "if") || children.every(acceptsAll);
    case "contains":
      return numberOf(get(owner, "minContains")) === 0 && lacks(owner, "maxContains");
    case "minContains":
    case "maxContains":
      return lacks(owner, "contains");
    case "additionalItems":
      return get(owner, "items")?.kind !== "array" || children.every(acceptsAll);
    case "unevaluatedProperties":
      return !lacks(owner, "additionalProperties") || children.every(acceptsAll);
    case "propertyNames":
      return children.every((child) => acceptsAll(child) || namesOnlyType(child) === "string");
    case "$ref": {
      const referent = referentOf(use, tree);
      return referent !== undefined && acceptsAll(referent);
    }
    default:
      return (use.keyword?.shape.startsWith("schema") ?? false) && children.every(acceptsAll);
  }
}

function overlaps(type: JsonType, appliesTo: JsonType): boolean {
  return type === appliesTo || (type === "integer" && appliesTo === "number");
}

function formatType(format = ""): JsonType {
  return INTEGER_FORMATS.has(format) ? "number" : "string";
}

function requiredCount({ owner }: KeywordUse): number {
  return new Set(stringsOf(get(owner, "required"))).size;
}

/** schemars states an unsigned type twice, as a format and as bounds. Only the bounds are counted. */
function addsNoRange({ owner }: KeywordUse, format: string): boolean {
  const range = INTEGER_FORMATS.get(format);
  if (!range) return LABEL_FORMATS.has(format);
  const minimum = numberOf(get(owner, "minimum")) ?? -Infinity;
  return minimum >= range[0] && (numberOf(get(owner, "maximum")) ?? Infinity) <= range[1];
}

function acceptsAnything(node: SchemaNode, tree: SchemaTree, seen: Set<SchemaNode>): boolean {
  if (node.value.kind === "boolean") return node.value.value;
  // A second visit is a cycle or a repeat, which the first visit has already judged.
  if (seen.has(node)) return true;
  seen.add(node);
  const accepts = constraintsOf(node).every((use) => forbidsNothing(use, tree, seen));
  if (!accepts) seen.delete(node);
  return accepts;
}

export function constraintsOf(node: SchemaNode): KeywordUse[] {
  return node.uses.filter((use) => use.keyword?.role === "constraint");
}

/** The type, for a schema that says nothing else. */
export function namesOnlyType(node: SchemaNode): string | undefined {
  return constraintsOf(node).length === 1 ? stringOf(get(node.value, "type")) : undefined;
}

/** Whether every value of the parameter's `enum` satisfies this keyword anyway. */
export function impliedByEnum(use: KeywordUse, tree: SchemaTree): boolean {
  const members = useOf(use.node, "enum")?.entry.value;
  if (use.node.place !== "parameter" || !members || members === use.entry.value) return false;
  if (!isComplete(members) || !isComplete(use.entry.value)) return true;
  if (members.kind !== "array") return false;

  const types = typesOf(use.owner, tree);
  const reachable = members.items.filter(
    (item) =>
      item.kind !== "null" && (types?.some((type) => hasType(valueJson, item, type)) ?? true),
  );
  const check = compile(tree, { only: use });
  return check(reachable.map(toJson)).every((verdict) => verdict.violations?.length === 0);
}
