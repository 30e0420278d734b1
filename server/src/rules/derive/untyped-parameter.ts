import type { Report } from "../../model/finding";
import { get } from "../../model/value";
import { nodePointer, type SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { pythonWith, zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { mistypedWithin } from "../schema/mistyped-value";
import { subjectOf } from "../wording";
import { fieldsIn } from "./python-fields";
import { stepsIn } from "./steps";

export const untypedParameter: ToolRule = {
  name: "untyped-parameter",
  category: "derive",
  severity: "information",
  summary: "A parameter is published with no type.",
  explanation: `With no type to go by, some clients send an object or a number as a string, and nothing rejects that.`,
  examples: [
    {
      form: "typescript",
      bad: zodWith("{ filter: z.unknown() }"),
      good: zodWith("{ filter: z.record(z.string(), z.unknown()) }"),
    },
    { form: "python", bad: pythonWith("limit = 3"), good: pythonWith("limit: int = 3") },
  ],
  check: (tree) => [...inZod(tree), ...inPython(tree)],
};

/** The MCP SDK publishes a parameter with no annotation as a string. */
function inPython(tree: ToolTree): Report[] {
  const [parameters = []] = fieldsIn(
    tree,
    ({ type, role }) => type.kind === "any" && !type.validator && !role,
  );
  return parameters.map(({ field, node }) => ({
    at: field.annotation ?? field.name,
    message: get(node.value, "type")
      ? `${subjectOf(node)} has no annotation, so it is published as a string, and any value gets through.`
      : messageOn(node),
    pointer: nodePointer(node),
    explains: mistypedWithin(node),
  }));
}

function messageOn(node: SchemaNode): string {
  return `${subjectOf(node)} is published with no type, so some clients send its value as a string.`;
}

function inZod(tree: ToolTree): Report[] {
  return stepsIn(tree, /^(any|unknown)$/)
    .filter(
      ({ node }) =>
        node.place === "parameter" &&
        node.uses.every(({ keyword }) => keyword?.role !== "constraint"),
    )
    .map(({ step, node }) => ({
      at: step.at,
      message: messageOn(node),
      pointer: nodePointer(node),
    }));
}
