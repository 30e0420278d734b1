import type * as TS from "typescript";
import type { Difference } from "../../model/difference";
import { parseText, syntaxErrorsOf, ts } from "./compiler";
import { nodeAt } from "./syntax";

const [BEFORE, AFTER] = ["async function* f() { [", "] }"];

/**
 * TypeScript's incremental parser reuses statements, but reads a whole array or object again, and
 * that is where tools are listed. This parses only the call, array or object that an edit is in,
 * and puts it into the tree. It gives false, and leaves the tree alone, if that is not valid by itself.
 */
export function reparseInPlace(tree: TS.SourceFile, text: string, edit: Difference): boolean {
  const old = ts.findAncestor(
    nodeAt(tree, edit.start),
    (node) => (listIn(node)?.pos ?? Infinity) <= edit.start && edit.end < node.end,
  );
  if (!old) return false;
  const { pos, end, parent } = old;
  const part = parseText(tree.fileName, BEFORE + text.slice(pos, end + edit.growth) + AFTER);
  const fresh = ts.findAncestor(
    nodeAt(part, part.end - AFTER.length - 1),
    (node) => node.pos === BEFORE.length && node.end === part.end - AFTER.length,
  );
  if (fresh?.kind !== old.kind || syntaxErrorsOf(part).length > 0) return false;

  moveFrom(end, edit.growth, tree);
  moveFrom(0, pos - BEFORE.length, fresh);
  Object.assign(old, fresh, { parent });
  ts.forEachChild(old, (child) => void Object.assign(child, { parent: old }));
  tree.text = text;
  return true;
}

function listIn(node: TS.Node): TS.NodeArray<TS.Node> | undefined {
  if (ts.isCallExpression(node)) return node.arguments;
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  return ts.isObjectLiteralExpression(node) ? node.properties : undefined;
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
