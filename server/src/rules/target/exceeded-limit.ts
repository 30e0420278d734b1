import { MEASURES } from "../../targets/measures";
import { applies, limitObjection } from "../../targets/objections";
import { targetsOf } from "../../targets/registry";
import { oncePerTool } from "../../validators/context";
import { toolTreeOf } from "../../validators/tool-tree";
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
    const shares = tools.flatMap((tool) => sharesOf(tool, context));
    const objections = [...Map.groupBy(shares, ({ target }) => target)].flatMap(([target, group]) =>
      target.limits.flatMap((limit) => {
        const parts = group.flatMap((share) => (share.limit === limit ? share.parts : []));
        return limitObjection(parts, limit, target) ?? [];
      }),
    );
    return [...Map.groupBy(objections, ({ part }) => part.tool)].flatMap(([tool, group]) =>
      toReports(certainAmong(group, tool, context.settings)).map((report) => ({ ...report, tool })),
    );
  },
};

/** What a tool counts towards each limit on a whole list. A list is measured again on every edit. */
const sharesOf = oncePerTool((tool, context) =>
  (tool.hasProblem ? [] : targetsOf(tool, context.settings)).flatMap((target) =>
    target.limits
      .filter((limit) => MEASURES[limit.measure].over === "list" && applies(limit, tool, target))
      .map((limit) => {
        const parts = MEASURES[limit.measure].parts(toolTreeOf(tool, context));
        return { target, limit, parts: parts.map((part) => ({ ...part, tool })) };
      }),
  ),
);
