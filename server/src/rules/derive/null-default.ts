import { code, listOf } from "../../model/phrasing";
import { takesNone } from "../../model/python-type";
import { wronglyRejected } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { nodePointer } from "../../schema/walk";
import { pythonWith } from "../example-text";
import { allowNone } from "../fixes/python";
import type { ToolRule } from "../rule";
import { fieldsIn, pydanticOf } from "./python-fields";

export const nullDefault: ToolRule = {
  name: "null-default",
  category: "derive",
  severity: "warning",
  summary: "A Python parameter defaults to `None`, which its type refuses.",
  explanation: `pydantic publishes \`"default": null\`, and rejects a call that sends just that. In the strict mode of OpenAI Agents the parameter
is published as required, so the model has to make up a value. All such parameters of one function or model are one finding, with one fix.`,
  examples: [
    {
      form: "python",
      bad: pythonWith("tag: str = None, limit: int = None"),
      good: pythonWith("tag: str | None = None, limit: int | None = None"),
    },
  ],
  check: (tree) =>
    fieldsIn(
      tree,
      ({ type, default: fallback, role }) =>
        fallback?.kind === "null" && !role && takesNone(type) === false,
    ).flatMap((all) => {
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
      return {
        at: field.annotation ?? field.name,
        message: `${subject}, so ${outcome}.`,
        pointer: nodePointer(node),
        related: others.map((each) => ({
          at: each.field.annotation ?? each.field.name,
          message: "This refuses `None` too.",
        })),
        proves: "sends the published default, and is rejected",
        example: () =>
          node.place === "parameter" ? wronglyRejected(field.key, null, tree) : undefined,
        fixes: () => [
          {
            title: "Allow `None`",
            changes: all.flatMap((each) => allowNone(each.field)),
            safe: true,
            keepsUses: node.place === "parameter" && pydanticOf(tree)?.isSignature,
          },
        ],
      };
    }),
};
