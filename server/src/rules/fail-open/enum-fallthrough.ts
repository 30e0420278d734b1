import { slippingArguments } from "../../samples/counterexamples";
import { routesTo } from "../../schema/routes";
import { usePointer } from "../../schema/walk";
import { fateOf } from "../../validators/fate";
import { isAbout } from "../../validators/handler";
import { defersToHandler } from "../../validators/validator";
import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

const tool = (otherwise: string): string =>
  implWith(
    '"order": { "enum": ["newest", "oldest"] }',
    `match args["order"].as_str() {\n    Some("oldest") => oldest(),\n${otherwise}\n}`,
  );

export const enumFallthrough: ToolRule = {
  name: "enum-fallthrough",
  category: "fail-open",
  severity: "warning",
  summary: "A value outside an `enum` lands in a default arm that does the tool's work.",
  explanation: `Nothing enforces the \`enum\`, so a mistyped value is taken for another, and the model is told that all
went well. Let the default arm refuse it.`,
  examples: [
    {
      form: "rust",
      bad: tool("    _ => newest(),"),
      good: tool(
        '    Some("newest") | None => newest(),\n    Some(other) => bail!("no such order"),',
      ),
    },
  ],
  check: (tree) =>
    tree.uses.flatMap((use) => {
      const { node, entry } = use;
      const [route] = entry.name === "enum" && defersToHandler(tree) ? routesTo(node, tree) : [];
      const at = route && tree.tool.handler?.switches.find(isAbout(route.path))?.workingDefault;
      if (!at || fateOf(use, tree).kind !== "ignored") return [];
      return {
        at,
        message: `Nothing enforces the \`enum\` of ${subjectOf(node)}, so any other value runs this arm.`,
        pointer: usePointer(use),
        keyword: "enum",
        related: [{ at: entry.key, message: "The values are listed here." }],
        example: () => slippingArguments(use, tree),
      };
    }),
};
