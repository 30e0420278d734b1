import { code } from "../../model/phrasing";
import { resolveReference } from "../../schema/references";
import { likelyName } from "../../schema/spelling";
import { nodePointer, usePointer } from "../../schema/walk";
import { schemaWith } from "../example-text";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { didYouMean } from "../wording";

const DEFINITIONS = '"$defs": { "Unit": { "enum": ["km", "mi"] } }';

export const unresolvedRef: ToolRule = {
  name: "unresolved-ref",
  category: "schema",
  severity: "error",
  summary: "A local `$ref` points at nothing.",
  explanation: `The model cannot tell what the value should be, and validators that follow references refuse the
schema. References to other documents are not followed, and not reported.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"unit": { "$ref": "#/definitions/Unit" }', DEFINITIONS),
      good: schemaWith('"unit": { "$ref": "#/$defs/Unit" }', DEFINITIONS),
    },
  ],
  check: (tree) =>
    tree.uses.flatMap((use) => {
      const { name, value } = use.entry;
      if (name !== "$ref" || value.kind !== "string" || resolveReference(use, tree) !== "missing")
        return [];
      const definitions = tree.nodes.filter((node) => node.holder?.keyword?.role === "definitions");
      const key = likelyName(
        value.value.split("/").at(-1) ?? "",
        definitions.map((node) => node.key ?? ""),
      );
      const intended = definitions
        .filter((node) => node.key === key)
        .map((node) => `#${nodePointer(node)}`);
      return {
        at: value,
        message: `${code(value.value)} points at nothing in this schema.${didYouMean(intended)}`,
        pointer: usePointer(use),
        fixes: () => intended.map((address) => changeTo(value, address)),
      };
    }),
};
