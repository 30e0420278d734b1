import { get } from "../../model/value";
import { lacksItems } from "../../schema/declared";
import { nodePointer } from "../../schema/walk";
import { schemaWith } from "../example-text";
import { addItems } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

export const missingItems: ToolRule = {
  name: "missing-items",
  category: "schema",
  severity: "warning",
  summary: "An array has no `items`.",
  explanation: `This is valid JSON Schema, but OpenAI, Gemini and VS Code refuse it, and one such tool fails the
whole request. \`.param("tags", "array")\` publishes one too.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"tags": { "type": "array" }'),
      good: schemaWith('"tags": { "type": "array", "items": { "type": "string" } }'),
    },
    {
      form: "chain",
      bad: `.param("title", "string")\n.param("tags", "array")`,
      good: `.schema(json!({ "title": "string", "tags": { "type": "array", "items": { "type": "string" } } }))`,
    },
  ],
  check: (tree) =>
    tree.nodes
      .filter((node) => node.place !== "root" && lacksItems(node, tree))
      .map((node) => ({
        at: get(node.value, "type") ?? node.at,
        message: `${subjectOf(node)} is an array without \`items\`, which OpenAI, Gemini and VS Code refuse.`,
        pointer: nodePointer(node),
        fixes: () => addItems(node.value),
      })),
};
