import type { Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { get } from "../../model/value";
import { slippingArguments } from "../../samples/counterexamples";
import { namesOnlyType } from "../../schema/idle";
import { usePointer, type KeywordUse } from "../../schema/walk";
import { fateOf } from "../../validators/fate";
import { breachOf } from "../../validators/limit-words";
import type { ToolTree } from "../../validators/tool-tree";
import type { Gap } from "../../validators/validator";
import { implWith, schemaWith } from "../example-text";
import { enforcedEquivalents } from "../fixes/equivalents";
import { inlineReference } from "../fixes/inline";
import { addProperties, moveToDescription } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

const withDays = (code: string): string =>
  implWith(
    '"days": { "type": "integer", "maximum": 7 }',
    `let days = args["days"].as_i64().unwrap_or(1);\n${code}`,
  );

export const ignoredKeyword: ToolRule = {
  name: "ignored-keyword",
  category: "fail-open",
  severity: "warning",
  summary: "Nothing enforces a keyword.",
  explanation: `The model is told of a constraint, and a call that breaks it still runs. Check the value in the
handler, or move the constraint into the description.

Under serde, and where no validator runs, this is a bound, a pattern or an \`enum\` on a value that
the handler uses and never checks. The finding goes once the handler checks it.

The slot validator checks the root's \`required\` and \`"additionalProperties": false\`, and the
\`type\` and \`enum\` of the root's own properties. Every other constraint is reported, and some can be
rewritten in those terms. A bound that the handler checks drops to a hint.`,
  examples: [
    {
      form: "rust",
      bad: withDays("forecast(days)"),
      good: withDays('if days > 7 {\n    bail!("days must be at most 7");\n}\nforecast(days)'),
    },
    {
      form: "schema",
      bad: schemaWith('"limit": { "type": "integer", "maximum": 100 }'),
      good: schemaWith('"limit": { "type": "integer", "description": "At most 100." }'),
    },
    {
      form: "schema",
      bad: schemaWith('"unit": { "oneOf": [{ "const": "km" }, { "const": "mi" }] }'),
      good: schemaWith('"unit": { "enum": ["km", "mi"] }'),
    },
    {
      form: "schema",
      bad: schemaWith('"id": { "anyOf": [{ "type": "string" }, { "type": "integer" }] }'),
      good: schemaWith('"id": { "type": ["string", "integer"] }'),
    },
    {
      form: "schema",
      bad: schemaWith('"id": { "$ref": "#/$defs/Id" }', '"$defs": { "Id": { "type": "string" } }'),
      good: schemaWith('"id": { "type": "string" }'),
    },
  ],
  check: (tree) => gapsIn(tree, (use) => !isPlainItems(use)),
};

export function isPlainItems({ entry, children: [items] }: KeywordUse): boolean {
  return (
    entry.name === "items" &&
    items?.key === undefined &&
    !!items &&
    namesOnlyType(items) !== undefined
  );
}

export function gapsIn(tree: ToolTree, isWanted: (use: KeywordUse) => boolean): Report[] {
  return tree.uses.flatMap((use) => {
    const gap =
      use.keyword?.role === "constraint" && isWanted(use) ? fateOf(use, tree).gap : undefined;
    return gap ? gapAt(use, gap, tree) : [];
  });
}

function gapAt(
  use: KeywordUse,
  { words, check, read, hasEquivalents, needsProperties }: Gap,
  tree: ToolTree,
): Report {
  const { node, owner, entry } = use;
  const breach = isPlainItems(use) ? "with items of any type" : breachOf(entry);
  const outcome = check
    ? ", but the handler checks this limit itself"
    : `: ${subjectOf(node)} ${read ? "gets through" : "can reach the handler"} ${breach}`;
  return {
    at: entry.key,
    message: `${code(entry.name)} is ${words}${outcome}.`,
    pointer: usePointer(use),
    keyword: entry.name,
    // One attribute or call can publish several keywords.
    facet: entry.key.syntax ? undefined : entry.name,
    faded: true,
    atMost: check && "hint",
    related:
      (check && [{ at: check, message: "The handler checks it here." }]) ??
      (read && [{ at: read, message: "The handler takes the value here." }]),
    example: () => slippingArguments(use, tree),
    fixes: () => [
      ...(needsProperties && !get(owner, "required")
        ? addProperties(owner).map((fix) => ({ ...fix, safe: false }))
        : []),
      ...(hasEquivalents && node.place === "parameter" ? enforcedEquivalents(use) : []),
      ...inlineReference(use, tree),
      ...(check ? [] : moveToDescription(use)),
    ],
  };
}
