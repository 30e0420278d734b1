import { booleanOf, entriesOf, get, isSettled } from "../../model/value";
import { nodePointer } from "../../schema/walk";
import { frameworkWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { stepsIn } from "./steps";

const withLabels = (labels: string): string =>
  frameworkWith(
    '{ FastMCP } from "fastmcp"',
    "new FastMCP(about).addTool",
    `z.object({ labels: ${labels} })`,
  );

export const closedRecord: ToolRule = {
  name: "closed-record",
  category: "derive",
  severity: "warning",
  summary: "The framework closes an object whose keys were meant to be free.",
  explanation: `From 4.3.2 to at least 4.20, fastmcp sets \`additionalProperties\` to \`false\` on the root and on each object below it. A record then admits only \`{}\`
to a model or a client that follows the schema. Take a list of key and value pairs instead, or move to 4.36.7 or later.`,
  examples: [
    {
      form: "typescript",
      dependencies: { fastmcp: "4.20.16" },
      bad: withLabels("z.record(z.string(), z.string())"),
      good: withLabels("z.array(z.object({ key: z.string(), value: z.string() }))"),
    },
  ],
  check: (tree) =>
    stepsIn(tree, /^(record|looseObject|loose|passthrough|catchall)$/)
      .filter(
        ({ node: { value, place } }) =>
          place !== "root" &&
          booleanOf(get(value, "additionalProperties")) === false &&
          isSettled(get(value, "properties")) &&
          entriesOf(get(value, "properties")).length === 0,
      )
      .map(({ step, node }) => ({
        at: step.at,
        message: `${subjectOf(node)} is published by ${tree.tool.framework?.title ?? "the framework"} as a closed object with no properties, so the schema admits only \`{}\`.`,
        pointer: nodePointer(node),
      })),
};
