import { code } from "../../model/phrasing";
import { itemsOf, stringOf } from "../../model/value";
import { acceptedWith } from "../../samples/counterexamples";
import { routesTo } from "../../schema/routes";
import { usePointer } from "../../schema/walk";
import { isAt, ITEMS } from "../../model/handler";
import { decisionsOn } from "../../validators/handling";
import { traceOf } from "../../validators/questions";
import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

const tool = (values: string): string =>
  implWith(
    `"order": { "enum": [${values}] }`,
    'match args["order"].as_str() {\n    Some("newest") => newest(),\n    Some("oldest") => oldest(),\n    _ => bail!("no such order"),\n}',
  );

/** Each word is a run of the handler. */
const MOST_WORDS = 40;

export const unhandledValue: ToolRule = {
  name: "unhandled-value",
  category: "handler",
  severity: "warning",
  summary: "The handler refuses every call with a value that the `enum` lists.",
  explanation: "The model is invited to send it, and gets an error whatever else it sends.",
  examples: [
    { form: "rust", bad: tool('"newest", "oldest", "best"'), good: tool('"newest", "oldest"') },
  ],
  check: (tree) =>
    tree.uses.flatMap((use) => {
      const { handler } = tree.tool;
      const [route] = use.entry.name === "enum" && handler ? routesTo(use.node, tree) : [];
      if (!handler || !route || route.isAlternative || !handler.comparisons.some(isAt(route.path)))
        return [];
      const { path } = route;
      // One item by itself says nothing of a list that has others too.
      if (path.includes(ITEMS)) return [];
      const runs = itemsOf(use.entry.value)
        .slice(0, MOST_WORDS)
        .flatMap((item) => {
          const word = stringOf(item);
          return word === undefined
            ? []
            : { item, word, trace: traceOf(handler, { path, value: word }) };
        });
      if (runs.every(({ trace }) => trace.fails)) return [];
      return runs.flatMap(({ item, word, trace }) => {
        const check = decisionsOn(path, trace).at(-1);
        if (!trace.fails || trace.isCut || !check) return [];
        return {
          at: item.via ?? item,
          message: `The \`enum\` of ${subjectOf(use.node)} lists ${code(word)}, but the handler refuses every call with it.`,
          pointer: usePointer(use),
          facet: word,
          related: [{ at: check.at, message: "The handler decides so here." }],
          proves: "is valid, and the handler refuses it",
          example: () => acceptedWith(word, use.node, true, tree),
        };
      });
    }),
};
