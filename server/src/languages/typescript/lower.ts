import type * as TS from "typescript";
import { once } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { words } from "../../model/phrasing";
import type { Span } from "../../model/span";
import { stringValue, unknownValue, type StringValue } from "../../model/value";
import {
  WILDCARD,
  type Arm,
  type Caller,
  type CallForm,
  type Expression,
  type Form,
  type FunctionCode,
  type Pattern,
} from "../flow/code";
import { answersInTurn } from "../questions";
import { firstPast } from "../structure";
import { ts } from "./compiler";
import { evaluateDefinition } from "./definitions";
import { evaluate } from "./evaluate";
import {
  lookUp,
  meaningOf,
  nameAt,
  spanAt,
  typedMeaningOf,
  type FunctionMeaning,
  type Resolved,
  type Scope,
} from "./scope";
import {
  argumentsOfCall,
  calleeOf,
  functionNameOf,
  isCall,
  isFunction,
  plainNameOf,
  receiverOf,
  unwrapped,
  type Call,
  type FunctionNode,
} from "./syntax";
import { zodNodeOf } from "./zod/arguments";
import { zodSchemaOf } from "./zod/schema";

export function lowerFunction({ node, scope }: FunctionMeaning): FunctionCode {
  const [name, at] = [functionNameOf(node) ?? "", spanAt(scope, node)];
  return {
    name,
    at,
    callers: once(() => (name === "" ? [] : callersOf(name, node, at, scope))),
    parameters: node.parameters.map((parameter) => ({
      pattern: lowerBinding(parameter, scope),
      at: spanAt(scope, parameter.name),
    })),
    body: once(() => lower(node.body ?? node, scope, 0)),
  };
}

function functionOf(resolved: Resolved, at: Span, scope: Scope): FunctionCode | undefined {
  const known = meaningOf(evaluateDefinition(resolved, at), scope);
  return known?.kind === "function" ? lowerFunction(known) : undefined;
}

function callersOf(name: string, fn: TS.Node, at: Span, scope: Scope): Caller[] | undefined {
  const isMember =
    ts.isClassElement(fn) ||
    ts.isObjectLiteralElement(fn) ||
    ts.isObjectLiteralElement(fn.parent) ||
    ts.isClassElement(fn.parent);
  return answersInTurn("caller", name, LIMITS.namesakes, (search) =>
    lookUp(scope, at, search),
  )?.flatMap((resolved) => {
    const { source, branch } = resolved.definition;
    const code = functionOf(resolved, at, scope);
    const isMethodCall = branch && source.text[branch.start - 1] === ".";
    return code && branch && (isMember || !isMethodCall)
      ? { code, call: { file: source.file, ...branch } }
      : [];
  });
}

function lowerBinding(
  node: TS.ParameterDeclaration | TS.VariableDeclaration | TS.BindingElement,
  scope: Scope,
): Pattern {
  const { name, initializer } = node;
  if (ts.isIdentifier(name)) {
    const hasFallback = initializer && ts.isBindingElement(node);
    return {
      kind: "bind",
      name: name.text,
      fallback: hasFallback ? lower(initializer, scope, 0) : undefined,
    };
  }
  const fields: [StringValue, Pattern][] = [];
  let rest: Pattern | undefined;
  name.elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return;

    const key = element.propertyName ?? element.name;
    const pattern = lowerBinding(element, scope);
    if (element.dotDotDotToken || ts.isComputedPropertyName(key)) rest = pattern;
    else if (ts.isArrayBindingPattern(name))
      fields.push([stringValue(spanAt(scope, element), String(index)), pattern]);
    else if ("text" in key) fields.push([nameAt(scope, key), pattern]);
  });
  return { kind: "fields", fields, rest };
}

function lower(node: TS.Node, scope: Scope, depth: number): Expression {
  const inner = unwrapped(node);
  const form =
    depth < LIMITS.depth
      ? formOf(inner, scope, (part) => lower(part, scope, depth + 1))
      : ({ kind: "other" } as const);
  return Object.assign(form, { at: spanAt(scope, inner), value: () => evaluate(inner, scope) });
}

type Lower = (node: TS.Node) => Expression;

function formOf(node: TS.Node, scope: Scope, part: Lower): Form {
  if (ts.isIdentifier(node)) return { kind: "name", name: node.text };
  if (ts.isPropertyAccessExpression(node)) {
    const key = nameAt(scope, node.name);
    return {
      kind: "member",
      object: part(node.expression),
      key: { kind: "other", at: key, value: () => key },
    };
  }
  if (ts.isElementAccessExpression(node))
    return { kind: "member", object: part(node.expression), key: part(node.argumentExpression) };
  if (isCall(node)) return callFormOf(node, scope, part);
  if (ts.isBinaryExpression(node)) {
    const operator = ts.tokenToString(node.operatorToken.kind) ?? "";
    const [left, right] = [part(node.left), part(node.right)];
    return /^(\?\?|\|\|)?=$/.test(operator)
      ? { kind: "assign", target: left, source: right }
      : { kind: "binary", operator, left, right };
  }
  if (ts.isPrefixUnaryExpression(node))
    return {
      kind: "unary",
      operator: ts.tokenToString(node.operator) ?? "",
      operand: part(node.operand),
    };
  if (ts.isTypeOfExpression(node))
    return { kind: "unary", operator: "typeof", operand: part(node.expression) };
  if (ts.isConditionalExpression(node))
    return {
      kind: "if",
      test: part(node.condition),
      branches: [node.whenTrue, node.whenFalse].map(part),
    };
  if (ts.isFunctionDeclaration(node) && isFunction(node)) {
    const init = {
      ...functionForm(node, scope),
      at: spanAt(scope, node),
      value: () => evaluate(node, scope),
    };
    return { kind: "let", pattern: { kind: "bind", name: node.name?.text ?? "" }, init };
  }
  if (isFunction(node)) return functionForm(node, scope);
  if (ts.isObjectLiteralExpression(node))
    return {
      kind: "group",
      parts: node.properties.map((member) => [plainNameOf(member), part(heldBy(member))]),
    };
  if (ts.isArrayLiteralExpression(node))
    return {
      kind: "group",
      parts: node.elements.map((element, index) => [String(index), part(element)]),
    };
  if (ts.isTemplateExpression(node))
    return {
      kind: "group",
      parts: node.templateSpans.map(({ expression }, index) => [String(index), part(expression)]),
    };
  return statementForm(node, scope, part);
}

function functionForm(node: FunctionNode, scope: Scope): Form {
  return { kind: "function", code: () => lowerFunction({ kind: "function", node, scope }) };
}

function heldBy(member: TS.ObjectLiteralElementLike): TS.Node {
  if (ts.isPropertyAssignment(member)) return member.initializer;
  if (ts.isSpreadAssignment(member)) return member.expression;
  return ts.isShorthandPropertyAssignment(member) ? member.name : member;
}

function statementForm(node: TS.Node, scope: Scope, part: Lower): Form {
  if (ts.isVariableDeclaration(node)) {
    const at = spanAt(scope, node);
    const init = node.initializer
      ? part(node.initializer)
      : ({ kind: "other", at, value: () => unknownValue(at) } as const);
    return { kind: "let", pattern: lowerBinding(node, scope), init };
  }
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
  if ((ts.isReturnStatement(node) || ts.isThrowStatement(node)) && node.expression)
    return { kind: "return", result: part(node.expression) };
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const [variable] = ts.isVariableDeclarationList(node.initializer)
      ? node.initializer.declarations
      : [];
    return {
      kind: "loop",
      pattern: variable ? lowerBinding(variable, scope) : WILDCARD,
      over: part(node.expression),
      body: part(node.statement),
    };
  }
  const children = ts.isTypeNode(node) ? [] : statementsIn(node);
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

/** The methods of JavaScript's own types, which are not looked for in the project. */
const STANDARD_METHODS = new Set(
  words(`has push concat includes indexOf join split replace startsWith endsWith test match log error
  then catch find filter map call`),
);

/** Names that both clients and a project's own classes have. */
const USUAL_METHODS = new Set(words("get set add delete post put patch send write append"));

function callFormOf(call: Call, scope: Scope, part: Lower): CallForm {
  const at = spanAt(scope, call);
  const callee = calleeOf(call);
  const receiver = receiverOf(call);
  const name = callee ? nameAt(scope, callee, "typescript") : stringValue(at, "");

  function callees(): FunctionCode[] | undefined {
    const known = typedMeaningOf(evaluate(call.expression, scope), scope);
    if (known?.kind === "function") return [lowerFunction(known)];
    if (known?.kind === "class") return undefined;
    if (known || !receiver || STANDARD_METHODS.has(name.value)) return [];
    return answersInTurn("method", name.value, LIMITS.namesakes, (search) =>
      lookUp(scope, name, search),
    )?.flatMap((resolved) => functionOf(resolved, at, scope) ?? []);
  }

  return {
    kind: "call",
    name,
    receiver: receiver ? part(receiver) : undefined,
    args: argumentsOfCall(call).map(part),
    callees,
    hasUsualName: receiver !== undefined && USUAL_METHODS.has(name.value),
    parser: () => parserOf(call, scope),
  };
}

function parserOf(call: Call, scope: Scope): ReturnType<CallForm["parser"]> {
  const isParse =
    /^(safeP|p)arse(Async)?$/.test(calleeOf(call)?.text ?? "") &&
    receiverOf(call)?.getText(scope.file.tree) !== "JSON";
  const receiver = isParse ? receiverOf(call) : undefined;
  if (!receiver) return "none";
  const node = zodNodeOf(evaluate(receiver, scope), scope);
  return node ? { kind: "zod", schema: zodSchemaOf(node) } : "unknown";
}
