import { booleanOf, get, isSettled, itemsOf } from "../../model/value";
import { typeNames } from "../../runtime/validator";
import { valueJson } from "../../runtime/value-json";
import { UNIONS } from "../../schema/keywords";
import { referentOf } from "../../schema/references";
import { childrenUnder, useOf, type SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";

export function typeLabel(node: SchemaNode, tree: ToolTree): string {
  const names = typeNamesUnder(node, tree, []);
  if (names.includes(NOT_KNOWN)) return NOT_KNOWN;
  return names.includes(ANY_TYPE) ? ANY_TYPE : [...new Set(names)].join(" or ");
}

const DEEPEST = 6;
const [NOT_KNOWN, ANY_TYPE] = ["not known", "any type"];

/** The types that a schema allows: its own, or those of its values, its branches or what it refers to. */
function typeNamesUnder(node: SchemaNode, tree: ToolTree, outer: readonly SchemaNode[]): string[] {
  const { value } = node;
  const type = get(value, "type");
  if (
    value.kind === "unknown" ||
    !isSettled(type) ||
    outer.includes(node) ||
    outer.length > DEEPEST
  )
    return [NOT_KNOWN];
  const orNull = booleanOf(get(value, "nullable")) ? ["null"] : [];
  const own = typeNames(valueJson, type);
  if (own.length > 0) return [...own, ...orNull];
  const listed = get(value, "const") ?? get(value, "enum");
  if (listed && !isSettled(listed)) return [NOT_KNOWN];
  const members = listed === get(value, "const") ? [listed ?? []].flat() : itemsOf(listed);
  if (members.length > 0) return members.map(({ kind }) => kind);
  const inner = (part: SchemaNode): string[] => typeNamesUnder(part, tree, [...outer, node]);
  const reference = useOf(node, "$ref");
  const referent = referentOf(reference, tree);
  const narrowings = [
    UNIONS.flatMap((union) => childrenUnder(node, union)).flatMap(inner),
    referent ? inner(referent) : [],
    reference && !referent ? [NOT_KNOWN] : [],
    ...childrenUnder(node, "allOf").map(inner),
  ];
  const narrowest = narrowings.find((names) => names.length > 0 && !names.includes(ANY_TYPE));
  return narrowest ? [...narrowest, ...orNull] : [isSettled(value) ? ANY_TYPE : NOT_KNOWN];
}
