import { code } from "../../model/phrasing";
import { booleanOf, entryOf } from "../../model/value";
import { slippingArguments } from "../../samples/counterexamples";
import { nodePointer, parametersOf } from "../../schema/walk";
import { withQuirk } from "../../validators/validator";
import { CLOSED, schemaWith } from "../example-text";
import { removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { checkerOf } from "../wording";

export const forbiddenProperty: ToolRule = {
  name: "forbidden-property",
  category: "fail-open",
  severity: "warning",
  summary: "The slot validator lets through a property whose schema is `false`.",
  explanation: `\`false\` forbids the property, but to the slot validator it is a declared property with no type.
Leave it out of a closed object instead.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith('"city": { "type": "string" },\n    "zip": false', CLOSED),
      good: schemaWith('"city": { "type": "string" }', CLOSED),
    },
  ],
  check: (tree) =>
    parametersOf(tree).flatMap((node) => {
      if (booleanOf(node.value) !== false || !withQuirk(tree, "top-level-checks")) return [];
      const properties = node.holder?.entry.value;
      const entry = entryOf(properties, node.key ?? "");
      if (!entry || properties?.kind !== "object") return [];
      return {
        at: node.value,
        message: `A \`false\` schema is not enforced by ${checkerOf(tree)}: ${code(entry.name)} can reach the handler with any value.`,
        pointer: nodePointer(node),
        faded: true,
        example: () => slippingArguments(node, tree),
        fixes: () => [removeKeyword({ owner: properties, entry })],
      };
    }),
};
