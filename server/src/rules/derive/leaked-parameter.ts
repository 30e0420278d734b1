import { PYTHON_FRAMEWORKS } from "../../frameworks/python";
import { insertAfter, rewrite, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import type { PythonField } from "../../model/python-type";
import { nodePointer } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { pythonWith } from "../example-text";
import type { ToolRule } from "../rule";
import { fieldsIn } from "./python-fields";

const CAUSES: Readonly<Record<NonNullable<PythonField["role"]>, string>> = {
  context: "its annotation is not the framework's own context",
  self: "the method is registered before it is bound. Register `instance.method`",
  rest: "the SDK takes it for a plain parameter. Name each one, and give any wrapper `functools.wraps`",
};

export const leakedParameter: ToolRule = {
  name: "leaked-parameter",
  category: "derive",
  severity: "warning",
  summary: "A Python function's context, `self` or `**kwargs` is published as a parameter.",
  explanation: `The model is asked for it, and the function gets whatever the model sends. A framework hides a context only if it is annotated
with that framework's own class, and the MCP SDK and fastmcp each have one named \`Context\`.`,
  examples: [
    {
      form: "python",
      bad: pythonWith("query: str, ctx"),
      good: pythonWith("query: str, ctx: Context"),
    },
  ],
  check: (tree) =>
    fieldsIn(tree, ({ role }) => role !== undefined)
      .flat()
      .map(({ field, node }) => ({
        at: field.name,
        message: `${code(field.key)} is published as a parameter for the model to send, because ${CAUSES[field.role ?? "context"]}.`,
        pointer: nodePointer(node),
        explains: ({ pointer }) => pointer?.startsWith(nodePointer(node)) === true,
        fixes: () => (field.role === "context" ? annotateContext(field, tree) : []),
      })),
};

function annotateContext({ name, annotation }: PythonField, { tool }: ToolTree): Fix[] {
  const module = PYTHON_FRAMEWORKS.find(
    (each) => each.name === tool.framework?.name,
  )?.contextModule;
  if (module === undefined) return [];
  const changes: Change[] = [
    annotation ? rewrite(annotation, "Context") : insertAfter(name, ": Context"),
    { op: "import", at: name, module, name: "Context" },
  ];
  return [
    {
      title: "Annotate it as `Context`, which the framework then fills in",
      changes,
      keepsUses: true,
    },
  ];
}
