import { groupBy, remember } from "../../model/collections";
import type { Tool } from "../../model/tool";
import { MEASURES, type MeasureName, type Part } from "../../targets/measures";
import { applies, limitObjection } from "../../targets/objections";
import { targetsOf } from "../../targets/registry";
import { toolTreeOf, type CheckContext } from "../../validators/tool-tree";
import { schemaWith } from "../example-text";
import type { ToolRule } from "../rule";
import { certainAmong, objectionsTo, toReports } from "./reports";

const list = (most: number): string =>
  `{ "type": "array", "items": { "type": "string" }, "maxItems": ${most} }`;
const schema = (most: number): string =>
  schemaWith(`"found": ${list(most)},\n    "lost": ${list(most)}`);

export const exceededLimit: ToolRule = {
  name: "exceeded-limit",
  category: "target",
  severity: "error",
  summary: "A tool, or a list of tools, is over a target's limit.",
  explanation: `Some limits are on one tool, such as its depth. Others are on a whole request, such as Anthropic's
20 strict tools, 24 optional parameters and 16 unions. For those, the tools in one array count
together. The finding stands where the limit is first passed.`,
  examples: [
    {
      form: "schema",
      settings: { targets: ["gemini-json-schema"] },
      bad: schema(600),
      good: schema(100),
    },
  ],
  check: (tree) => toReports(objectionsTo(tree).filter(({ topic }) => topic in MEASURES)),
  checkList(tools, context) {
    const sent = tools.flatMap((tool) =>
      targetsOf(tool, context.settings).map((target) => ({ tool, target })),
    );
    const objections = [...groupBy(sent, ({ target }) => target)].flatMap(([target, group]) =>
      target.limits.flatMap((limit) => {
        if (MEASURES[limit.measure].over !== "list") return [];
        const counted = group.filter(
          ({ tool }) => !tool.hasProblem && applies(limit, tool, target),
        );
        return (
          limitObjection(
            counted.flatMap(({ tool }) => partsOf(tool, limit.measure, context)),
            limit,
            target,
          ) ?? []
        );
      }),
    );
    return [...groupBy(objections, ({ part }) => part.tool)].flatMap(([tool, group]) =>
      toReports(certainAmong(group, tool, context.settings)).map((report) => ({ ...report, tool })),
    );
  },
};

/** A list is measured on every edit, so each tool's share is kept. */
const shares = new WeakMap<Tool, Map<MeasureName, (Part & { tool: Tool })[]>>();

function partsOf(
  tool: Tool,
  measure: MeasureName,
  context: CheckContext,
): (Part & { tool: Tool })[] {
  const byMeasure = remember(shares, tool, () => new Map());
  return remember(byMeasure, measure, () =>
    MEASURES[measure].parts(toolTreeOf(tool, context)).map((part) => ({ ...part, tool })),
  );
}
