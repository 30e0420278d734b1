import type { Span } from "../model/span";
import { itemsOf, numberOf, stringOf, type Value } from "../model/value";
import { isRequired } from "../schema/declared";
import {
  holdersOf,
  isProperty,
  nodePointer,
  useOf,
  usePointer,
  type SchemaNode,
} from "../schema/walk";
import type { ToolTree } from "../validators/tool-tree";

export interface Part {
  readonly at: Span;
  readonly amount: number;
  readonly pointer?: () => string;
}

interface Measure {
  /** Follows a number, as in "5001 properties in one schema". */
  readonly noun: string;
  /** Whether the limit is on each part, on their sum, or on the sum over a list of tools. */
  readonly over: "part" | "tool" | "list";
  readonly parts: (tree: ToolTree) => Part[];
}

function ofNode(node: SchemaNode, amount = 1): Part {
  return { at: node.at, amount, pointer: () => nodePointer(node) };
}

function ofUses({ uses }: ToolTree, name: string, amountOf: (value: Value) => number): Part[] {
  return uses
    .filter((use) => use.entry.name === name)
    .map((use) => ({
      at: use.entry.key,
      amount: amountOf(use.entry.value),
      pointer: () => usePointer(use),
    }));
}

function lengthOf(value: Value | undefined): number {
  return stringOf(value)?.length ?? 0;
}

function enumLength(members: Value): number {
  return itemsOf(members).reduce((sum, member) => sum + lengthOf(member), 0);
}

function isNamed(node: SchemaNode): boolean {
  return isProperty(node) || node.holder?.keyword?.role === "definitions";
}

/** The quantities that providers put limits on. */
export const MEASURES = {
  "name-length": {
    noun: "characters in a tool's name",
    over: "part",
    parts: ({ tool }) => [{ at: tool.name, amount: lengthOf(tool.name) }],
  },
  "description-length": {
    noun: "characters in a tool's description",
    over: "part",
    parts: ({ tool: { description } }) =>
      description ? [{ at: description, amount: lengthOf(description) }] : [],
  },
  "inner-description-length": {
    noun: "characters in a description inside the schema",
    over: "part",
    parts: (tree) => ofUses(tree, "description", lengthOf),
  },
  depth: {
    noun: "levels of nested objects",
    over: "part",
    parts: ({ nodes }) =>
      nodes
        .filter((node) => useOf(node, "properties"))
        .map((node) => {
          const outer = holdersOf(node).filter(({ entry }) => entry.name === "properties");
          return ofNode(node, outer.length + 1);
        }),
  },
  properties: {
    noun: "properties in one schema",
    over: "tool",
    parts: ({ nodes }) => nodes.filter(isProperty).map((node) => ofNode(node)),
  },
  "enum-values": {
    noun: "`enum` values in one schema",
    over: "tool",
    parts: (tree) => ofUses(tree, "enum", (members) => itemsOf(members).length),
  },
  "long-enum-characters": {
    noun: "characters in an `enum` of over 250 values",
    over: "part",
    parts: (tree) =>
      ofUses(tree, "enum", (members) => (itemsOf(members).length > 250 ? enumLength(members) : 0)),
  },
  "schema-characters": {
    noun: "characters in a schema's names and constants",
    over: "tool",
    parts: (tree) => [
      ...tree.nodes.filter(isNamed).map((node) => ofNode(node, node.key?.length)),
      ...ofUses(tree, "enum", enumLength),
      ...ofUses(tree, "const", lengthOf),
    ],
  },
  "max-items-total": {
    noun: "items in a schema's `maxItems` values",
    over: "tool",
    parts: (tree) => ofUses(tree, "maxItems", (value) => numberOf(value) ?? 0),
  },
  tools: {
    noun: "tools in one list",
    over: "list",
    parts: ({ tool }) => [{ at: tool.name, amount: 1 }],
  },
  optionals: {
    noun: "optional parameters in one request",
    over: "list",
    parts: ({ nodes }) =>
      nodes.filter((node) => isProperty(node) && isRequired(node) === false).map((n) => ofNode(n)),
  },
  unions: {
    noun: "parameters with a union type in one request",
    over: "list",
    parts: ({ nodes }) =>
      nodes
        .filter((node) => useOf(node, "anyOf") ?? itemsOf(useOf(node, "type")?.entry.value)[1])
        .map((node) => ofNode(node)),
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

/** The first part that goes over a limit, and the amount that is reached in the end. */
export function firstOver<P extends Part>(
  parts: readonly P[],
  measure: MeasureName,
  most: number,
): { part: P; reached: number } | undefined {
  const separately = MEASURES[measure].over === "part";
  let reached = 0;
  let first: P | undefined;
  for (const part of parts) {
    reached = separately ? Math.max(reached, part.amount) : reached + part.amount;
    if (reached > most) first ??= part;
  }
  return first && { part: first, reached };
}
