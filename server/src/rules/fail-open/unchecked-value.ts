import { implWith } from "../example-text";
import type { ToolRule } from "../rule";
import { defaultedReports } from "./defaulted-required";
import { isMistakenForOther } from "./enum-fallthrough";
import { gapsIn, isHarmful } from "./ignored-keyword";

const tool = (days: string): string =>
  implWith(
    '"days": { "type": "integer", "maximum": 7 }',
    `forecast(args["days"].as_i64().unwrap_or(1)${days})`,
  );

export const uncheckedValue: ToolRule = {
  name: "unchecked-value",
  category: "fail-open",
  severity: "hint",
  summary: "Nothing here enforces a keyword, and no harm is seen.",
  explanation: `A call that breaks the keyword gets through the handler. But the value only goes on to other code, which may refuse
it, or the keyword is a lower bound, or an unlisted word does what leaving the argument out does. Raise this rule to have
every such check written.`,
  examples: [{ form: "rust", bad: tool(""), good: tool(".min(7)") }],
  check: (tree) => [
    ...gapsIn(
      tree,
      () => true,
      (gap, use) => !isHarmful(gap, use) && !isMistakenForOther(use, gap, tree),
    ),
    ...defaultedReports(tree, false),
  ],
};
