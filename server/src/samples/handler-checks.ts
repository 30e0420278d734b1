import { ITEMS, pathKey } from "../model/handler";
import { pointerSegments } from "../model/pointer";
import type { Violation } from "../schema/conformant";
import { routesTo } from "../schema/routes";
import { childrenUnder, useOf } from "../schema/walk";
import { fateOf, fateOfRequired } from "../validators/fate";
import type { ToolTree } from "../validators/tool-tree";
import { defersToHandler } from "../validators/validator";

/** Whether the handler is seen to check what a call breaks, once the validators have let it through. */
export function isCheckedByHandler(
  { pointer, keyword, message }: Violation,
  tree: ToolTree,
): boolean {
  // An accessor of the wrong type gives nothing, which is not yet a refusal.
  if (!tree.tool.handler || !defersToHandler(tree) || keyword === "type") return false;
  const path = pathKey(pointerSegments(pointer).map((step) => (/^\d+$/.test(step) ? ITEMS : step)));
  return tree.nodes.some((node) => {
    const use = useOf(node, keyword);
    if (!use || !routesTo(node, tree).some((route) => pathKey(route.path) === path)) return false;
    if (keyword !== "required") return fateOf(use, tree).kind === "enforced";
    return childrenUnder(node, "properties").some(
      (property) =>
        message.includes(`"${property.key ?? ""}"`) &&
        fateOfRequired(property, tree) === "enforced",
    );
  });
}
