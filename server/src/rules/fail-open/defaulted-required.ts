import type { Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { get, itemsOf, stringOf } from "../../model/value";
import { slippingWithout } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { nullPermit } from "../../schema/nullability";
import { routesTo } from "../../schema/routes";
import { typesOf } from "../../schema/types";
import { isProperty } from "../../schema/walk";
import { fateOfRequired } from "../../validators/fate";
import { getsThrough } from "../../validators/handling";
import { fallbackOf, handlingOfAbsence } from "../../validators/questions";
import type { ToolTree } from "../../validators/tool-tree";
import { defersToHandler } from "../../validators/validator";
import { CITY, implWith } from "../example-text";
import { unrequire } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { requiredPointer } from "../schema/undeclared-required";
import { subjectOf } from "../wording";

const tool = (read: string): string =>
  implWith(CITY, `forecast(args["city"].as_str().${read})`, '"required": ["city"]');

export const defaultedRequired: ToolRule = {
  name: "defaulted-required",
  category: "fail-open",
  severity: "warning",
  summary: "A required parameter silently falls back to a default.",
  explanation: `Nothing rejects a call without it, so the tool runs on a value that the model never chose. Refuse the
call, or make the parameter optional and state its default. An array is not reported, since an empty one does no work, and nor is a
parameter that states a \`default\`. A default that only picks one of the tool's own modes, or is echoed, was usually chosen for that, and is information. An empty text, a zero or \`false\` that is only passed on gets \`unchecked-value\`.`,
  examples: [
    { form: "rust", bad: tool('unwrap_or("Oslo")'), good: tool('ok_or("city is required")?') },
  ],
  check: (tree) => defaultedReports(tree, true),
};

/** With `isMeaningful`, those whose default is a value that the model could have chosen. The others are empty, and only passed on. */
export function defaultedReports(tree: ToolTree, isMeaningful: boolean): Report[] {
  const { handler } = tree.tool;
  if (!handler || !defersToHandler(tree)) return [];
  return tree.nodes.flatMap((node) => {
    const [route] = isProperty(node) && isRequired(node) ? routesTo(node, tree) : [];
    const { owner, node: holder } = node.holder ?? {};
    if (
      !route ||
      route.isAlternative ||
      !owner ||
      !holder ||
      !handler.defaulted.has(route.path[0] ?? "") ||
      // An empty list does no work, or is refused once it has been gone through.
      typesOf(node.value, tree)?.includes("array") ||
      nullPermit(node, tree) ||
      get(node.value, "default") ||
      fateOfRequired(node, tree) !== "ignored"
    )
      return [];
    const fallback = fallbackOf(route.path, handler);
    const name = itemsOf(get(owner, "required")).find((item) => stringOf(item) === node.key);
    const handling = handlingOfAbsence(route, handler, tree);
    if (!fallback || !getsThrough(handling) || name?.kind !== "string") return [];
    // What a call gives in its place may be an error.
    if (fallback.detail === undefined && handling.outcome === "forwards") return [];
    if ((Boolean(fallback.detail) || handling.outcome !== "forwards") !== isMeaningful) return [];
    const isPlanned = handling.outcome === "mistakes" || handling.detail === "replies";
    const value =
      fallback.detail === undefined ? "a default" : code(JSON.stringify(fallback.detail));
    return {
      at: name,
      message: `${subjectOf(node)} is required, but a call without it is not refused: the handler goes on with ${value}.`,
      pointer: requiredPointer(holder, name),
      keyword: "required",
      atMost: isPlanned ? ("information" as const) : undefined,
      related: [{ at: fallback.at, message: "The default is here." }],
      example: () => slippingWithout(node, tree),
      fixes: () => [
        { title: `Make ${code(name.value)} optional`, changes: [unrequire(owner, name.value)] },
      ],
    };
  });
}
