import { toJson, type Json } from "../../model/json";
import { booleanOf, get, isComplete, itemsOf } from "../../model/value";
import { plainJson } from "../../runtime/plain-json";
import { serdeEquals } from "../../runtime/serde";
import { requiredNames } from "../../schema/declared";
import type { JsonType } from "../../schema/keywords";
import { referentOf } from "../../schema/references";
import { isClosed, typesOf } from "../../schema/types";
import {
  childrenUnder,
  useOf,
  type SchemaNode,
  type SchemaTree,
  type KeywordUse,
} from "../../schema/walk";

/** All the schemas that one value has to match, through `$ref` and `allOf`. */
export interface Shape {
  readonly nodes: readonly SchemaNode[];
  readonly tree: SchemaTree;
  /** The unions of which a branch has been added. */
  readonly chosen: ReadonlySet<KeywordUse>;
  /** Narrows it further, to one of its types or values. */
  readonly only?: { readonly type: JsonType } | { readonly value: Json } | undefined;
}

export function shapeFrom(
  start: readonly SchemaNode[],
  tree: SchemaTree,
  chosen: ReadonlySet<KeywordUse> = new Set(),
): Shape {
  const nodes = new Set(start);
  for (const node of nodes)
    for (const part of [
      referentOf(useOf(node, "$ref"), tree) ?? [],
      childrenUnder(node, "allOf"),
    ].flat())
      nodes.add(part);
  return { nodes: [...nodes], tree, chosen };
}

export function usesNamed({ nodes }: Shape, name: string): KeywordUse[] {
  return nodes.flatMap((node) => useOf(node, name) ?? []);
}

export function nextUnion(shape: Shape): KeywordUse | undefined {
  return ["anyOf", "oneOf"]
    .flatMap((name) => usesNamed(shape, name))
    .find((use) => !shape.chosen.has(use));
}

export function withBranch(shape: Shape, union: KeywordUse, branch: SchemaNode): Shape {
  return {
    ...shapeFrom([...shape.nodes, branch], shape.tree, new Set([...shape.chosen, union])),
    only: shape.only,
  };
}

const ALL_TYPES: readonly JsonType[] = [
  "string",
  "integer",
  "number",
  "boolean",
  "array",
  "object",
  "null",
];

export function allowedTypes({ value }: SchemaNode, tree: SchemaTree): readonly JsonType[] {
  if (booleanOf(value) === false) return [];
  const types = typesOf(value, tree) ?? ALL_TYPES;
  return ALL_TYPES.filter(
    (type) =>
      types.includes(type) ||
      (type === "integer" && types.includes("number")) ||
      (type === "null" && booleanOf(get(value, "nullable"))),
  );
}

/** Here `number` stands for the fractions alone. */
function typeOfValue(value: Json): JsonType {
  return Number.isInteger(value) ? "integer" : (plainJson.kind(value) as JsonType);
}

export function typesIn(shape: Shape): JsonType[] {
  const { nodes, tree, only: part } = shape;
  const listed = listedValues(shape)?.map(typeOfValue);
  const lists = [
    ...nodes.map((node) => allowedTypes(node, tree)),
    listed ?? ALL_TYPES,
    part && "type" in part ? [part.type] : ALL_TYPES,
  ];
  return ALL_TYPES.filter((type) => lists.every((list) => list.includes(type)));
}

function listedValues(shape: Shape): Json[] | undefined {
  if (shape.only && "value" in shape.only) return [shape.only.value];
  const [use] = [...usesNamed(shape, "const"), ...usesNamed(shape, "enum")];
  if (!use || !isComplete(use.entry.value)) return undefined;
  return (use.entry.name === "const" ? [use.entry.value] : itemsOf(use.entry.value)).map(toJson);
}

/** Every value that it may have, where those are few. */
export function valuesIn(shape: Shape): Json[] | undefined {
  const types = typesIn(shape);
  const all =
    listedValues(shape) ??
    (types.every((type) => type === "null" || type === "boolean")
      ? [null, true, false]
      : undefined);
  return all?.filter((value) => types.includes(typeOfValue(value)));
}

export function requiredIn({ nodes }: Shape): Set<string> {
  return new Set(nodes.flatMap(requiredNames).map(({ value }) => value));
}

export function propertiesIn({ nodes }: Shape): Map<string, SchemaNode[]> {
  return Map.groupBy(
    nodes.flatMap((node) => childrenUnder(node, "properties")),
    ({ key = "" }) => key,
  );
}

/** Whether no value can match both. */
export function areDisjoint(a: Shape, b: Shape, isNested = false): boolean {
  const shared = typesIn(a).filter((type) => typesIn(b).includes(type));
  const [first, second] = [a, b].map(valuesIn);
  if (shared.length === 0) return true;
  if (first && second)
    return !first.some((value) => second.some((other) => serdeEquals(plainJson, value, other)));
  if (isNested || shared.join() !== "object") return false;
  const differsIn = (name: string, one: Shape, other: Shape): boolean => {
    const [own, theirs] = [one, other].map((shape) => propertiesIn(shape).get(name));
    if (!theirs)
      return other.nodes.some((node) => isClosed(node) && !useOf(node, "patternProperties"));
    return (
      own !== undefined &&
      areDisjoint(shapeFrom(own, one.tree), shapeFrom(theirs, other.tree), true)
    );
  };
  return (
    [...requiredIn(a)].some((name) => differsIn(name, a, b)) ||
    [...requiredIn(b)].some((name) => differsIn(name, b, a))
  );
}
