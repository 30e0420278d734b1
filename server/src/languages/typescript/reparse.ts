import type * as TS from "typescript";
import { only } from "../../model/collections";
import type { Difference } from "../../model/difference";
import type { Extent } from "../../model/span";
import { firstPast } from "../structure";
import { parseText, syntaxErrorsOf, ts } from "./compiler";
import { nodeAt } from "./syntax";

const [BEFORE, AFTER] = ["async function* f() { [", "] }"];

/**
 * TypeScript's incremental parser reuses statements, but reads a whole array or object again, and
 * that is where tools are listed. This parses only the call, the object or the items that an edit is in,
 * and puts them into the tree. It gives false, and leaves the tree alone, if they are not valid by themselves.
 */
export function reparseInPlace(tree: TS.SourceFile, text: string, edit: Difference): boolean {
  const old = ts.findAncestor(
    nodeAt(tree, edit.start),
    (node) => (listIn(node)?.pos ?? Infinity) <= edit.start && edit.end < node.end,
  );
  if (!old) return false;
  const isDone = ts.isArrayLiteralExpression(old)
    ? replaceItems(old, tree, text, edit)
    : replaceNode(old, tree, text, edit);
  if (!isDone) return false;
  ts.forEachChild(old, (child) => void Object.assign(child, { parent: old }));
  tree.text = text;
  return true;
}

function listIn(node: TS.Node): TS.NodeArray<TS.Node> | undefined {
  if (ts.isCallExpression(node)) return node.arguments;
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  return ts.isObjectLiteralExpression(node) ? node.properties : undefined;
}

function replaceNode(
  old: TS.Node,
  tree: TS.SourceFile,
  text: string,
  { growth }: Difference,
): boolean {
  const { pos, end, parent } = old;
  const fresh = only(parseItems({ start: pos, end: end + growth }, text, tree.fileName) ?? []);
  if (fresh?.kind !== old.kind || fresh.end !== end + growth) return false;
  moveFrom(end, growth, tree);
  Object.assign(old, fresh, { parent });
  return true;
}

function replaceItems(
  array: TS.ArrayLiteralExpression,
  tree: TS.SourceFile,
  text: string,
  edit: Difference,
): boolean {
  const { elements } = array;
  // The neighbours are parsed too, because the edit may have moved the commas and the space around them.
  const from = Math.max(0, firstPast(elements, edit.start) - 1);
  const to = firstPast(elements, edit.end) + 2;
  const next = elements[to];
  const [start, end] = [elements[from]?.pos ?? elements.pos, next?.pos ?? array.end - 1];
  const fresh = parseItems({ start, end: end + edit.growth }, text, tree.fileName);
  if (!fresh || (next && (!fresh.hasTrailingComma || fresh.end !== end + edit.growth)))
    return false;
  // An empty array's own start is not to move.
  moveFrom(Math.max(end, start + 1), edit.growth, tree);
  const items = [...elements.slice(0, from), ...fresh, ...elements.slice(to)];
  const { end: listEnd, hasTrailingComma } = next ? elements : fresh;
  const list = ts.factory.createNodeArray(items, hasTrailingComma);
  Object.assign(array, { elements: ts.setTextRange(list, { pos: elements.pos, end: listEnd }) });
  return true;
}

/** A range of a text as the items of an array, at their places in that text. Undefined if it has an error. */
function parseItems(
  { start, end }: Extent,
  text: string,
  file: string,
): TS.NodeArray<TS.Expression> | undefined {
  const part = parseText(file, BEFORE + text.slice(start, end) + AFTER);
  const array = nodeAt(part, BEFORE.length - 1);
  const isWhole = ts.isArrayLiteralExpression(array) && array.end === part.end - AFTER.length + 1;
  if (!isWhole || syntaxErrorsOf(part).length > 0) return undefined;
  moveFrom(0, start - BEFORE.length, array);
  return array.elements;
}

/** Moves every position in a tree that is at an offset or after it. */
function moveFrom(offset: number, distance: number, root: TS.Node): void {
  function move(range: TS.TextRange): boolean {
    if (range.end < offset) return false;
    if (range.pos >= offset) range.pos += distance;
    range.end += distance;
    return true;
  }
  function moveList(nodes: TS.NodeArray<TS.Node>): void {
    if (move(nodes)) nodes.forEach(moveNode);
  }
  function moveNode(node: TS.Node): void {
    if (move(node)) ts.forEachChild(node, moveNode, moveList);
  }
  if (distance !== 0) moveNode(root);
}
