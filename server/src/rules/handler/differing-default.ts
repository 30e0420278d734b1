import { set } from "../../model/change";
import { isAt, type ArgumentPath } from "../../model/handler";
import { printJson, toJson } from "../../model/json";
import { code } from "../../model/phrasing";
import type { Value } from "../../model/value";
import { baseArguments, passes } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { routesTo } from "../../schema/routes";
import { usePointer } from "../../schema/walk";
import { fallbackOf, traceOf } from "../../validators/questions";
import type { ToolTree } from "../../validators/tool-tree";
import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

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
      const promised = toJson(value);
      if (handler.defaulted.get(route.path[0] ?? "")?.every((each) => each === promised)) return [];
      const first = fallbackOf(route.path, handler);
      const own = first?.detail;
      // The code may change the case afterwards.
      const isOther =
        own !== undefined &&
        typeof own === typeof promised &&
        JSON.stringify(own).toLowerCase() !== JSON.stringify(promised).toLowerCase();
      if (!first || !isOther) return [];
      const after = traceOf(handler, { path: route.path, value: undefined }).steps.filter(
        ({ marks }) => marks.some((mark) => mark.how === "default" && isAt(route.path)(mark)),
      );
      // An empty value or -1 that the handler then looks at only stands for "absent".
      const isPlaceholder = value.kind !== "boolean" && (!own || own === -1);
      if (after.length === 0 || (isPlaceholder && after.some(({ kind }) => kind !== "forwards")))
        return [];
      const shown = code(JSON.stringify(own));
      return {
        at: value.via ?? value,
        message: `The schema says that ${subjectOf(node)} defaults to ${code(printJson(value))}, but the code uses ${shown}.`,
        pointer: usePointer(use),
        related: [{ at: first.at, message: "The code's default is here." }],
        proves: "gets the code's default",
        example: () =>
          node.place === "parameter" && passes(baseArguments(tree), tree)
            ? baseArguments(tree)
            : undefined,
        fixes: () => [
          {
            title: `Change to ${shown}`,
            changes: [set(owner, name, own)],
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
    return deeper.length > 0 || !("data" in result) || Object.hasOwn(result.data ?? {}, name);
  });
}

function isScalar({ kind }: Value): boolean {
  return kind === "string" || kind === "number" || kind === "boolean";
}
