import type { Fix } from "../../model/finding";
import { sameSpan } from "../../model/span";
import { useOf } from "../../schema/walk";
import type { Objection } from "../../targets/objections";
import type { ToolTree } from "../../validators/tool-tree";
import { CLOSED, schemaWith } from "../example-text";
import { enforcedEquivalents, oneOfAsAnyOf } from "../fixes/equivalents";
import { inlineAllReferences, inlineReference } from "../fixes/inline";
import { moveToDescription, removeKeyword } from "../fixes/keywords";
import { typeListAsNullable } from "../fixes/strict";
import type { ToolRule } from "../rule";
import { unknownKeyword } from "../schema/unknown-keyword";
import { objectionsTo, toReports } from "./reports";

const REQUIRED = '"required": ["id"]';
const ID = (union: string): string =>
  schemaWith(
    `"id": { "${union}": [{ "type": "string" }, { "type": "integer" }] }`,
    REQUIRED,
    CLOSED,
  );

export const refusedKeyword: ToolRule = {
  name: "refused-keyword",
  category: "target",
  severity: "error",
  summary: "A target refuses a keyword, a format or a regex feature.",
  explanation: `The provider answers 400, and one bad tool fails the whole request. Where the refusal is only
reported, or the sources conflict, the finding is a warning and says so.`,
  examples: [
    {
      form: "schema",
      settings: { targets: ["anthropic-strict"] },
      bad: schemaWith('"days": { "type": "integer", "maximum": 21 }', CLOSED),
      good: schemaWith('"days": { "type": "integer", "description": "At most 21." }', CLOSED),
    },
    {
      form: "schema",
      settings: { targets: ["gemini"] },
      bad: schemaWith('"note": { "type": ["string", "null"] }'),
      good: schemaWith('"note": { "type": "string", "nullable": true }'),
    },
    {
      form: "schema",
      settings: { targets: ["gemini"] },
      bad: schemaWith('"id": { "$ref": "#/$defs/Id" }', '"$defs": { "Id": { "type": "string" } }'),
      good: schemaWith('"id": { "type": "string" }'),
    },
    {
      form: "schema",
      settings: { targets: ["openai-strict"] },
      bad: ID("oneOf"),
      good: ID("anyOf"),
    },
  ],
  check(tree) {
    const refusals = objectionsTo(tree).filter(
      ({ topic, claim }) => topic === "keyword" && claim.effect === "refused",
    );
    return toReports(refusals, (objection) => keywordFixes(objection, tree)).map((report) => ({
      ...report,
      explains: (other) => other.rule === unknownKeyword.name && sameSpan(other.at, report.at),
    }));
  },
};

export function keywordFixes({ use }: Objection, tree: ToolTree): Fix[] {
  if (!use) return [];
  const reference = useOf(use.node, "$ref");
  const isAboutReferences = use === reference || use.keyword?.role === "definitions";
  return [
    ...oneOfAsAnyOf(use),
    ...(use.node.place === "root" ? [] : enforcedEquivalents(use)),
    ...typeListAsNullable(use),
    ...(isAboutReferences ? inlineAllReferences(tree) : []),
    ...(reference ? inlineReference(reference, tree) : []),
    ...moveToDescription(use),
    ...(isAboutReferences || use.entry.name === "type" ? [] : [removeKeyword(use)]),
  ];
}
