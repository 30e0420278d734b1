import { ITEMS, pathKey } from "../model/handler";
import { childAt, pointerSegments } from "../model/pointer";
import { get, type Value } from "../model/value";
import type { Violation } from "../schema/conformant";
import { isRequired } from "../schema/declared";
import { routesTo } from "../schema/routes";
import { childrenUnder } from "../schema/walk";
import { fateOf, fateOfRequired } from "../validators/fate";
import type { ToolTree } from "../validators/tool-tree";
import { defersToHandler } from "../validators/validator";

/** What the handler is seen to do about a violation that the validators let through, if anything. */
export function handlingOf(
  { pointer, keyword }: Violation,
  args: Value,
  tree: ToolTree,
): "checked" | "clamped" | undefined {
  // An accessor of the wrong type gives nothing, which is not yet a refusal.
  if (!tree.tool.handler || !defersToHandler(tree) || keyword === "type") return undefined;
  const steps = pointerSegments(pointer);
  const path = pathKey(steps.map((step) => (/^\d+$/.test(step) ? ITEMS : step)));
  const use = tree.uses.find(
    ({ entry, node }) =>
      entry.name === keyword && routesTo(node, tree).some((route) => pathKey(route.path) === path),
  );
  if (!use) return undefined;
  if (keyword !== "required") {
    const { kind, isClamped } = fateOf(use, tree);
    if (kind !== "enforced") return undefined;
    return isClamped ? "clamped" : "checked";
  }
  const sent = steps.reduce<Value | undefined>(childAt, args);
  const missing = childrenUnder(use.node, "properties").filter(
    (property) => isRequired(property) && !get(sent, property.key ?? ""),
  );
  return missing.some((property) => fateOfRequired(property, tree) === "enforced")
    ? "checked"
    : undefined;
}
