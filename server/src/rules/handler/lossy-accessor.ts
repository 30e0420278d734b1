import { groupBy } from "../../model/collections";
import { code, listOf, withArticle } from "../../model/phrasing";
import { get, itemsOf, numberOf } from "../../model/value";
import type { JsonType } from "../../schema/keywords";
import { typesOf, type Outline } from "../../schema/outline";
import { nodePointer, type SchemaNode } from "../../schema/walk";
import { set } from "../../model/change";
import { chainWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { declaredReads } from "./parameters";

const READS = new Map<string, readonly JsonType[]>([
  ["as_str", ["string"]],
  ["as_bool", ["boolean"]],
  ["as_u64", ["integer"]],
  ["as_i64", ["integer"]],
  ["as_f64", ["integer", "number"]],
  ["as_array", ["array"]],
  ["as_object", ["object"]],
]);

export const lossyAccessor: ToolRule = {
  name: "lossy-accessor",
  category: "handler",
  severity: "warning",
  summary: "The handler reads a parameter with an accessor that loses valid values.",
  explanation: `serde_json's accessors give \`None\` for any other kind of value. \`as_u64()\` on a \`number\` loses
\`2.5\`, and the handler's default takes its place without a word.`,
  examples: [
    {
      form: "rust",
      bad: chainWith('"count": "number"', 'find(args["count"].as_u64())'),
      good: chainWith('"count": "integer"', 'find(args["count"].as_u64())'),
    },
  ],
  check: (outline) =>
    [...groupBy(declaredReads(outline), ({ node }) => node)].flatMap(([node, reads]) => {
      // Another read of the same parameter may deal with what one accessor leaves.
      const accessors = reads.map(({ read }) => read.accessor);
      const [first] = accessors;
      if (!first || !accessors.every((accessor) => accessor !== undefined)) return [];
      const covered = accessors.flatMap(({ value }) => READS.get(value) ?? []);
      const lost = valueTypes(node, outline).filter((type) => !covered.includes(type));
      if (lost.length === 0) return [];
      const losesFractions = lost.join() === "number" && covered.includes("integer");
      const { value } = node;
      return {
        at: first,
        message: `${code(`${first.value}()`)} gives \`None\` for ${losesFractions ? "a fraction" : listOf(lost.map(withArticle), "or")}, which the schema allows for ${subjectOf(node)}.`,
        pointer: nodePointer(node),
        related: [{ at: get(value, "type") ?? node.at, message: "The type is declared here." }],
        fixes: () =>
          losesFractions && value.kind === "object" && get(value, "type")?.kind === "string"
            ? [
                {
                  title: `Declare ${subjectOf(node)} as an \`integer\``,
                  changes: [set(value, "type", "integer")],
                },
              ]
            : [],
      };
    }),
};

function valueTypes({ value }: SchemaNode, outline: Outline): JsonType[] {
  const members = get(value, "enum");
  const isWhole =
    Number.isInteger(numberOf(get(value, "multipleOf"))) ||
    (members !== undefined &&
      itemsOf(members).every((each) => each.kind !== "number" || Number.isInteger(each.value)));
  const types = typesOf(value, outline)?.filter((type) => type !== "null") ?? [];
  return types.map((type) => (type === "number" && isWhole ? "integer" : type));
}
