import type { Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { entryOf, get, isSettled, itemsOf } from "../../model/value";
import { hasType } from "../../runtime/validator";
import { valueJson } from "../../runtime/value-json";
import { isRequired, requiredNames } from "../../schema/declared";
import { isClosed, typesOf } from "../../schema/types";
import { parametersOf, useOf, usePointer, type SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { withQuirk } from "../../validators/validator";
import { CITY, CLOSED, schemaWith } from "../example-text";
import { removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { mistypedValue } from "../schema/mistyped-value";
import {
  requiredPointer,
  undeclaredFixes,
  undeclaredRequired,
} from "../schema/undeclared-required";
import { checkerOf, subjectOf } from "../wording";

export const unsatisfiableSchema: ToolRule = {
  name: "unsatisfiable-schema",
  category: "fail-closed",
  severity: "error",
  summary: "No call can pass.",
  explanation: `A required name that a closed object does not declare is missing if it is left out, and unexpected
if it is sent. The same goes for a required property whose \`enum\` has no value of its type.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith(CITY, '"required": ["town"]', CLOSED),
      good: schemaWith(CITY, '"required": ["city"]', CLOSED),
    },
    {
      form: "schema",
      bad: schemaWith('"level": { "type": "string", "enum": [1, 2] }', '"required": ["level"]'),
      good: schemaWith('"level": { "type": "integer", "enum": [1, 2] }', '"required": ["level"]'),
    },
  ],
  check: (tree) =>
    withQuirk(tree, "top-level-checks")
      ? [...forbiddenNames(tree), ...parametersOf(tree).flatMap((node) => emptyChoice(node, tree))]
      : [],
};

function forbiddenNames(tree: ToolTree): Report[] {
  const { root } = tree;
  const properties = get(root.value, "properties");
  if (!isClosed(root) || !isSettled(properties) || useOf(root, "patternProperties")) return [];
  return requiredNames(root)
    .filter((name) => !entryOf(properties, name.value))
    .map((name) => ({
      at: name,
      message: `No call can pass ${checkerOf(tree)}: ${code(name.value)} is required, but the object is closed and does not declare it.`,
      pointer: requiredPointer(root, name),
      explains: (other) => other.at === name && other.rule === undeclaredRequired.name,
      fixes: () => undeclaredFixes(root, name),
    }));
}

function emptyChoice(node: SchemaNode, tree: ToolTree): Report[] {
  const use = useOf(node, "enum");
  const members = use?.entry.value;
  if (!use || members?.kind !== "array" || !isSettled(members) || tree.geminiDialect) return [];
  const types = typesOf(node.value, tree);
  const isUsable = members.items.some(
    (member) => types?.some((type) => hasType(valueJson, member, type)) ?? true,
  );
  if (isUsable || !isRequired(node)) return [];
  return [
    {
      at: use.entry.key,
      message: `No call can pass ${checkerOf(tree)}: ${subjectOf(node)} is required, but its \`enum\` has no value${members.items.length > 0 ? " of its type" : "s"}.`,
      pointer: usePointer(use),
      explains: (other) =>
        other.rule === mistypedValue.name && itemsOf(members).some((member) => member === other.at),
      // A check that no value passes protects nothing.
      fixes: () => [{ ...removeKeyword(use), drops: undefined }],
    },
  ];
}
