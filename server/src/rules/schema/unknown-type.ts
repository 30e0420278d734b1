import { only } from "../../model/collections";
import { code } from "../../model/phrasing";
import { itemsOf } from "../../model/value";
import { isAlias } from "../../runtime/aliases";
import { intendedType, isOtherWordForType } from "../../schema/spelling";
import { typeNamed } from "../../schema/types";
import { usePointer, type KeywordUse } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { withQuirk } from "../../validators/validator";
import { schemaWith } from "../example-text";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { subjectOf, useInstead } from "../wording";

export const unknownType: ToolRule = {
  name: "unknown-type",
  category: "schema",
  severity: "error",
  summary: "`type` names something that is not a JSON Schema type.",
  explanation: `The types are \`string\`, \`integer\`, \`number\`, \`boolean\`, \`array\`, \`object\` and \`null\`. The slot
validator lets every value pass any other name, also inside a list, and skips a whole schema whose
root has one. The builder's aliases, such as \`int\`, work only in simple notation.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"days": { "type": "int" }'),
      good: schemaWith('"days": { "type": "integer" }'),
    },
    {
      form: "schema",
      bad: schemaWith('"note": { "type": ["string", "None"] }'),
      good: schemaWith('"note": { "type": ["string", "null"] }'),
    },
  ],
  check: (tree) =>
    tree.uses.flatMap((use) => {
      const { name, value } = use.entry;
      if (name !== "type") return [];
      return [value, ...itemsOf(value)].flatMap((type) => {
        if (type.kind !== "string" || typeNamed(type.value, tree)) return [];
        const intended = intendedType(type.value);
        const what =
          tree.tool.chain && isAlias(type.value)
            ? "an alias only in simple notation"
            : "not a JSON Schema type";
        return {
          at: type,
          message: `${code(type.value)} is ${what}${lostCheck(use, tree)}.${useInstead(intended)}`,
          pointer: usePointer(use),
          fixes: () =>
            intended ? [{ ...changeTo(type, intended), safe: isOtherWordForType(type.value) }] : [],
        };
      });
    }),
};

function lostCheck({ node, entry }: KeywordUse, tree: ToolTree): string {
  const title = only(tree.validators) && withQuirk(tree, "skips-invalid-keywords")?.title;
  if (title === undefined || node.place === "nested") return "";
  if (node.place === "parameter") return `: ${title} lets ${subjectOf(node)} through with any type`;
  return entry.value.kind === "string" ? `: ${title} skips the whole schema` : "";
}
