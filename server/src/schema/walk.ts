import { remember } from "../model/collections";
import { appendToPointer } from "../model/pointer";
import type { Span } from "../model/span";
import { entriesOf, type Entry, type ObjectValue, type Value } from "../model/value";
import { keywordNamed, type Keyword } from "./keywords";

/** One schema in the tree. A parameter is a direct property of the root. */
export interface SchemaNode {
  readonly value: Value;
  readonly place: "root" | "parameter" | "nested";
  readonly holder: KeywordUse | undefined;
  /** Its name or index in the holder, where that has several schemas. */
  readonly key: string | undefined;
  /** The smallest text that names it. */
  readonly at: Span;
  readonly uses: KeywordUse[];
}

/** One key of a schema object, whether or not it is a keyword. */
export interface KeywordUse {
  readonly node: SchemaNode;
  readonly owner: ObjectValue;
  readonly entry: Entry;
  readonly keyword: Keyword | undefined;
  children: readonly SchemaNode[];
  /** For `properties`: the `required` beside it, once that has been asked for. */
  required?: { readonly names: ReadonlySet<string>; readonly isWhole: boolean };
}

export interface SchemaTree {
  readonly root: SchemaNode;
  readonly nodes: readonly SchemaNode[];
  readonly uses: readonly KeywordUse[];
  /** Gemini's `parameters` allow upper-case types and counts in quotes. */
  readonly geminiDialect: boolean;
  /** What has been worked out about it, by the function that does so. */
  readonly cache: Map<unknown, unknown>;
}

/** Makes a function of a tree run once for each tree. The tree owns the result, so the two go together. */
export function oncePerTree<Tree extends SchemaTree, R>(
  compute: (tree: Tree) => R,
): (tree: Tree) => R {
  return (tree) => remember(tree.cache, compute, () => compute(tree)) as R;
}

const LEAF: readonly SchemaNode[] = [];

export function walk(schema: Value, geminiDialect = false): SchemaTree {
  const nodes: SchemaNode[] = [];
  const uses: KeywordUse[] = [];

  function visit(value: Value, at: Span, holder?: KeywordUse, key?: string): SchemaNode {
    const node: SchemaNode = { value, place: placeUnder(holder), holder, key, at, uses: [] };
    nodes.push(node);
    if (value.kind !== "object") return node;
    for (const entry of value.entries) {
      const keyword = keywordNamed(entry.name);
      const use: KeywordUse = { node, owner: value, entry, keyword, children: LEAF };
      node.uses.push(use);
      uses.push(use);
      use.children = visitChildren(use);
    }
    return node;
  }

  function visitChildren(use: KeywordUse): readonly SchemaNode[] {
    const { value, key } = use.entry;
    const shape = use.keyword?.shape;
    if (shape === "schema-map" || shape === "dependencies") {
      return entriesOf(value)
        .filter((entry) => shape === "schema-map" || entry.value.kind !== "array")
        .map((entry) => visit(entry.value, entry.key, use, entry.name));
    }
    if (value.kind === "array" && (shape === "schema-list" || shape === "schema-or-list")) {
      return value.items.map((item, index) => visit(item, openingOf(item), use, String(index)));
    }
    return shape === "schema" || shape === "schema-or-list" ? [visit(value, key, use)] : LEAF;
  }

  return { root: visit(schema, openingOf(schema)), nodes, uses, geminiDialect, cache: new Map() };
}

function placeUnder(holder: KeywordUse | undefined): SchemaNode["place"] {
  if (!holder) return "root";
  return holder.node.place === "root" && holder.entry.name === "properties"
    ? "parameter"
    : "nested";
}

/** A whole object is too much to underline, so its first key stands for it. */
function openingOf(value: Value): Span {
  return entriesOf(value)[0]?.key ?? value;
}

export function useOf(node: SchemaNode, name: string): KeywordUse | undefined {
  return node.uses.find((use) => use.entry.name === name);
}

export function childrenUnder(node: SchemaNode, name: string): readonly SchemaNode[] {
  return useOf(node, name)?.children ?? LEAF;
}

export function parametersOf({ root }: SchemaTree): readonly SchemaNode[] {
  return childrenUnder(root, "properties");
}

const parametersByName = oncePerTree(
  (tree) => new Map(parametersOf(tree).map((node) => [node.key, node])),
);

export function parameterNamed(tree: SchemaTree, name: string): SchemaNode | undefined {
  return parametersByName(tree).get(name);
}

export function isProperty(node: SchemaNode): boolean {
  return node.holder?.entry.name === "properties";
}

/** The uses that lead from the root to a node, innermost first. */
export function holdersOf(node: SchemaNode): KeywordUse[] {
  return node.holder ? [node.holder, ...holdersOf(node.holder.node)] : [];
}

export function usesUnder(node: SchemaNode): KeywordUse[] {
  return node.uses.flatMap((use) => [use, ...use.children.flatMap(usesUnder)]);
}

export function nodePointer({ holder, key }: SchemaNode): string {
  if (!holder) return "";
  return key === undefined ? usePointer(holder) : appendToPointer(usePointer(holder), key);
}

export function usePointer(use: KeywordUse): string {
  return appendToPointer(nodePointer(use.node), use.entry.name);
}

/** The argument that a node describes, such as `filter.tags[]`. Empty for the root. */
export function argumentPath({ holder, key = "" }: SchemaNode): string {
  if (!holder) return "";
  const outer = argumentPath(holder.node);
  if (holder.keyword?.role === "definitions") return key;
  if (holder.entry.name === "properties") return outer === "" ? key : `${outer}.${key}`;
  return holder.keyword?.appliesTo === "array" ? `${outer}[]` : outer;
}
