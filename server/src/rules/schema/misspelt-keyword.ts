import { rename } from "../../model/change";
import { code } from "../../model/phrasing";
import { intendedKeyword, isSameWord } from "../../schema/spelling";
import { usePointer } from "../../schema/walk";
import { isReadAt } from "../../validators/slots";
import { CITY, schemaWith } from "../example-text";
import { spellingAt } from "../fixes/python";
import type { ToolRule } from "../rule";

export const misspeltKeyword: ToolRule = {
  name: "misspelt-keyword",
  category: "schema",
  severity: "error",
  summary: "A key is a slip for a keyword.",
  explanation: `JSON Schema ignores keys that it does not know, so a misspelt keyword is not an error to any
validator. It just stops meaning anything.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith(CITY, '"requried": ["city"]'),
      good: schemaWith(CITY, '"required": ["city"]'),
    },
    {
      form: "schema",
      bad: schemaWith(CITY, '"additional_properties": false'),
      good: schemaWith(CITY, '"additionalProperties": false'),
    },
  ],
  check: ({ uses }) =>
    uses.flatMap((use) => {
      const { owner, entry } = use;
      const intended = use.keyword ? undefined : intendedKeyword(entry, owner);
      if (intended === undefined) return [];
      const loss = isReadAt(intended, use.node.place) ? "its check is lost" : "it means nothing";
      const spelling = code(spellingAt(entry, intended));
      return {
        at: entry.key,
        message: `${code(entry.name)} is not a keyword, so ${loss}. Use ${spelling}.`,
        pointer: usePointer(use),
        fixes: () => [
          {
            title: `Change to ${spelling}`,
            changes: [rename(owner, entry, intended)],
            safe: isSameWord(entry.name, intended),
          },
        ],
      };
    }),
};
