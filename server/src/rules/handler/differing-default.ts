import { set } from "../../model/change";
import { pathKey, type ArgumentPath, type Read } from "../../model/handler";
import { printJson, toJson } from "../../model/json";
import { code } from "../../model/phrasing";
import { textOf } from "../../model/span";
import type { Value } from "../../model/value";
import { baseArguments, passes } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { routesTo } from "../../schema/routes";
import { usePointer } from "../../schema/walk";
import { isAbout } from "../../validators/handler";
import type { ToolTree } from "../../validators/tool-tree";
import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { defaultOfField } from "./parameters";

const tool = (value: number): string =>
  implWith(
    `"days": { "type": "integer", "default": ${value} }`,
    'forecast(args["days"].as_i64().unwrap_or(3))',
  );

export const differingDefault: ToolRule = {
  name: "differing-default",
  category: "handler",
  severity: "warning",
  summary: "The schema's `default` is not the code's.",
  explanation: "The model leaves the parameter out in order to get the one, and gets the other.",
  examples: [{ form: "rust", bad: tool(7), good: tool(3) }],
  check(tree) {
    const { handler, derivedFrom } = tree.tool;
    if (!handler || derivedFrom) return [];
    return tree.uses.flatMap((use) => {
      const {
        node,
        owner,
        entry: { name, value },
      } = use;
      const [route] = name === "default" && isScalar(value) ? routesTo(node, tree) : [];
      if (!route || isRequired(node) || isFilledInByZod(route.path, tree)) return [];
      const fallbacks = [
        defaultOfField(route, tree) ??
          handler.reads.filter(isAbout(route.path)).map((read) => read.fallback),
      ].flat();
      const [first] = fallbacks;
      const isOther = (fallback: Read["fallback"]): boolean =>
        fallback?.value.kind === value.kind &&
        toJson(fallback.value) === toJson(first?.value ?? value) &&
        // The code may change the case afterwards.
        printJson(fallback.value).toLowerCase() !== printJson(value).toLowerCase();
      if (!first || !fallbacks.every(isOther)) return [];
      // An empty value or -1 that the handler then looks at only stands for "absent".
      const isLookedAt =
        handler.examined.has(pathKey(route.path)) ||
        handler.tested.has(pathKey(route.path)) ||
        [
          ...handler.switches,
          ...handler.checks.filter(({ at }) => !textOf(at).startsWith("as_")),
        ].some(isAbout(route.path));
      const isPlaceholder = !toJson(first.value) || toJson(first.value) === -1;
      if (value.kind !== "boolean" && isPlaceholder && isLookedAt) return [];
      return {
        at: value.via ?? value,
        message: `The schema says that ${subjectOf(node)} defaults to ${code(printJson(value))}, but the code uses ${code(printJson(first.value))}.`,
        pointer: usePointer(use),
        related: [{ at: first.at, message: "The code's default is here." }],
        proves: "gets the code's default",
        example: () =>
          node.place === "parameter" && passes(baseArguments(tree), tree)
            ? baseArguments(tree)
            : undefined,
        fixes: () => [
          {
            title: `Change to ${code(printJson(first.value))}`,
            changes: [set(owner, name, toJson(first.value))],
          },
        ],
      };
    });
  },
};

/** A default of Zod's comes before any that the code gives later. */
function isFilledInByZod(path: ArgumentPath, tree: ToolTree): boolean {
  const [name = "", ...deeper] = path;
  return tree.validators.some(({ parse }) => {
    if (parse?.parser.kind !== "zod") return false;
    const result = parse.parser.schema.parse(baseArguments(tree));
    return deeper.length > 0 || !("data" in result) || name in Object(result.data);
  });
}

function isScalar({ kind }: Value): boolean {
  return kind === "string" || kind === "number" || kind === "boolean";
}
