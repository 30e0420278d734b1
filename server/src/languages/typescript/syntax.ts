import type * as TS from "typescript";
import type { Extent } from "../../model/span";
import { firstPast } from "../structure";
import { ts } from "./compiler";
import type { ParsedFile } from "./parse";

/** The innermost node at an offset, which counts the comments before a node as its own. */
export function nodeAt(root: TS.Node, offset: number): TS.Node {
  const holds = (node: TS.Node | undefined): TS.Node | undefined =>
    node && node.pos <= offset && offset < node.end ? node : undefined;
  const among = (nodes: readonly TS.Node[]): TS.Node | undefined =>
    holds(nodes[firstPast(nodes, offset)]);
  let node = root;
  for (
    let child = ts.forEachChild(node, holds, among);
    child;
    child = ts.forEachChild(node, holds, among)
  )
    node = child;
  return node;
}

export function extentOf(node: TS.Node, { tree }: ParsedFile): Extent {
  return { start: node.getStart(tree), end: node.end };
}

function isTransparent(node: TS.Node): node is TS.Node & { expression: TS.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isTypeAssertionExpression(node) ||
    ts.isAwaitExpression(node)
  );
}

/** An expression without its parentheses, casts and `await`. */
export function unwrapped(node: TS.Node): TS.Node {
  let inner = node;
  while (isTransparent(inner)) inner = inner.expression;
  return inner;
}

/** The same with them. */
export function wrapped(node: TS.Node): TS.Node {
  let outer = node;
  while (isTransparent(outer.parent)) outer = outer.parent;
  return outer;
}

export type Call = TS.CallExpression | TS.NewExpression;

export function isCall(node: TS.Node): node is Call {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

export function argumentsOfCall(call: Call): readonly TS.Expression[] {
  return call.arguments ?? [];
}

/** The last name of what is called: `tool` for `server.tool(..)`. */
export function calleeOf(call: Call): TS.MemberName | undefined {
  const callee = unwrapped(call.expression);
  if (ts.isPropertyAccessExpression(callee)) return callee.name;
  return ts.isIdentifier(callee) ? callee : undefined;
}

export function receiverOf(call: Call): TS.Expression | undefined {
  const callee = unwrapped(call.expression);
  return ts.isPropertyAccessExpression(callee) ? callee.expression : undefined;
}

export type FunctionNode = TS.FunctionLikeDeclaration;

export function isFunction(node: TS.Node): node is FunctionNode {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

/** A declaration's or a member's own name, where that is written out. */
export function plainNameOf(node: TS.Node | undefined): string | undefined {
  const name = (node as TS.NamedDeclaration | undefined)?.name;
  return name &&
    (ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name))
    ? name.text
    : undefined;
}

/** What a function is called, also by the variable or the key that holds it. */
export function functionNameOf(fn: TS.Node): string | undefined {
  return plainNameOf(fn) ?? plainNameOf(wrapped(fn).parent);
}

export function hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return (
    ts.canHaveModifiers(node) &&
    (ts.getModifiers(node)?.some((each) => each.kind === kind) ?? false)
  );
}

/** The nodes below one that pass a test. Those inside other functions are left out. */
export function ownDescendants<N extends TS.Node>(
  root: TS.Node,
  test: (node: TS.Node) => node is N,
): N[] {
  const found: N[] = [];
  const visit = (node: TS.Node): void => {
    if (test(node)) found.push(node);
    if (!isFunction(node)) ts.forEachChild(node, visit);
  };
  ts.forEachChild(root, visit);
  return found;
}

/** The `case` or the `if` that a word picks. */
export function branchAround(word: TS.Node): TS.Node | undefined {
  return ts.findAncestor(
    word,
    (node) =>
      ts.isCaseClause(node) ||
      ts.isIfStatement(node) ||
      ts.isConditionalExpression(node) ||
      isFunction(node),
  );
}
