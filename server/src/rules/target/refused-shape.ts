import { set } from "../../model/change";
import type { Fix } from "../../model/finding";
import { requiredNames } from "../../schema/declared";
import type { Objection } from "../../targets/objections";
import { SHAPES } from "../../targets/shapes";
import type { ToolTree } from "../../validators/tool-tree";
import { CITY, CLOSED, schemaWith } from "../example-text";
import { describeAnyValue } from "../fixes/attributes";
import { addItems, addProperties, addRootType } from "../fixes/keywords";
import { closeObjects, makeOptionalsNullable } from "../fixes/strict";
import type { ToolRule } from "../rule";
import { undeclaredFixes } from "../schema/undeclared-required";
import { objectionsTo, toReports } from "./reports";

const STRICT = { targets: ["openai-strict"] };

/** The general rules that a target's finding at the same place says again, and more exactly. */
const RESTATED: Record<string, string> = {
  "missing-items": "array-without-items",
  "undeclared-required": "undeclared-required",
};

export const refusedShape: ToolRule = {
  name: "refused-shape",
  category: "target",
  severity: "error",
  summary: "A target refuses, or changes, the way a schema or its envelope is built.",
  explanation: `Providers have rules about the root, about arrays and about the envelope. Strict modes also want
every object closed, and OpenAI's wants every property required.`,
  examples: [
    {
      form: "schema",
      settings: STRICT,
      bad: schemaWith(CITY, '"required": ["city"]'),
      good: schemaWith(CITY, '"required": ["city"]', CLOSED),
    },
    {
      form: "schema",
      settings: STRICT,
      bad: schemaWith(CITY, CLOSED),
      good: schemaWith('"city": { "type": ["string", "null"] }', '"required": ["city"]', CLOSED),
    },
    {
      form: "chain",
      settings: STRICT,
      bad: '.param("city", "string")',
      good: `.schema(json!(${schemaWith(CITY, '"required": ["city"]', CLOSED)}))`,
    },
  ],
  check(tree) {
    const objections = objectionsTo(tree).filter(({ topic }) => topic in SHAPES);
    return toReports(objections, (objection) => shapeFixes(objection, objections, tree)).map(
      (report) => ({
        ...report,
        explains: (other) =>
          other.pointer === report.pointer && RESTATED[other.rule] === report.facet,
      }),
    );
  },
};

function shapeFixes(
  { topic, node, at }: Objection,
  all: readonly Objection[],
  tree: ToolTree,
): Fix[] {
  const envelope = tree.tool.envelope?.object;
  if (!node) return [];
  switch (topic) {
    case "root-not-object":
      return addRootType(node.value);
    case "root-without-properties":
      return addProperties(node.value);
    case "boolean-parameter":
    case "boolean-property":
      return describeAnyValue(node, tree.tool);
    case "array-without-items":
      return addItems(node.value);
    case "open-object":
      return [
        closeObjects([
          ...new Set(all.flatMap((each) => (each.topic === topic && each.node ? [each.node] : []))),
        ]),
      ];
    case "optional-properties":
      return makeOptionalsNullable(node, tree);
    case "each-optional-property":
      return envelope
        ? [{ title: 'Add `"strict": false`', changes: [set(envelope, "strict", false)] }]
        : [];
    case "undeclared-required":
      return requiredNames(node).flatMap((name) =>
        name === at ? undeclaredFixes(node, name) : [],
      );
    default:
      return [];
  }
}
