import { code } from "../../model/phrasing";
import { entryOf, itemsOf } from "../../model/value";
import type { ToolRule } from "../rule";
import { convertToFull, propertyPointer, shorthandEntries } from "./shorthand";

const USER = `{
        "type": "object",
        "properties": { "id": { "type": "string" } },
        "required": ["id"]
    }`;

export const deletedRequired: ToolRule = {
  name: "deleted-required",
  category: "builder",
  severity: "error",
  summary: "Extended notation deletes a nested object's `required` list.",
  explanation: `The builder reads a property's \`required\` as a flag, and removes it whatever it holds. The model
is never told which of the nested fields it has to send.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!({\n    "user": ${USER}\n}))`,
      good: `.schema(json!({\n    "type": "object",\n    "properties": { "user": ${USER} }\n}))`,
    },
  ],
  check: ({ tool }) =>
    shorthandEntries(tool).flatMap(({ name, value }) => {
      const required = entryOf(value, "required");
      if (!required || itemsOf(required.value).length === 0) return [];
      return {
        at: required.key,
        message: `The builder deletes this list: ${code(name)} is published with no required fields.`,
        pointer: propertyPointer(name),
        faded: true,
        fixes: () => convertToFull(tool),
      };
    }),
};
