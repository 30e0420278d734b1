import type * as TS from "typescript";
import { once } from "../../model/collections";
import { stringValue, unknownValue, type StringValue } from "../../model/value";
import { WILDCARD, type Arm, type Expression, type Form, type Pattern } from "../flow/code";
import { firstPast } from "../structure";
import { ts } from "./compiler";
import { nameAt, spanAt, type Scope } from "./scope";

export type Lower = (node: TS.Node) => Expression;

export function statementForm(node: TS.Node, scope: Scope, part: Lower): Form {
  const orNothing = (inner: TS.Node | undefined): Expression => {
    if (inner) return part(inner);
    const at = spanAt(scope, node);
    return { kind: "other", at, value: () => unknownValue(at) };
  };
  if (ts.isVariableDeclaration(node))
    return {
      kind: "let",
      pattern: lowerBinding(node, scope, part),
      init: orNothing(node.initializer),
    };
  if (ts.isIfStatement(node))
    return {
      kind: "if",
      test: part(node.expression),
      branches: [node.thenStatement, node.elseStatement ?? []].flat().map(part),
    };
  if (ts.isSwitchStatement(node))
    return {
      kind: "match",
      subject: part(node.expression),
      arms: (around) => armsOf(clausesAround(node.caseBlock.clauses, around), scope, part),
    };
  if (ts.isReturnStatement(node) || ts.isThrowStatement(node))
    return { kind: "return", result: orNothing(node.expression) };
  // It too skips the code after it.
  if (ts.isContinueStatement(node)) return { kind: "return", result: orNothing(undefined) };
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const [variable] = ts.isVariableDeclarationList(node.initializer)
      ? node.initializer.declarations
      : [];
    return {
      kind: "loop",
      pattern: variable
        ? lowerBinding(variable, scope, part)
        : { ...WILDCARD, uses: [part(node.initializer)] },
      over: part(node.expression),
      body: part(node.statement),
    };
  }
  const children =
    ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node) ? [] : statementsIn(node);
  return children.length === 0
    ? { kind: "other" }
    : { kind: "block", statements: once(() => children.map(part)) };
}

/** Declarations stand directly in their block, which is their scope. Functions come first, as they are hoisted. */
function statementsIn(node: TS.Node): TS.Node[] {
  const children: TS.Node[] = [];
  ts.forEachChild(node, (child) => {
    if (ts.isVariableStatement(child)) children.push(...child.declarationList.declarations);
    else if (ts.isVariableDeclarationList(child)) children.push(...child.declarations);
    else if (ts.isFunctionDeclaration(child)) children.unshift(child);
    else children.push(child);
  });
  return children;
}

function clausesAround(
  all: readonly TS.CaseOrDefaultClause[],
  offset: number | undefined,
): readonly TS.CaseOrDefaultClause[] {
  if (offset === undefined) return all;
  let first = firstPast(all, offset);
  let last = first;
  while (all[first - 1]?.statements.length === 0) first--;
  while (all[last]?.statements.length === 0) last++;
  return all.slice(first, last + 1);
}

/** Cases with no statements share the arm of the next one. */
function armsOf(clauses: readonly TS.CaseOrDefaultClause[], scope: Scope, part: Lower): Arm[] {
  let shared: TS.CaseOrDefaultClause[] = [];
  return clauses.flatMap((clause, index) => {
    shared.push(clause);
    if (clause.statements.length === 0 && index < clauses.length - 1) return [];
    const options = shared.map((each): Pattern =>
      ts.isCaseClause(each) ? { kind: "constant", constant: part(each.expression) } : WILDCARD,
    );
    const at = { ...spanAt(scope, clause), start: spanAt(scope, shared[0] ?? clause).start };
    const inside = { ...at, start: clause.statements.pos - scope.unit.start };
    shared = [];
    const statements = once(() =>
      statementsIn(clause)
        .filter((each) => !ts.isCaseClause(clause) || each !== clause.expression)
        .map(part),
    );
    return {
      at,
      pattern: { kind: "either", options },
      body: () => ({ kind: "block", statements, at: inside, value: () => unknownValue(inside) }),
    };
  });
}

export function lowerBinding(
  node: TS.ParameterDeclaration | TS.VariableDeclaration | TS.BindingElement,
  scope: Scope,
  part: Lower,
): Pattern {
  const { name, initializer } = node;
  const uses = initializer && !ts.isVariableDeclaration(node) ? [part(initializer)] : [];
  if (ts.isIdentifier(name))
    return {
      kind: "bind",
      name: name.text,
      fallback: ts.isBindingElement(node) ? uses[0] : undefined,
      uses,
    };
  const fields: [StringValue, Pattern][] = [];
  let rest: Pattern | undefined;
  name.elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return;

    const key = element.propertyName ?? element.name;
    const pattern = lowerBinding(element, scope, part);
    uses.push(...computedKeyOf(key).map(part));
    if (element.dotDotDotToken || ts.isComputedPropertyName(key)) rest = pattern;
    else if (ts.isArrayBindingPattern(name))
      fields.push([stringValue(spanAt(scope, element), String(index)), pattern]);
    else if ("text" in key) fields.push([nameAt(scope, key), pattern]);
  });
  return { kind: "fields", fields, rest, uses };
}

export function computedKeyOf(key: TS.Node | undefined): TS.Node[] {
  return key && ts.isComputedPropertyName(key) ? [key.expression] : [];
}
