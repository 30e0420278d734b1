import { code } from "../../model/phrasing";
import { keywordNamed } from "../../schema/keywords";
import { isDropped } from "../fixes/full-notation";
import { removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { convertToFull, shorthandEntries } from "./shorthand";

export const droppedEntry: ToolRule = {
  name: "dropped-entry",
  category: "builder",
  severity: "error",
  summary: "Shorthand drops an entry that is neither a string nor an object.",
  explanation: `In shorthand every key is a parameter, and its value is a type name or a schema. The builder
throws away anything else, such as \`"required": [..]\` and \`"additionalProperties": false\`. Keywords
for the root need full notation.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!({\n    "city": "string",\n    "additionalProperties": false\n}))`,
      good: `.schema(json!({
    "type": "object",
    "properties": { "city": { "type": "string" } },
    "required": ["city"],
    "additionalProperties": false
}))`,
    },
  ],
  check: ({ tool }) =>
    shorthandEntries(tool)
      .filter(isDropped)
      .map((entry) => {
        const owner = tool.chain?.written;
        const isKeyword = keywordNamed(entry.name) !== undefined;
        return {
          at: entry.key,
          message: `Shorthand drops ${code(entry.name)}, because ${isKeyword ? "only full notation has keywords at the root" : "its value is neither a type name nor a schema"}.`,
          faded: true,
          fixes: () => [
            ...(isKeyword ? convertToFull(tool) : []),
            ...(owner?.kind === "object" ? [removeKeyword({ owner, entry })] : []),
          ],
        };
      }),
};
