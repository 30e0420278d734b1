import { append } from "../../model/change";
import { isAt, type Comparison, type Trace } from "../../model/handler";
import { code } from "../../model/phrasing";
import { isSettled, stringsOf } from "../../model/value";
import { acceptedWith } from "../../samples/counterexamples";
import { routesTo } from "../../schema/routes";
import { usePointer } from "../../schema/walk";
import { decideAlike, decisionsOn, workOf } from "../../validators/handling";
import { fallbackOf, traceOf, UNLISTED } from "../../validators/questions";
import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

const tool = (values: string): string =>
  implWith(
    `"order": { "enum": [${values}] }`,
    'match args["order"].as_str() {\n    Some("newest") => newest(),\n    Some("oldest") => oldest(),\n    _ => bail!("no such order"),\n}',
  );

export const unlistedArm: ToolRule = {
  name: "unlisted-arm",
  category: "handler",
  severity: "warning",
  summary: "The handler has an arm for a value that the `enum` lacks.",
  explanation:
    "The model is never told of it. Another word for a listed value, in the same arm, is not reported.",
  examples: [{ form: "rust", bad: tool('"newest"'), good: tool('"newest", "oldest"') }],
  check: (tree) =>
    tree.uses.flatMap((use) => {
      const {
        node,
        entry: { name, key, value: members },
      } = use;
      const [route] = name === "enum" ? routesTo(node, tree) : [];
      if (!route || route.isAlternative || members.kind !== "array" || !isSettled(members))
        return [];
      const { handler } = tree.tool;
      const { path } = route;
      const listed = stringsOf(members);
      const words = (handler?.comparisons ?? []).filter(
        (each) => isAt(path)(each) && each.place === "handler",
      );
      const isListed = ({ value }: Comparison): boolean =>
        listed.some((each) => each.toLowerCase() === String(value).toLowerCase());
      if (!handler || !words.some(isListed)) return [];
      const run = (value: string | undefined): Trace => traceOf(handler, { path, value });
      const unlisted = Map.groupBy(
        words.filter((each) => !isListed(each)),
        ({ value }) => value,
      );
      return [...unlisted].flatMap(([word, [first]]) => {
        if (
          typeof word !== "string" ||
          word === "" ||
          !first ||
          fallbackOf(path, handler)?.detail === word
        )
          return [];
        const own = run(word);
        const last = decisionsOn(path, own).at(-1);
        // Another word for a listed one takes the same way, or does the same work.
        const isAlias = [...listed, UNLISTED].some(
          (each) => decideAlike(own, run(each), path) || workOf(own) === workOf(run(each)),
        );
        if (own.fails || !last || isAlias) return [];
        return {
          at: first.at,
          message: `The handler takes ${code(word)} for ${subjectOf(node)}, but the \`enum\` lacks it, so the model is never told to send it.`,
          pointer: usePointer(use),
          related: [{ at: key, message: "The values are listed here." }],
          proves: "is handled, but breaks the schema",
          example: () => acceptedWith(word, node, false, tree),
          fixes: () => [
            {
              title: `Add ${code(word)} to the \`enum\``,
              changes: [append(members, word)],
            },
          ],
        };
      });
    }),
};
