import { compareTexts } from "../../model/collections";
import type { Report, Share } from "../../model/finding";
import { code, countOf } from "../../model/phrasing";
import { labelOf } from "../../model/tool";
import { slippingArguments, slippingWithout } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { routesTo } from "../../schema/routes";
import { parametersOf } from "../../schema/walk";
import { getsThrough, isKept, type Handling } from "../../validators/handling";
import { breachOf } from "../../validators/limit-words";
import { handlingOfAbsence } from "../../validators/questions";
import { runsNothing } from "../../validators/validator";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { gapsOf } from "./ignored-keyword";

const server = (check: string): string => `import Ajv from "ajv";

const tools = [
  {
    name: "forecast",
    inputSchema: { type: "object", properties: { days: { type: "integer", maximum: 7 } } },
  },
];

server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
  const { name, arguments: args } = params;${check}
  if (name === "forecast") return FORECASTS.slice(0, args.days);
});`;

/** A bad call that does work here weighs this much. A tool that only passes a bad value on weighs 1, and a missing one nothing. */
const ENOUGH = 2;

export const unvalidatedDispatcher: ToolRule = {
  name: "unvalidated-dispatcher",
  category: "fail-open",
  severity: "warning",
  summary: "A dispatcher hands calls to its tools without validating them.",
  explanation: `One validator before the dispatch keeps the promises of every tool, so this is said once. It counts the tools whose
handlers are seen to let a bad call through, and to refuse none that lacks a required argument. It is a warning where a bad call is seen to do
work, or where several tools pass on a value that breaks a keyword. Otherwise it is a hint.`,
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
    const isPassedOn = ({ handling }: { handling?: Handling | undefined }): boolean =>
      handling?.outcome === "forwards";
    const breach = gap
      ? `${subjectOf(gap[0].node)} ${breachOf(gap[0].entry)}`
      : `no ${subjectOf(absent?.node ?? tree.root)}`;
    const share = {
      count,
      weight: [...missed, ...gaps.map(([, each]) => each)].every(isPassedOn)
        ? Number(gaps.length > 0)
        : ENOUGH,
      instance: `${code(labelOf(tree.tool))} takes ${breach}`,
    };
    return [
      {
        at: handler.dispatcher,
        message: together([share]).message,
        share,
        together,
        example: () =>
          gap ? slippingArguments(gap[0], tree) : absent && slippingWithout(absent.node, tree),
      },
    ];
  },
};

function together(all: readonly Share[]): Pick<Report, "message" | "atMost"> {
  const total = all.reduce((sum, { count }) => sum + count, 0);
  const [first] = all.toSorted(
    (a, b) => b.weight - a.weight || compareTexts(a.instance, b.instance),
  );
  return {
    message: `Nothing validates the arguments before they are dispatched here, so calls get through that break ${countOf(total, "constraint")} of ${countOf(all.length, "tool")}: ${first?.instance ?? ""}.`,
    atMost: all.reduce((sum, { weight }) => sum + weight, 0) < ENOUGH ? "hint" : undefined,
  };
}
