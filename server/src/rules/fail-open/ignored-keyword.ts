import type { Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { get } from "../../model/value";
import { slippingArguments } from "../../samples/counterexamples";
import { failsOpen, fateOf, type Fate, type Reason } from "../../schema/fate";
import { namesOnlyType } from "../../schema/idle";
import { breachOf } from "../../schema/limit-words";
import type { Outline } from "../../schema/outline";
import { usePointer, type Use } from "../../schema/walk";
import { schemaWith } from "../example-text";
import { enforcedEquivalents } from "../fixes/equivalents";
import { inlineReference } from "../fixes/inline";
import { addProperties, moveToDescription } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { handlerCheckOf } from "./handler-checks";

export const ignoredKeyword: ToolRule = {
  name: "ignored-keyword",
  category: "fail-open",
  severity: "warning",
  summary: "The slot validator does not enforce a keyword.",
  explanation: `The slot validator checks the root's \`required\` and \`"additionalProperties": false\`, and the
\`type\` and \`enum\` of the root's own properties. Whatever else the schema forbids reaches the
handler. Rewrite the keyword in those terms, or check it in the handler. Where Slotlint sees the
handler check the same bound, the finding drops to a hint.`,
  examples: [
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
  check: (outline) => gapsIn(outline, (use) => !isPlainItems(use)),
};

export function isPlainItems({ entry, children: [items] }: Use): boolean {
  return (
    entry.name === "items" &&
    items?.key === undefined &&
    !!items &&
    namesOnlyType(items) !== undefined
  );
}

export function gapsIn(outline: Outline, isWanted: (use: Use) => boolean): Report[] {
  if (outline.validator !== "slots") return [];
  return outline.uses.flatMap((use) => {
    if (use.node.place === "nested" || use.keyword?.role !== "constraint" || !isWanted(use))
      return [];
    const fate = fateOf(use, outline);
    return failsOpen(fate) ? gapAt(use, fate, outline) : [];
  });
}

function qualifier(use: Use, why: Reason | undefined): string {
  if (why === "wrong-place")
    return use.node.place === "root" ? " at the root" : " inside a property";
  if (why === "schema-valued") return " when it holds a schema";
  if (why === "no-properties") return " without `properties` beside it";
  return why === "upper-case" ? " in upper case" : "";
}

function gapAt(use: Use, fate: Fate, outline: Outline): Report {
  const { node, owner, entry } = use;
  const why = fate.kind === "ignored" ? fate.why : undefined;
  const check = handlerCheckOf(use, outline);
  const breach = isPlainItems(use) ? "with items of any type" : breachOf(entry);
  const outcome = check
    ? ", but the handler checks this limit itself"
    : `: ${subjectOf(node)} can reach the handler ${breach}`;
  return {
    at: entry.key,
    message: `${code(entry.name)} is not enforced by the slot validator${qualifier(use, why)}${outcome}.`,
    pointer: usePointer(use),
    keyword: entry.name,
    faded: true,
    atMost: check && "hint",
    related: check && [{ at: check, message: "The handler checks it here." }],
    example: () => slippingArguments(use, outline),
    fixes: () => [
      ...(why === "no-properties" && !get(owner, "required")
        ? addProperties(owner).map((fix) => ({ ...fix, safe: false }))
        : []),
      ...(node.place === "parameter" ? enforcedEquivalents(use) : []),
      ...inlineReference(use, outline),
      ...(check ? [] : moveToDescription(use)),
    ],
  };
}
