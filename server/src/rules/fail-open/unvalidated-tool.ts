import { countOf } from "../../model/phrasing";
import { slippingPastSkipped } from "../../samples/counterexamples";
import { toolCoverage } from "../../validators/coverage";
import { runsNothing } from "../../validators/validator";
import { CITY, schemaWith } from "../example-text";
import type { ToolRule } from "../rule";

export const unvalidatedTool: ToolRule = {
  name: "unvalidated-tool",
  category: "fail-open",
  severity: "warning",
  summary: "No validator runs, and Slotlint cannot find the tool's handler.",
  explanation: `With \`"validator": "none"\`, only the handler can keep the schema's promises. Slotlint cannot find it, and
so says this once for the tool.`,
  examples: [
    {
      form: "schema",
      settings: { validator: "none" },
      bad: schemaWith(CITY),
      good: schemaWith('"city": {}'),
    },
  ],
  check(tree) {
    const { tool, context } = tree;
    if (context.settings.validator !== "none" || tool.handler || !runsNothing(tree)) return [];
    const { unknown, ignored } = toolCoverage(tree);
    const open = [...unknown, ...ignored].filter((name) => !context.settings.allow.includes(name));
    if (open.length === 0) return [];
    return [
      {
        at: tool.name,
        message: `No validator runs and no handler is in sight, so nothing is seen to enforce this tool's ${countOf(open.length, "constraint")}.`,
        example: () => slippingPastSkipped(tree),
      },
    ];
  },
};
