import { replace } from "../../model/change";
import { only } from "../../model/collections";
import type { Report } from "../../model/finding";
import { isAt, type Handler, type Step } from "../../model/handler";
import { code } from "../../model/phrasing";
import { contains, locate, sameSpan } from "../../model/span";
import { labelOf, type Tool } from "../../model/tool";
import { entryOf, get, stringOf, type StringValue } from "../../model/value";
import { isClosed } from "../../schema/types";
import { oncePerTool } from "../../validators/context";
import { traceOf } from "../../validators/questions";
import { withQuirk } from "../../validators/validator";
import { chainWith } from "../example-text";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { didYouMean } from "../wording";
import { undeclaredReads, unreadParameters } from "./parameters";
import { unreadParam } from "./unread-param";

export const undeclaredRead: ToolRule = {
  name: "undeclared-read",
  category: "handler",
  severity: "warning",
  summary: "The handler reads an argument that the schema does not declare.",
  explanation: `The model does not know the name, so it never sends it. A fallback to an older name is not reported, nor a name
that the project's own code puts in, one that the same code reads for another tool of the file, or one that starts with \`_\`, which
frameworks use for what they add themselves. A helper may serve other code too, so a name that only a helper reads is reported where it
looks like a slip for a declared one. A name that the handler has a value of its own for may be a hidden setting, and is a hint unless
another tool of the file declares it.`,
  examples: [
    {
      form: "rust",
      bad: chainWith('"query": "string"', 'find(args["qeury"].as_str())'),
      good: chainWith('"query": "string"', 'find(args["query"].as_str())'),
    },
  ],
  check(tree) {
    const reads = undeclaredReads(tree);
    if (reads.length === 0) return [];
    const { handler } = tree.tool;
    const unread = unreadParameters(tree);
    const closer = isClosed(tree.root) ? withQuirk(tree, "top-level-checks") : undefined;
    const outcome = closer
      ? `${closer.title} rejects any call that has it`
      : "the model is never told to send it";
    return [...Map.groupBy(reads, ({ read }) => read.name.value)].flatMap(
      ([key, [first, ...later]]) => {
        const all = first ? [first, ...later].map(({ read }) => read) : [];
        if (!first || !handler || key.startsWith("_") || all.some(({ isMeant }) => isMeant))
          return [];
        if (holdsToolName(key, tree.tool)) return [];
        const isOwnCode = all.some(({ place }) => place === "handler");
        if (!(isOwnCode || (first.intended !== undefined && first.read.place === "helper")))
          return [];
        const absence = absenceOf(key, handler);
        if (absence === "unused") return [];
        const {
          read: { name },
          intended,
        } = first;
        const names = [intended ?? only(unread)?.key ?? []].flat();
        const isOwn = contains(locate(tree.tool.declaration), locate(name));
        const owner = isOwn ? "" : ` of ${code(labelOf(tree.tool))}`;
        const places = all
          .map((read) => read.name)
          .filter(
            (each, index, list) => list.findIndex((other) => sameSpan(other, each)) === index,
          );
        const isAside = absence === "skipped" && !isInEntrance(name, handler);
        const isSetting = first.read.hasStandIn === true && !tree.tool.chain;
        const isShared = (siblings: readonly Tool[]): boolean =>
          declaredReadsOf(siblings, tree.context).has(placeOf(name));
        const report: Report = {
          at: name,
          atMost: isAside && intended === undefined ? "hint" : undefined,
          message: `${code(key)} is not a declared parameter${owner}, so ${outcome}.${didYouMean(names)}`,
          related:
            places.length > 1
              ? places.slice(1).map((at) => ({ at, message: "It is read here too." }))
              : undefined,
          explains: (other) => other.rule === unreadParam.name && other.facet === intended,
          unless: isShared,
          fixes: () =>
            names.map((word) => ({
              ...changeTo(name, word),
              changes: places.map((each) => replace(each, word)),
            })),
        };
        if (!isSetting || names.length > 0) return report;
        const isForgotten = (siblings: readonly Tool[]): boolean =>
          siblings.some(({ schema }) => entryOf(get(schema, "properties"), key));
        return [
          { ...report, unless: (siblings) => isShared(siblings) || !isForgotten(siblings) },
          {
            ...report,
            atMost: "hint",
            unless: (siblings) => isShared(siblings) || isForgotten(siblings),
          },
        ] satisfies Report[];
      },
    );
  },
};

/** What comes of an argument that no call has: nothing at all, or code that is skipped, or work that is done without it. */
function absenceOf(key: string, handler: Handler): "unused" | "skipped" | "missed" {
  const isOwn = ({ marks }: Step): boolean => marks.some(({ path }) => path[0] === key);
  if (handler.used?.some(({ path }) => path[0] === key) === false) return "unused";
  const { steps, fails } = traceOf(handler, { path: [key], value: undefined });
  // To look for a retired name, and refuse it, is no use of it.
  if (!fails && traceOf(handler, { path: [key], value: "x" }).fails) return "unused";
  return fails || steps.some((step) => isOwn(step) && step.kind !== "decides")
    ? "missed"
    : "skipped";
}

/** Code that picks its way by comparing a key with the tool's name has put that name there. */
function holdsToolName(key: string, { name, handler }: Tool): boolean {
  const comparisons = handler?.comparisons.filter(isAt([key])) ?? [];
  return comparisons.some(({ value }) => value === stringOf(name));
}

function isInEntrance({ unit }: StringValue, { at }: Handler): boolean {
  return unit === at.unit;
}

function placeOf(name: StringValue): string {
  return JSON.stringify(locate(name));
}

/** Where code reads a name for a tool that does declare it. */
const declaredReadsOf = oncePerTool(
  (tools: readonly Tool[]) =>
    new Set(
      tools.flatMap(({ schema, handler }) =>
        (handler?.reads ?? [])
          .filter(({ name }) => entryOf(get(schema, "properties"), name.value))
          .map(({ name }) => placeOf(name)),
      ),
    ),
);
