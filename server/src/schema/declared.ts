import { isKind } from "../model/collections";
import { entryOf, get, isSettled, itemsOf, stringsOf, type StringValue } from "../model/value";
import { typeNames } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { IN_PLACE, UNIONS } from "./keywords";
import { referentOf } from "./references";
import { omits } from "./spelling";
import { childrenUnder, holdersOf, useOf, type SchemaNode, type SchemaTree } from "./walk";

export function requiredNames(node: SchemaNode): StringValue[] {
  return itemsOf(get(node.value, "required")).filter((item) => item.kind === "string");
}

/** Undefined when an unknown part decides it. */
export function isRequired({ holder, key = "" }: SchemaNode): boolean | undefined {
  if (!holder) return undefined;
  const list = get(holder.owner, "required");
  const { names, isWhole } = (holder.required ??= {
    names: new Set(stringsOf(list)),
    isWhole: list ? list.kind === "array" && isSettled(list) : omits(holder.owner, "required"),
  });
  if (names.has(key)) return true;
  return isWhole ? false : undefined;
}

export function optionalsOf(node: SchemaNode): SchemaNode[] {
  return childrenUnder(node, "properties").filter((property) => isRequired(property) === false);
}

/** Every schema that describes the same value as this one. Undefined if some are out of sight. */
function familyOf(node: SchemaNode, tree: SchemaTree): Set<SchemaNode> | undefined {
  let top = node;
  while (top.holder && IN_PLACE.has(top.holder.entry.name)) top = top.holder.node;
  const family = new Set([top]);
  if (top.holder && top.holder.keyword?.role !== "definitions") {
    // `then.properties.a` and `properties.a` describe one value too.
    const { node: parent, entry } = top.holder;
    const parents = familyOf(parent, tree);
    if (!parents) return undefined;
    for (const cousin of [...parents].flatMap((each) => childrenUnder(each, entry.name))) {
      if (cousin.key === top.key) family.add(cousin);
    }
  }
  for (const member of family) {
    if (!isSettled(member.value)) return undefined;
    for (const use of member.uses) {
      if (IN_PLACE.has(use.entry.name)) {
        if (!isSettled(use.entry.value)) return undefined;
        for (const child of use.children) family.add(child);
      } else if (/^\$\w*ref$/i.test(use.entry.name)) {
        const referent = referentOf(use, tree);
        if (!referent) return undefined;
        family.add(referent);
      }
    }
  }
  // A definition may be meant as one branch of whatever refers to it.
  const isFragment = top.holder?.keyword?.role === "definitions" && !useOf(top, "properties");
  return isFragment ? undefined : family;
}

function mayDeclare({ value }: SchemaNode, name: string): boolean {
  if (value.kind !== "object") return false;
  const properties = get(value, "properties");
  const takesAnyName =
    entryOf(value, "patternProperties") !== undefined ||
    isKind(get(value, "additionalProperties"), "object", "unknown");
  if (takesAnyName) return true;
  if (!properties) return !omits(value, "properties");
  return properties.kind !== "object" || properties.open || entryOf(properties, name) !== undefined;
}

/** The names in a node's `required` that no schema for the same value declares. */
export function undeclaredRequired(node: SchemaNode, tree: SchemaTree): StringValue[] {
  const suspects = requiredNames(node).filter((name) => !mayDeclare(node, name.value));
  const family = suspects.length > 0 ? familyOf(node, tree) : undefined;
  if (!family) return [];
  return suspects.filter((name) => ![...family].some((member) => mayDeclare(member, name.value)));
}

/** Whether the node is an array that nothing describes the items of. */
export function lacksItems(node: SchemaNode, tree: SchemaTree): boolean {
  const names = typeNames(valueJson, get(node.value, "type"));
  if (!names.includes("array") && !(tree.geminiDialect && names.includes("ARRAY"))) return false;
  // A schema under `if` or `not` is a test, not a description.
  if (holdersOf(node).some(({ entry }) => entry.name === "if" || entry.name === "not"))
    return false;
  if (!omits(node.value, "items")) return false;
  // Another branch's `items` does not describe this branch.
  const isAlternative = holdersOf(node).some(({ entry }) => UNIONS.includes(entry.name));
  const family = isAlternative ? [] : [...(familyOf(node, tree) ?? [])];
  return !family.some((member) => useOf(member, "items"));
}
