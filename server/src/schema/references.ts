import { childAt, pointerSegments } from "../model/pointer";
import { get, isSettled, stringOf } from "../model/value";
import {
  holdersOf,
  oncePerTree,
  usesUnder,
  type SchemaNode,
  type SchemaTree,
  type KeywordUse,
} from "./walk";

/** `elsewhere` is another document, or a part of this one that cannot be read as a schema. */
export type Referent = SchemaNode | "missing" | "elsewhere";

function isLocalReference(use: KeywordUse): boolean {
  return use.entry.name === "$ref" && (stringOf(use.entry.value)?.startsWith("#") ?? false);
}

const nodesByValue = oncePerTree(({ nodes }) => new Map(nodes.map((node) => [node.value, node])));

export function resolveReference(use: KeywordUse, tree: SchemaTree): Referent {
  if (!isLocalReference(use)) return "elsewhere";
  const fragment = decodeFragment(stringOf(use.entry.value)?.slice(1) ?? "");
  if (fragment !== "" && !fragment.startsWith("/")) return findAnchor(fragment, tree);

  let value = baseOf(use.node, tree).value;
  for (const segment of pointerSegments(fragment)) {
    const child = childAt(value, segment);
    if (!child) return isSettled(value) ? "missing" : "elsewhere";
    value = child;
  }
  return nodesByValue(tree).get(value) ?? "elsewhere";
}

export function referentOf(use: KeywordUse | undefined, tree: SchemaTree): SchemaNode | undefined {
  const referent = use && resolveReference(use, tree);
  return typeof referent === "object" ? referent : undefined;
}

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    // A stray `%` is more likely part of a name than a broken escape.
    return fragment;
  }
}

/** A nested `$id` starts a new document, and `#` then means that one. */
function baseOf(node: SchemaNode, tree: SchemaTree): SchemaNode {
  const enclosing = [node, ...holdersOf(node).map((use) => use.node)];
  return (
    enclosing.find(({ value }) => /^[^#]/.test(stringOf(get(value, "$id")) ?? "")) ?? tree.root
  );
}

function findAnchor(name: string, tree: SchemaTree): Referent {
  const anchored = tree.nodes.find(
    ({ value }) =>
      stringOf(get(value, "$anchor")) === name ||
      stringOf(get(value, "$dynamicAnchor")) === name ||
      stringOf(get(value, "$id")) === `#${name}`,
  );
  return anchored ?? (tree.nodes.every((node) => isSettled(node.value)) ? "missing" : "elsewhere");
}

/** Whether following this reference can lead back to it. */
export function isRecursive(use: KeywordUse, tree: SchemaTree): boolean {
  const reached = new Set([referentOf(use, tree)]);
  for (const node of reached) {
    for (const inner of node ? usesUnder(node) : []) {
      if (inner === use) return true;
      if (inner.entry.name === "$ref") reached.add(referentOf(inner, tree));
    }
  }
  return false;
}
