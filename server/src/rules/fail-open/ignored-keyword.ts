import type { Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { get } from "../../model/value";
import { slippingArguments } from "../../samples/counterexamples";
import { namesOnlyType } from "../../schema/idle";
import { oncePerTree, usePointer, type KeywordUse } from "../../schema/walk";
import { fateOf } from "../../validators/fate";
import { isWorthAsking } from "../../validators/handler";
import { breachOf } from "../../validators/limit-words";
import type { ToolTree } from "../../validators/tool-tree";
import { defersToHandler, type Gap } from "../../validators/validator";
import { implWith, pythonWith, schemaWith } from "../example-text";
import { enforcedEquivalents } from "../fixes/equivalents";
import { inlineReference } from "../fixes/inline";
import { addProperties, moveToDescription } from "../fixes/keywords";
import { enforcedByPydantic } from "../fixes/python";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

const withDays = (code: string): string =>
  implWith(
    '"days": { "type": "integer", "maximum": 7 }',
    `let days = args["days"].as_i64().unwrap_or(1);\n${code}for day in 0..days {\n    forecast(day);\n}`,
  );

export const ignoredKeyword: ToolRule = {
  name: "ignored-keyword",
  category: "fail-open",
  severity: "warning",
  summary: "Nothing enforces a keyword.",
  explanation: `The model is told of a constraint, and a call that breaks it still runs. Check the value in the
handler, or move the constraint into the description.

Under serde, and where no validator runs, Slotlint runs a call that breaks the keyword through the handler. This
is reported where the value is seen to do work there, or where the handler's own limit is wider than the schema's.
A value that is only passed on, and a lower bound, get \`unchecked-value\`.

pydantic copies an argument of \`Field\` that it does not know, and all of \`json_schema_extra\`, into the schema, and checks none of it.

The slot validator checks the root's \`required\` and \`"additionalProperties": false\`, and the
\`type\` and \`enum\` of the root's own properties. Every other constraint is reported, and some can be
rewritten in those terms. A bound that the handler checks drops to a hint.`,
  examples: [
    {
      form: "rust",
      bad: withDays(""),
      good: withDays('if days > 7 {\n    bail!("days must be at most 7");\n}\n'),
    },
    {
      form: "python",
      bad: pythonWith("limit: int = Field(10, maximum=100)"),
      good: pythonWith("limit: int = Field(10, le=100)"),
    },
    {
      form: "python",
      bad: pythonWith('unit: str = Field("km", enum=["km", "mi"])'),
      good: pythonWith('unit: str = Field("km", pattern="^(km|mi)$")'),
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
  check: (tree) => gapsIn(tree, (use) => !isPlainItems(use), isHarmful),
};

/** Under the slot validator every gap counts. */
export function isHarmful({ handling, looser }: Gap, { entry }: KeywordUse): boolean {
  return (
    !handling ||
    looser !== undefined ||
    (handling.outcome === "uses" && !/^(min|exclusiveMin)/.test(entry.name))
  );
}

export function isPlainItems({ entry, children: [items] }: KeywordUse): boolean {
  return (
    entry.name === "items" &&
    items?.key === undefined &&
    !!items &&
    namesOnlyType(items) !== undefined
  );
}

/** The keywords that certainly fail open. The handler is only asked about those that can get a finding. */
export const gapsOf = oncePerTree((tree: ToolTree): (readonly [KeywordUse, Gap])[] => {
  const defers = defersToHandler(tree);
  return tree.uses.flatMap((use) => {
    const isAsked =
      use.keyword?.role === "constraint" && (!defers || isWorthAsking(use.entry.name, tree));
    const gap = isAsked ? fateOf(use, tree).gap : undefined;
    return gap ? [[use, gap] as const] : [];
  });
});

export function gapsIn(
  tree: ToolTree,
  isWanted: (use: KeywordUse) => boolean,
  counts: (gap: Gap, use: KeywordUse) => boolean = () => true,
): Report[] {
  return gapsOf(tree).flatMap(([use, gap]) =>
    isWanted(use) && counts(gap, use) ? gapAt(use, gap, tree) : [],
  );
}

function gapAt(
  use: KeywordUse,
  { words, check, handling, looser, hasEquivalents, needsProperties }: Gap,
  tree: ToolTree,
): Report {
  const { node, owner, entry } = use;
  const breach = isPlainItems(use) ? "with items of any type" : breachOf(entry);
  const slips = `: ${subjectOf(node)} ${handling ? "gets through" : "can reach the handler"} ${breach}`;
  const wider = looser ? `, since the handler's own limit is ${looser.value}` : "";
  const outcome = check ? ", but the handler checks this limit itself" : slips + wider;
  const usage = handling?.outcome === "forwards" ? "passes the value on" : "uses the value";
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
      (looser && [{ at: looser.at, message: "The handler's limit is here." }]) ??
      (handling?.at && [{ at: handling.at, message: `The handler ${usage} here.` }]),
    example: () => slippingArguments(use, tree),
    fixes: () => [
      ...enforcedByPydantic(use, tree),
      ...(needsProperties && !get(owner, "required")
        ? addProperties(owner).map((fix) => ({ ...fix, safe: false }))
        : []),
      ...(hasEquivalents && node.place === "parameter" ? enforcedEquivalents(use) : []),
      ...inlineReference(use, tree),
      ...(check ? [] : moveToDescription(use)),
    ],
  };
}
