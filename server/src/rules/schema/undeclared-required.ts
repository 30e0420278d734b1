import { set } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { get, itemsOf, type StringValue } from "../../model/value";
import { isRequired, undeclaredRequired as findUndeclared } from "../../schema/declared";
import { likelyName } from "../../schema/spelling";
import { childrenUnder, nodePointer, type SchemaNode } from "../../schema/walk";
import { CITY, schemaWith } from "../example-text";
import { unrequire } from "../fixes/keywords";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { didYouMean } from "../wording";

export const undeclaredRequired: ToolRule = {
  name: "undeclared-required",
  category: "schema",
  severity: "error",
  summary: "`required` names a property that is declared nowhere.",
  explanation: `The model is told to send something that it knows nothing about, and its calls fail until it
guesses. A name that an enclosing schema or another branch declares is fine.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith(CITY, '"required": ["citty"]'),
      good: schemaWith(CITY, '"required": ["city"]'),
    },
  ],
  check: (tree) =>
    tree.nodes.flatMap((node) =>
      findUndeclared(node, tree).map((name) => ({
        at: name,
        message: `${code(name.value)} is required but declared nowhere, so the model is not told what to send.${didYouMean(intended(node, name))}`,
        pointer: requiredPointer(node, name),
        fixes: () => undeclaredFixes(node, name),
      })),
    ),
};

export function requiredPointer(node: SchemaNode, name: StringValue): string {
  return appendToPointer(
    nodePointer(node),
    "required",
    itemsOf(get(node.value, "required")).indexOf(name),
  );
}

/** Among more properties than this, a near name is chance. */
const MOST_CANDIDATES = 200;

function intended(node: SchemaNode, name: StringValue): string[] {
  if (childrenUnder(node, "properties").length > MOST_CANDIDATES) return [];
  const optional = childrenUnder(node, "properties").flatMap((each) =>
    isRequired(each) ? [] : (each.key ?? []),
  );
  return [likelyName(name.value, optional) ?? []].flat();
}

export function undeclaredFixes(node: SchemaNode, name: StringValue): Fix[] {
  const { value } = node;
  if (value.kind !== "object") return [];
  const properties = get(value, "properties");
  const declaration =
    properties?.kind === "object"
      ? set(properties, name.value, { type: "string" })
      : set(value, "properties", new Map([[name.value, { type: "string" }]]));
  return [
    ...intended(node, name).map((other) => changeTo(name, other)),
    { title: `Declare ${code(name.value)} as a string`, changes: [declaration] },
    {
      title: `Take ${code(name.value)} out of \`required\``,
      changes: [unrequire(value, name.value)],
    },
  ];
}
