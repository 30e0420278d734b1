import type { Finding } from "../../model/finding";
import { code, listOf, withArticle } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { get, itemsOf } from "../../model/value";
import { hasType } from "../../runtime/validator";
import { valueJson } from "../../runtime/value-json";
import { typesOf } from "../../schema/types";
import { nodePointer, type SchemaNode, usePointer } from "../../schema/walk";
import { schemaWith } from "../example-text";
import { converted, convertValue } from "../fixes/values";
import type { ToolRule } from "../rule";

export const mistypedValue: ToolRule = {
  name: "mistyped-value",
  category: "schema",
  severity: "error",
  summary: "A `default`, `const` or `enum` value is not of the schema's type.",
  explanation: `The model is invited to send a value that \`type\` then rejects. \`"default": null\` is a common way
to say that there is no default, and is not reported.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"days": { "type": "integer", "default": "7" }'),
      good: schemaWith('"days": { "type": "integer", "default": 7 }'),
    },
    {
      form: "schema",
      bad: schemaWith('"version": { "type": "string", "enum": ["latest", 2] }'),
      good: schemaWith('"version": { "type": "string", "enum": ["latest", "2"] }'),
    },
  ],
  check: (tree) =>
    tree.uses.flatMap((use) => {
      const { name, value } = use.entry;
      const types =
        name === "default" || name === "enum" || name === "const"
          ? typesOf(use.owner, tree)
          : undefined;
      if (!types) return [];
      return (name === "enum" ? itemsOf(value) : [value]).flatMap((member, index) => {
        if (member.kind === "null" || member.kind === "unknown") return [];
        if (types.some((type) => hasType(valueJson, member, type))) return [];
        // Gemini's enums hold only strings, also for numbers.
        const isGeminiEnum = tree.geminiDialect && name === "enum";
        if (isGeminiEnum && typeof converted(member, types) === "number") return [];
        return {
          at: member,
          message: `This ${code(name)} value is ${member.kind === "number" && types.includes("integer") ? "a fraction" : withArticle(member.kind)}, which the type ${listOf(types.map(code), "or")} rejects.`,
          pointer: name === "enum" ? appendToPointer(usePointer(use), index) : usePointer(use),
          related: [
            { at: get(use.owner, "type") ?? use.owner, message: "The type is declared here." },
          ],
          fixes: () => convertValue(member, types),
        };
      });
    }),
};

/** Picks out this rule's findings at or below a node. */
export function mistypedWithin(node: SchemaNode): (other: Finding) => boolean {
  return ({ rule, pointer }) =>
    rule === mistypedValue.name && pointer?.startsWith(nodePointer(node)) === true;
}
