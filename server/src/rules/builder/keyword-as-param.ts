import { code } from "../../model/phrasing";
import { isKeywordAsParam } from "../fixes/full-notation";
import type { ToolRule } from "../rule";
import { unresolvedRef } from "../schema/unresolved-ref";
import { convertToFull, findingsAbout, propertyPointer, shorthandEntries } from "./shorthand";

export const keywordAsParam: ToolRule = {
  name: "keyword-as-param",
  category: "builder",
  severity: "error",
  summary: "In shorthand, a schema keyword becomes a required parameter.",
  explanation: `Shorthand has no keywords at the root. \`$defs\`, \`$schema\` or a \`description\` in prose is taken
for one more parameter, which the model then has to send.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!({\n    "description": "Where to look",\n    "city": "string"\n}))`,
      good: `.schema(json!({ "city": { "type": "string", "description": "Where to look" } }))`,
    },
  ],
  check: ({ tool }) =>
    shorthandEntries(tool)
      .filter(isKeywordAsParam)
      .map(({ name, key }) => ({
        at: key,
        message: `In shorthand, ${code(name)} is not a keyword: it is published as a required parameter.`,
        pointer: propertyPointer(name),
        explains: (other) =>
          findingsAbout(propertyPointer(name))(other) ||
          (other.rule === unresolvedRef.name && name !== "description"),
        fixes: () => convertToFull(tool).map((fix) => ({ ...fix, safe: false })),
      })),
};
