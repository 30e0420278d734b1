import { schemaWith } from "../example-text";
import type { ToolRule } from "../rule";
import { gapsIn, isPlainItems } from "./ignored-keyword";

export const uncheckedItems: ToolRule = {
  name: "unchecked-items",
  category: "fail-open",
  severity: "information",
  summary: "The slot validator does not check the type of an array's items.",
  explanation: `Providers demand \`items\`, so keep it. But the handler has to expect items of any type. To accept
this for the whole project, add \`items\` to \`allow\`.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"tags": { "type": "array", "items": { "type": "string" } }'),
      good: schemaWith('"tags": { "type": "string", "description": "Separated by commas." }'),
    },
  ],
  check: (tree) => gapsIn(tree, isPlainItems),
};
