import { booleanOf, get, itemsOf, stringOf, type Value } from "../model/value";
import { referentOf } from "./references";
import type { SchemaNode, SchemaTree } from "./walk";

/** The text by which a schema explicitly allows `null`, if it does. */
export function nullPermit(
  node: SchemaNode,
  tree: SchemaTree,
  seen = new Set<SchemaNode>(),
): Value | undefined {
  if (seen.has(node)) return undefined;
  seen.add(node);
  const { value } = node;
  const nullable = get(value, "nullable");
  if (booleanOf(nullable)) return nullable;

  // Each of these keywords that is present has to let null through.
  const permits = node.uses.flatMap((use): (Value | undefined)[] => {
    const held = use.entry.value;
    switch (use.entry.name) {
      case "type":
        return [[held, ...itemsOf(held)].find((name) => stringOf(name)?.toLowerCase() === "null")];
      case "enum":
        return [itemsOf(held).find((item) => item.kind === "null")];
      case "const":
        return [held.kind === "null" ? held : undefined];
      case "anyOf":
      case "oneOf":
        return [use.children.map((child) => nullPermit(child, tree, seen)).find(Boolean)];
      case "$ref": {
        const referent = referentOf(use, tree);
        return [referent && nullPermit(referent, tree, seen)];
      }
      default:
        return [];
    }
  });
  return permits.every(Boolean) ? permits[0] : undefined;
}
