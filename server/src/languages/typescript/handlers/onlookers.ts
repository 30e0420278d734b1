import type * as TS from "typescript";
import { LIMITS } from "../../../model/limits";
import type { Span } from "../../../model/span";
import { answersInTurn, type Search } from "../../questions";
import { ts } from "../compiler";
import type { Definition } from "../names";
import { lookUp, type Scope } from "../scope";
import { branchAround, isFunction, nodeAt } from "../syntax";

/** Code other than its own handler that sees a tool's calls. */

function found(kind: Search["kind"], name: string, at: Span, scope: Scope): Definition[] {
  const all = answersInTurn(kind, name, LIMITS.namesakes, (search) => lookUp(scope, at, search));
  return (all ?? []).map(({ definition }) => definition);
}

/** A node of a graph may pick out the calls of a tool that does nothing itself. A function of nothing but the name cannot. */
export function isPickedOut(name: string, at: Span, scope: Scope): boolean {
  return found("dispatcher", name, at, scope).some(({ origin, branch }) => {
    if (origin.kind !== "node" || !branch || !isFunction(origin.node)) return false;
    const [first, second] = origin.node.parameters;
    const subject = subjectBeside(nodeAt(origin.file.tree, branch.start));
    return !first || !!second || subject?.getText() !== first.name.getText();
  });
}

/** What a word is compared with. */
function subjectBeside(word: TS.Node): TS.Node | undefined {
  const test = ts.findAncestor(
    word,
    (node) => ts.isCaseClause(node) || ts.isBinaryExpression(node),
  );
  if (test && ts.isCaseClause(test)) return test.parent.parent.expression;
  if (!test || !ts.isBinaryExpression(test)) return undefined;
  return word.pos < test.right.pos ? test.right : test.left;
}

/** Those of some parameters that a page, or other code that branches on the name, takes from a call. */
export function keysTaken(name: string, keys: readonly string[], at: Span, scope: Scope): string[] {
  const taken = new Set<string>();
  function visit(node: TS.Node): void {
    if (ts.isPropertyAccessExpression(node)) taken.add(node.name.text);
    if (ts.isBindingElement(node)) taken.add((node.propertyName ?? node.name).getText());
    ts.forEachChild(node, visit);
  }
  for (const { origin } of found("renderer", name, at, scope))
    if (origin.kind === "node") visit(origin.node);
  for (const { origin, branch } of found("dispatcher", name, at, scope)) {
    const arm =
      origin.kind === "node" && branch && branchAround(nodeAt(origin.file.tree, branch.start));
    if (arm) visit(arm);
  }
  return keys.filter((key) => taken.has(key));
}
