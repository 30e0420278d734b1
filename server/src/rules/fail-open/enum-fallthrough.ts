import { textOf, type Span } from "../../model/span";
import { slippingArguments } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { routesTo } from "../../schema/routes";
import { usePointer, type KeywordUse } from "../../schema/walk";
import { decisionsOn, workOf } from "../../validators/handling";
import { traceOf, UNLISTED } from "../../validators/questions";
import type { ToolTree } from "../../validators/tool-tree";
import type { Gap } from "../../validators/validator";
import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { gapsOf } from "./ignored-keyword";

const tool = (otherwise: string): string =>
  implWith(
    '"order": { "enum": ["newest", "oldest"] }',
    `match args["order"].as_str() {\n    Some("oldest") => oldest(),\n${otherwise}\n}`,
    '"required": ["order"]',
  );

export const enumFallthrough: ToolRule = {
  name: "enum-fallthrough",
  category: "fail-open",
  severity: "warning",
  summary: "A value outside an `enum` lands in a default arm that does the tool's work.",
  explanation: `Nothing enforces the \`enum\`, so a mistyped value is taken for another, and the model is told that all
went well. Let the default arm refuse it. Where an unlisted value only does what leaving the argument out does, this is \`unchecked-value\`.`,
  examples: [
    {
      form: "rust",
      bad: tool("    _ => newest(),"),
      good: tool('    Some("newest") => newest(),\n    _ => bail!("no such order"),'),
    },
  ],
  check: (tree) =>
    gapsOf(tree).flatMap(([use, gap]) => {
      const at = gap.handling?.at;
      if (!at || !isMistakenForOther(use, gap, tree)) return [];
      return {
        at,
        message: `Nothing enforces the \`enum\` of ${subjectOf(use.node)}, so any other value takes this way, and the call goes on.`,
        pointer: usePointer(use),
        keyword: "enum",
        related: [{ at: use.entry.key, message: "The values are listed here." }],
        example: () => slippingArguments(use, tree),
      };
    }),
};

/** An unlisted word does a listed one's work, and that is not just what leaving the argument out does. */
export function isMistakenForOther(
  { node }: KeywordUse,
  { handling }: Gap,
  tree: ToolTree,
): boolean {
  const { handler } = tree.tool;
  const [route] = handling?.outcome === "mistakes" ? routesTo(node, tree) : [];
  if (!route || !handler) return false;
  if (isRequired(node)) return true;
  const { path } = route;
  const absent = traceOf(handler, { path, value: undefined });
  const unlisted = traceOf(handler, { path, value: UNLISTED });
  const [first, second] = [absent, unlisted].map((trace) => decisionsOn(path, trace).at(-1));
  return first?.at === second?.at
    ? first?.detail !== second?.detail && !isSameText(first?.arm, second?.arm)
    : workOf(absent) !== workOf(unlisted);
}

function isSameText(a: Span | undefined, b: Span | undefined): boolean {
  return !!a && !!b && textOf(a) === textOf(b);
}
