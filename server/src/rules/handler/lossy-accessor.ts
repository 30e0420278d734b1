import { set } from "../../model/change";
import { only } from "../../model/collections";
import type { Report } from "../../model/finding";
import { isWork, type Read, type Step } from "../../model/handler";
import type { Json } from "../../model/json";
import { encloses, type Span } from "../../model/span";
import { code, listOf, withArticle } from "../../model/phrasing";
import { integerRange } from "../../model/rust-type";
import { get, isComplete, itemsOf, numberOf } from "../../model/value";
import { acceptedWith } from "../../samples/counterexamples";
import type { JsonType } from "../../schema/keywords";
import { typesOf } from "../../schema/types";
import { nodePointer, type SchemaNode } from "../../schema/walk";
import { decisionsOn } from "../../validators/handling";
import { fallbackOf, traceOf } from "../../validators/questions";
import type { ToolTree } from "../../validators/tool-tree";
import { defersToHandler } from "../../validators/validator";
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
\`2.5\`, which the handler then takes for absent. Outside the slot validator, losing only fractions is a hint.`,
  examples: [
    {
      form: "rust",
      bad: chainWith('"count": "number"', 'find(args["count"].as_u64())'),
      good: chainWith('"count": "integer"', 'find(args["count"].as_u64())'),
    },
  ],
  check: (tree) =>
    [...Map.groupBy(declaredReads(tree), ({ node }) => node)].flatMap(([node, reads]) => {
      // Another read of the same parameter may deal with what one accessor leaves.
      const accessors = reads.map(({ read }) => read.accessor);
      const [first] = accessors;
      if (!first || !accessors.every((accessor) => accessor !== undefined)) return [];
      const covered = accessors.flatMap(({ value }) => READS.get(value) ?? []);
      const lost = valueTypes(node, tree).filter(
        (type) => !covered.includes(type) && comesTo(first, node, type, tree),
      );
      if (lost.length === 0) return lostRange(node, only(reads)?.read, tree);
      const losesFractions = lost.join() === "number" && covered.includes("integer");
      const { value } = node;
      return {
        at: first,
        message: `${code(`${first.value}()`)} gives \`None\` for ${losesFractions ? "a fraction" : listOf(lost.map(withArticle), "or")}, which the schema allows for ${subjectOf(node)}.`,
        // A model seldom sends a fraction for a count.
        atMost: losesFractions && defersToHandler(tree) ? ("hint" as const) : undefined,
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

const SAMPLES: Readonly<Record<JsonType, Json>> = {
  string: "x",
  boolean: true,
  integer: 1,
  number: 1.5,
  array: [],
  object: {},
  null: null,
};

/** Another arm may take a value of some type. Of a run that does not come near the accessor, nothing is known. */
function comesTo(
  accessor: Span,
  { key = "" }: SchemaNode,
  type: JsonType,
  { tool }: ToolTree,
): boolean {
  const trace = tool.handler && traceOf(tool.handler, { path: [key], value: SAMPLES[type] });
  const isSent = (step: Step): boolean =>
    isWork(step) && step.marks.some(({ path, how }) => how === "same" && path[0] === key);
  if (trace?.steps.some(isSent)) return false;
  const decisions = trace ? decisionsOn([key], trace) : [];
  return decisions.some(({ at }) => encloses(at, accessor)) || !decisions.some(({ arm }) => arm);
}

function valueTypes({ value }: SchemaNode, tree: ToolTree): JsonType[] {
  const members = get(value, "enum");
  const isWhole =
    Number.isInteger(numberOf(get(value, "multipleOf"))) ||
    (members !== undefined &&
      itemsOf(members).every((each) => each.kind !== "number" || Number.isInteger(each.value)));
  const types = typesOf(value, tree)?.filter((type) => type !== "null") ?? [];
  return types.map((type) => (type === "number" && isWhole ? "integer" : type));
}

/** Integers that the schema allows, and that a narrower read turns into the default. */
function lostRange(node: SchemaNode, read: Read | undefined, tree: ToolTree): Report[] {
  const { accessor, narrowing, path = [] } = read ?? {};
  const { handler } = tree.tool;
  const fallback = handler && narrowing !== undefined ? fallbackOf(path, handler) : undefined;
  const { value } = node;
  if (
    !accessor ||
    !fallback ||
    narrowing === undefined ||
    !defersToHandler(tree) ||
    value.kind !== "object" ||
    get(value, "enum") ||
    !isComplete(value)
  )
    return [];
  const [least = 0, most = 0] = integerRange(narrowing)?.map(Number) ?? [];
  const isBelow =
    (numberOf(get(value, "minimum") ?? get(value, "exclusiveMinimum")) ?? -Infinity) < least;
  const isAbove =
    (numberOf(get(value, "maximum") ?? get(value, "exclusiveMaximum")) ?? Infinity) > most;
  // No model sends a number beyond 32 bits by mistake.
  if (most >= 2 ** 31 - 1 || (!isBelow && !isAbove)) return [];
  const changes = [
    ...(isBelow ? [set(value, "minimum", least)] : []),
    ...(isAbove ? [set(value, "maximum", most)] : []),
  ];
  return [
    {
      at: accessor,
      message: `The schema allows ${subjectOf(node)} outside the range of ${code(narrowing)}, and the handler silently takes its default in place of such a value.`,
      pointer: nodePointer(node),
      related: [{ at: fallback.at, message: "The default is here." }],
      proves: "is valid, and its value is lost",
      example: () => acceptedWith(isAbove ? most + 1 : least - 1, node, true, tree),
      fixes: () => [{ title: `Declare the range of ${code(narrowing)}`, changes }],
    },
  ];
}
