import { rename } from "../../model/change";
import { code } from "../../model/phrasing";
import { entryOf, get, lacks } from "../../model/value";
import { intendedKeyword } from "../../schema/spelling";
import { usePointer, type KeywordUse } from "../../schema/walk";
import { schemaWith } from "../example-text";
import { removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { didYouMean } from "../wording";

/** What other schema languages call a keyword. */
const SYNONYMS = new Map(
  Object.entries({
    min: "minimum",
    max: "maximum",
    regex: "pattern",
    choices: "enum",
    options: "enum",
    desc: "description",
    props: "properties",
  }),
);

export const unknownKeyword: ToolRule = {
  name: "unknown-keyword",
  category: "schema",
  severity: "warning",
  summary: "A key is not a keyword of JSON Schema or of a provider.",
  explanation: `No validator reads it. A vendor's own key is fine if it starts with \`x-\`, or if \`allow\` lists it. Outside the slot validator, a key that stands for no keyword or parameter is a hint.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"unit": { "type": "string", "choices": ["km", "mi"] }'),
      good: schemaWith('"unit": { "type": "string", "enum": ["km", "mi"] }'),
    },
  ],
  check: ({ uses, validators }) =>
    uses.flatMap((use) => {
      const { owner, entry } = use;
      if (use.keyword || intendedKeyword(entry, owner)) return [];
      const synonyms = [SYNONYMS.get(entry.name) ?? []]
        .flat()
        .filter((name) => !entryOf(owner, name));
      const hint = looksLikeParameter(use)
        ? " A parameter belongs under `properties`."
        : didYouMean(synonyms);
      return {
        at: entry.key,
        message: `${code(entry.name)} is not a keyword, so nothing enforces it.${hint}`,
        pointer: usePointer(use),
        keyword: entry.name,
        faded: true,
        // A key that only annotates, such as `optional`, changes nothing that a model or a handler sees.
        atMost:
          hint === "" && !validators.some(({ name }) => name === "slots") ? "hint" : undefined,
        fixes: () => [
          ...synonyms.map((name) => ({
            title: `Change to ${code(name)}`,
            changes: [rename(owner, entry, name)],
          })),
          removeKeyword(use),
        ],
      };
    }),
};

function looksLikeParameter({ node, owner, entry }: KeywordUse): boolean {
  return (
    get(entry.value, "type") !== undefined || (node.place === "root" && lacks(owner, "properties"))
  );
}
