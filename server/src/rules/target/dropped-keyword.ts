import { schemaWith } from "../example-text";
import type { ToolRule } from "../rule";
import { keywordFixes } from "./refused-keyword";
import { objectionsTo, toReports } from "./reports";

export const droppedKeyword: ToolRule = {
  name: "dropped-keyword",
  category: "target",
  severity: "warning",
  summary: "A target drops a keyword in silence.",
  explanation: `The request succeeds, but the keyword never reaches the model, or does not constrain it. Every target keeps a description, so state the limit there too.`,
  examples: [
    {
      form: "schema",
      settings: { targets: ["ollama"] },
      bad: schemaWith('"hours": { "type": "integer", "maximum": 4 }'),
      good: schemaWith('"hours": { "type": "integer", "description": "At most 4." }'),
    },
  ],
  check(tree) {
    const losses = objectionsTo(tree).filter(
      ({ topic, claim }) => topic === "keyword" && claim.effect !== "refused",
    );
    return toReports(losses, (objection) => keywordFixes(objection, tree));
  },
};
