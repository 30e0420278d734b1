import { printJson } from "../../model/json";
import { code } from "../../model/phrasing";
import { textOf } from "../../model/span";
import { get, isComplete, itemsOf, stringOf } from "../../model/value";
import { slippingWithout } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { nullPermit } from "../../schema/nullability";
import { routesTo } from "../../schema/routes";
import { typesOf } from "../../schema/types";
import { isProperty } from "../../schema/walk";
import { fateOfRequired } from "../../validators/fate";
import { isAbout } from "../../validators/handler";
import { defersToHandler } from "../../validators/validator";
import { CITY, implWith } from "../example-text";
import { unrequire } from "../fixes/keywords";
import { defaultOfField } from "../handler/parameters";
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
parameter that states a \`default\`.`,
  examples: [
    { form: "rust", bad: tool('unwrap_or("")'), good: tool('ok_or("city is required")?') },
  ],
  check(tree) {
    const { handler } = tree.tool;
    if (!handler || !defersToHandler(tree)) return [];
    return tree.nodes.flatMap((node) => {
      const [route] = isProperty(node) && isRequired(node) ? routesTo(node, tree) : [];
      const owner = node.holder?.owner;
      if (
        !route ||
        route.isAlternative ||
        !owner ||
        // An empty list does no work, or is refused once it has been gone through.
        typesOf(node.value, tree)?.includes("array") ||
        nullPermit(node, tree) ||
        get(node.value, "default") ||
        fateOfRequired(node, tree) !== "ignored"
      )
        return [];
      const reads = handler.reads.filter(isAbout(route.path));
      const fallback =
        defaultOfField(route, tree) ??
        (reads.every((read) => read.fallback) ? reads[0]?.fallback : undefined);
      const name = itemsOf(get(owner, "required")).find((item) => stringOf(item) === node.key);
      // A check of the value may be what refuses the default.
      const isChecked = [
        ...handler.checks.filter(({ at }) => !textOf(at).startsWith("as_")),
        ...handler.switches,
      ].some(isAbout(route.path));
      if (!fallback || reads.length === 0 || isChecked || name?.kind !== "string") return [];
      const value = isComplete(fallback.value) ? code(printJson(fallback.value)) : "a default";
      return {
        at: name,
        message: `${subjectOf(node)} is required, but a call without it is not refused: the handler goes on with ${value}.`,
        pointer: requiredPointer(node.holder.node, name),
        keyword: "required",
        related: [{ at: fallback.at, message: "The default is here." }],
        example: () => slippingWithout(node, tree),
        fixes: () => [
          { title: `Make ${code(name.value)} optional`, changes: [unrequire(owner, name.value)] },
        ],
      };
    });
  },
};
