import type { Report } from "../../model/finding";
import { code, listOf } from "../../model/phrasing";
import { takesNone, type PythonField, type PythonModel } from "../../model/python-type";
import type { Tool } from "../../model/tool";
import { wronglyRejected } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { nodePointer } from "../../schema/walk";
import { oncePerTool } from "../../validators/context";
import { toolTreeOf, type ToolTree } from "../../validators/tool-tree";
import { pythonWith } from "../example-text";
import { allowNone } from "../fixes/python";
import type { ToolRule } from "../rule";
import { fieldsIn, pydanticOf, type PlacedField } from "./python-fields";

export const nullDefault: ToolRule = {
  name: "null-default",
  category: "derive",
  severity: "warning",
  summary: "A Python parameter defaults to `None`, which its type refuses.",
  explanation: `pydantic publishes \`"default": null\`, and rejects a call that sends just that. In the strict mode of OpenAI Agents the parameter
is published as required, so the model has to make up a value. All such parameters of one function or model are one finding, with one fix. It is mostly a habit, so
the first tool of a file that has it gets the warning, and the others hints. \`--fix\` mends them all. The MCP SDK treats
\`str | None\` like any other optional text: one that holds a JSON array or object is then [refused](#parsed-text).`,
  examples: [
    {
      form: "python",
      bad: pythonWith("tag: str = None, limit: int = None"),
      good: pythonWith("tag: str | None = None, limit: int | None = None"),
    },
  ],
  check: (tree) =>
    fieldsIn(tree, refusesDefault).flatMap((all) => {
      const [first, ...others] = all;
      if (!first) return [];
      const { field, node } = first;
      const names = listOf(all.map((each) => code(each.field.key)));
      const subject =
        others.length > 0
          ? `${names} default to \`None\`, which their types refuse`
          : `${names} defaults to \`None\`, which its type refuses`;
      const outcome = isRequired(node)
        ? "strict mode makes the model send some other value"
        : "a call that sends the published default is rejected";
      const report: Report = {
        at: field.annotation ?? field.name,
        message: `${subject}, so ${outcome}.`,
        pointer: nodePointer(node),
        proves: "sends the published default, and is rejected",
        example: () =>
          node.place === "parameter" ? wronglyRejected(field.key, null, tree) : undefined,
        fixes: () => [
          {
            title: "Allow `None`",
            changes: all.flatMap((each) => allowNone(each.field)),
            // A validator function would now be given `None`.
            safe: !hasValidator(all, tree),
            keepsUses: node.place === "parameter" && pydanticOf(tree)?.isSignature,
          },
        ],
      };
      const { tool, context } = tree;
      const isFirst = (siblings: readonly Tool[]): boolean =>
        (firstAffected(siblings, context) ?? tool) === tool;
      const related = others.map((each) => ({
        at: each.field.annotation ?? each.field.name,
        message: "This refuses `None` too.",
      }));
      return [
        { ...report, related, unless: (siblings) => !isFirst(siblings) },
        { ...report, atMost: "hint", unless: isFirst },
      ] satisfies Report[];
    }),
};

function hasValidator(all: readonly PlacedField[], tree: ToolTree): boolean {
  const guarded = fieldsIn(
    tree,
    ({ type }, model) => (type.validator ?? model.validator) !== undefined,
  );
  return guarded.flat().some(({ field }) => all.some((each) => each.field === field));
}

function refusesDefault(
  { type, default: fallback, role }: PythonField,
  { validator }: PythonModel,
): boolean {
  return fallback?.kind === "null" && !role && !validator?.isBefore && takesNone(type) === false;
}

const firstAffected = oncePerTool((tools: readonly Tool[], context) =>
  tools.find(
    (tool) =>
      !tool.hasProblem &&
      fieldsIn(toolTreeOf(tool, context), refusesDefault).some(({ length }) => length > 0),
  ),
);
