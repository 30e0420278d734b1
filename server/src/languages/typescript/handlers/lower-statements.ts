import type * as TS from "typescript";
import { literal, WILDCARD, type Expression, type Form, type Pattern } from "../../flow/code";
import { ts } from "../compiler";
import { kept } from "../scope";
import { isFunction } from "../syntax";
import type { Lowering } from "./lower";

export function statementForm(node: TS.Node, code: Lowering): Form {
  const { lower } = code;
  if (ts.isBlock(node)) return blockOf(node.statements, code);
  if (ts.isVariableDeclaration(node)) {
    const init = node.initializer
      ? lower(node.initializer)
      : literal(undefined, code.at(node.name));
    return { kind: "let", pattern: lowerPattern(node, code), init, type: code.typeAt(node.type) };
  }
  if (ts.isIfStatement(node)) return ifChain(node, code);
  if (ts.isReturnStatement(node) || ts.isThrowStatement(node))
    return {
      kind: "exit",
      how: ts.isThrowStatement(node) ? "throw" : "return",
      result: node.expression && lower(node.expression),
    };
  if (ts.isBreakOrContinueStatement(node))
    return {
      kind: "exit",
      how: ts.isBreakStatement(node) ? "break" : "continue",
      label: node.label && kept(node.label.text),
    };
  if (ts.isSwitchStatement(node)) {
    const arms = node.caseBlock.clauses.map((clause) => ({
      pattern: ts.isCaseClause(clause)
        ? ({ kind: "constant", value: lower(clause.expression) } as const)
        : WILDCARD,
      body: {
        ...blockOf(clause.statements, code),
        at: { ...code.at(clause), start: code.at(clause.statements[0] ?? clause).start },
      },
    }));
    return { kind: "match", subject: lower(node.expression), arms, fallsThrough: true };
  }
  if (ts.isTryStatement(node)) {
    const { tryBlock, catchClause, finallyBlock } = node;
    const error = catchClause?.variableDeclaration;
    const rescue = catchClause && {
      pattern: error ? lowerPattern(error, code) : WILDCARD,
      body: lower(catchClause.block),
    };
    return {
      kind: "try",
      body: lower(tryBlock),
      rescue,
      cleanup: finallyBlock && lower(finallyBlock),
    };
  }
  if (ts.isLabeledStatement(node))
    return loopOf(node.statement, code, kept(node.label.text)) ?? lower(node.statement);
  if (ts.isFunctionDeclaration(node) && isFunction(node)) {
    const init = { kind: "function", code: code.function(node), at: code.at(node) } as const;
    return { kind: "let", pattern: { kind: "bind", name: init.code.name }, init };
  }
  if (ts.isVariableStatement(node)) return blockOf([node], code);
  if (
    ts.isTypeAliasDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isEmptyStatement(node)
  )
    return { kind: "literal", value: undefined };
  return loopOf(node, code) ?? { kind: "opaque", parts: expressionsIn(node).map(lower) };
}

function expressionsIn(node: TS.Node): TS.Node[] {
  const children: TS.Node[] = [];
  ts.forEachChild(node, (child) => {
    if (!ts.isTypeNode(child) || ts.isExpressionWithTypeArguments(child)) children.push(child);
  });
  return children;
}

/** Declarations stand directly in their block, which is their scope. Functions come first, as they are hoisted. */
function blockOf(nodes: readonly TS.Node[], code: Lowering): Form & { kind: "block" } {
  const flat = nodes.flatMap((node): readonly TS.Node[] => {
    const inner = ts.isVariableStatement(node) ? node.declarationList : node;
    return ts.isVariableDeclarationList(inner) ? inner.declarations : [node];
  });
  const hoisted = [
    ...flat.filter(ts.isFunctionDeclaration),
    ...flat.filter((node) => !ts.isFunctionDeclaration(node)),
  ];
  return { kind: "block", statements: hoisted.map(code.lower), hasValue: false };
}

function ifChain(first: TS.IfStatement, { lower }: Lowering): Form {
  const cases: [Expression, Expression][] = [];
  let rest: TS.Statement | undefined = first;
  for (; rest && ts.isIfStatement(rest); rest = rest.elseStatement)
    cases.push([lower(rest.expression), lower(rest.thenStatement)]);
  return { kind: "if", cases, otherwise: rest && lower(rest) };
}

function loopOf(node: TS.Node, code: Lowering, label?: string): Form | undefined {
  const { lower } = code;
  if (!ts.isIterationStatement(node, false)) return undefined;
  const [at, body] = [code.at(node), lower(node.statement)];
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const [variable] = ts.isVariableDeclarationList(node.initializer)
      ? node.initializer.declarations
      : [];
    if (!variable)
      return { kind: "opaque", parts: [lower(node.initializer), lower(node.expression), body] };
    const source = lower(node.expression);
    const keys: Expression = {
      kind: "call",
      callee: { kind: "name", name: "#keys", at },
      args: [source],
      at: source.at,
    };
    return {
      kind: "loop",
      label,
      each: [lowerPattern(variable, code), ts.isForInStatement(node) ? keys : source],
      body,
    };
  }
  if (ts.isForStatement(node)) {
    const { initializer, condition, incrementor } = node;
    const { statements } = blockOf(initializer ? [initializer] : [], code);
    const loop = {
      kind: "loop",
      label,
      test: condition && lower(condition),
      step: incrementor && lower(incrementor),
      body,
      at,
    } as const;
    return { kind: "block", statements: [...statements, loop], hasValue: false };
  }
  const test = lower((node as TS.WhileStatement).expression);
  if (ts.isWhileStatement(node))
    return {
      kind: "loop",
      label,
      test: test.kind === "literal" && test.value ? undefined : test,
      body,
    };
  const leave: Expression = { kind: "exit", how: "break", label, at };
  const stop: Expression = { kind: "unary", operator: "!", operand: test, at: test.at };
  const statements: Expression[] = [body, { kind: "if", cases: [[stop, leave]], at: test.at }];
  return { kind: "loop", label, body: { kind: "block", statements, hasValue: false, at } };
}

export function lowerPattern(
  node: TS.ParameterDeclaration | TS.VariableDeclaration | TS.BindingElement,
  code: Lowering,
): Pattern {
  const inner = patternOfName(node.name, code);
  return node.initializer && !ts.isVariableDeclaration(node)
    ? { kind: "default", inner, value: code.lower(node.initializer) }
    : inner;
}

function patternOfName(name: TS.BindingName, code: Lowering): Pattern {
  if (ts.isIdentifier(name)) return { kind: "bind", name: kept(name.text) };
  const fields: [Expression, Pattern][] = [];
  let rest: Pattern | undefined;
  name.elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return;
    const key = ts.isArrayBindingPattern(name)
      ? literal(index, code.at(element))
      : code.key(element.propertyName ?? element.name);
    if (element.dotDotDotToken) rest = lowerPattern(element, code);
    else fields.push([key, lowerPattern(element, code)]);
  });
  return { kind: "fields", fields, rest };
}
