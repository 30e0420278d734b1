import type { Finding } from "../../model/finding";
import { countOf } from "../../model/phrasing";
import { slippingArguments, slippingWithout } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { routesTo } from "../../schema/routes";
import { parametersOf } from "../../schema/walk";
import { getsThrough, isKept } from "../../validators/handling";
import { handlingOfAbsence } from "../../validators/questions";
import { runsNothing } from "../../validators/validator";
import type { ToolRule } from "../rule";
import { gapsOf } from "./ignored-keyword";

const server = (check: string): string => `import Ajv from "ajv";

const tools = [
  {
    name: "forecast",
    inputSchema: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
  },
];

server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
  const { name, arguments: args } = params;${check}
  if (name === "forecast") return forecast(args.city);
});`;

export const unvalidatedDispatcher: ToolRule = {
  name: "unvalidated-dispatcher",
  category: "fail-open",
  severity: "warning",
  summary: "A dispatcher hands calls to its tools without validating them.",
  explanation: `One validator before the dispatch keeps the promises of every tool, so this is said once. It counts the tools whose
handlers are seen to let a bad call through, and to refuse none that lacks a required argument.`,
  examples: [
    {
      form: "typescript",
      bad: server(""),
      good: server(`
  const { inputSchema } = tools.find((tool) => tool.name === name);
  if (!new Ajv().validate(inputSchema, args)) throw new Error("Invalid arguments");`),
    },
  ],
  check(tree) {
    const { handler } = tree.tool;
    if (!handler?.dispatcher || !handler.isSeenFromStart || !runsNothing(tree)) return [];
    const required = parametersOf(tree).flatMap((node) => {
      const [route] = isRequired(node) ? routesTo(node, tree) : [];
      return route ? { node, handling: handlingOfAbsence(route, handler, tree) } : [];
    });
    if (required.some(({ handling }) => isKept(handling))) return [];
    const missed = required.filter(({ handling }) => getsThrough(handling));
    const gaps = gapsOf(tree);
    const [absent, gap, count] = [missed[0], gaps[0], missed.length + gaps.length];
    if (count === 0) return [];
    return [
      {
        at: handler.dispatcher,
        message: messageFor([{ count }]),
        count,
        together: messageFor,
        example: () =>
          absent ? slippingWithout(absent.node, tree) : gap && slippingArguments(gap[0], tree),
      },
    ];
  },
};

function messageFor(all: readonly Pick<Finding, "count">[]): string {
  const total = all.reduce((sum, { count = 0 }) => sum + count, 0);
  return `Nothing validates the arguments before they are dispatched here, so calls get through that break ${countOf(total, "constraint")} of ${countOf(all.length, "tool")}.`;
}
