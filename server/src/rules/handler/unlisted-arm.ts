import { append } from "../../model/change";
import { code } from "../../model/phrasing";
import { isSettled, stringOf, stringsOf, type StringValue } from "../../model/value";
import { acceptedWith } from "../../samples/counterexamples";
import { routesTo } from "../../schema/routes";
import { usePointer } from "../../schema/walk";
import { isAbout } from "../../validators/handler";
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
      const listed = stringsOf(members).map((each) => each.toLowerCase());
      const isListed = ({ value }: StringValue): boolean => listed.includes(value.toLowerCase());
      const switches =
        tree.tool.handler?.switches
          .filter(({ isShared }) => !isShared)
          .filter(isAbout(route.path)) ?? [];
      const aliases = switches.flatMap(({ arms }) =>
        arms
          .filter(({ words }) => words.some(isListed))
          .flatMap(({ words }) => words.map(({ value }) => value)),
      );
      // The handler's own stand-in for an absent value is none for the model to send.
      const fallbacks = (tree.tool.handler?.reads ?? [])
        .filter(isAbout(route.path))
        .map(({ fallback }) => stringOf(fallback?.value));
      const own = switches.filter(({ arms }) => arms.some(({ words }) => words.some(isListed)));
      return own
        .flatMap(({ arms }) => arms)
        .flatMap(({ words: [word], rejects }) => {
          if (
            !word ||
            word.value === "" ||
            rejects ||
            [...aliases, ...fallbacks].includes(word.value)
          )
            return [];
          return {
            at: word.via ?? word,
            message: `The handler takes ${code(word.value)} for ${subjectOf(node)}, but the \`enum\` lacks it, so the model is never told to send it.`,
            pointer: usePointer(use),
            related: [{ at: key, message: "The values are listed here." }],
            proves: "is handled, but breaks the schema",
            example: () => acceptedWith(word.value, node, false, tree),
            fixes: () => [
              {
                title: `Add ${code(word.value)} to the \`enum\``,
                changes: [append(members, word.value)],
              },
            ],
          };
        });
    }),
};
