import { capitalise } from "../../model/phrasing";
import { entryOf } from "../../model/value";
import { wronglyRejected } from "../../samples/counterexamples";
import { stringMatching } from "../../schema/matching-strings";
import { ValidValues } from "../../schema/valid-values";
import { isClosed } from "../../schema/types";
import { useOf } from "../../schema/walk";
import { withQuirk } from "../../validators/validator";
import { CITY, schemaWith } from "../example-text";
import { removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { checkerOf } from "../wording";

const PATTERNS = '"patternProperties": { "^x-": {} }';

export const rejectedPatternProperties: ToolRule = {
  name: "rejected-pattern-properties",
  category: "fail-closed",
  severity: "warning",
  summary: "A closed object rejects the names that `patternProperties` allows.",
  explanation: `The slot validator does not read \`patternProperties\`. With \`"additionalProperties": false\` it rejects
every name that \`properties\` does not list.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith(CITY, PATTERNS, '"additionalProperties": false'),
      good: schemaWith(CITY, PATTERNS),
    },
  ],
  check(tree) {
    const use = useOf(tree.root, "patternProperties");
    const allowed = use?.children.find(({ value }) => value.kind !== "boolean" || value.value);
    const closing = entryOf(use?.owner, "additionalProperties");
    if (
      !use ||
      !allowed ||
      !closing ||
      !isClosed(tree.root) ||
      !withQuirk(tree, "top-level-checks")
    )
      return [];
    return [
      {
        at: use.entry.key,
        message: `${capitalise(checkerOf(tree))} does not read \`patternProperties\`, so it rejects matching names as unexpected.`,
        pointer: "/patternProperties",
        related: [{ at: closing.key, message: "The object is closed here." }],
        example: () =>
          wronglyRejected(
            stringMatching(allowed.key ?? "") ?? "",
            new ValidValues(tree).first(allowed),
            tree,
          ),
        fixes: () => [removeKeyword({ owner: use.owner, entry: closing }), removeKeyword(use)],
      },
    ];
  },
};
