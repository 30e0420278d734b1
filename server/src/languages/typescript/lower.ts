import type * as TS from "typescript";
import { once, only } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { words } from "../../model/phrasing";
import type { Span } from "../../model/span";
import { stringValue } from "../../model/value";
import type { Caller, CallForm, Expression, Form, FunctionCode } from "../flow/code";
import { answersInTurn } from "../questions";
import { ts } from "./compiler";
import { evaluateDefinition } from "./definitions";
import { evaluate } from "./evaluate";
import { computedKeyOf, lowerBinding, statementForm, type Lower } from "./lower-statements";
import {
  isFunctionValue,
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
    callers: once(() => (name === "" ? [] : callersOf(name, isMemberOfSomething(node), at, scope))),
    parameters: node.parameters.map((parameter) => ({
      pattern: lowerBinding(parameter, scope, (part) => lower(part, scope, 0)),
      at: spanAt(scope, parameter.name),
      isRest: parameter.dotDotDotToken !== undefined,
    })),
    body: once(() => lower(node.body ?? node, scope, 0)),
  };
}

function functionOf(resolved: Resolved, at: Span, scope: Scope): FunctionCode | undefined {
  const known = meaningOf(evaluateDefinition(resolved, at), scope);
  return known?.kind === "function" ? lowerFunction(known) : undefined;
}

function isMemberOfSomething(fn: TS.Node): boolean {
  return [fn, fn.parent].some((each) => ts.isClassElement(each) || ts.isObjectLiteralElement(each));
}

export function callersOf(
  name: string,
  isMember: boolean,
  at: Span,
  scope: Scope,
): Caller[] | undefined {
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

function lower(node: TS.Node, scope: Scope, depth: number): Expression {
  const inner = unwrapped(node);
  const form =
    depth < LIMITS.depth
      ? formOf(inner, scope, (part) => lower(part, scope, depth + 1))
      : ({ kind: "other" } as const);
  return Object.assign(form, { at: spanAt(scope, inner), value: () => evaluate(inner, scope) });
}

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
      parts: node.properties.flatMap((member) => [
        ...computedKeyOf(member.name).map((key) => [undefined, part(key)] as const),
        [plainNameOf(member), part(heldBy(member))] as const,
      ]),
    };
  const copied = copiedBy(node);
  if (copied) return { kind: "unary", operator: "copy", operand: part(copied) };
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

/** `[...list]`, or a template that holds one value and nothing else. */
function copiedBy(node: TS.Node): TS.Node | undefined {
  const element = ts.isArrayLiteralExpression(node) ? only(node.elements) : undefined;
  if (element && ts.isSpreadElement(element)) return element.expression;
  const span =
    ts.isTemplateExpression(node) && node.head.text === "" ? only(node.templateSpans) : undefined;
  return span?.literal.text === "" ? span.expression : undefined;
}

function functionForm(node: FunctionNode, scope: Scope): Form {
  return { kind: "function", code: () => lowerFunction({ kind: "function", node, scope }) };
}

function heldBy(member: TS.ObjectLiteralElementLike): TS.Node {
  if (ts.isPropertyAssignment(member)) return member.initializer;
  if (ts.isSpreadAssignment(member)) return member.expression;
  return ts.isShorthandPropertyAssignment(member) ? member.name : member;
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
    if (known?.kind === "class" || (!known && !receiver)) return undefined;
    const isIndirect =
      receiver &&
      /^(call|apply)$/.test(name.value) &&
      isFunctionValue(evaluate(receiver, scope), scope);
    if (isIndirect) return undefined;
    if (known || !receiver || STANDARD_METHODS.has(name.value)) return [];
    return answersInTurn("method", name.value, LIMITS.namesakes, (search) =>
      lookUp(scope, name, search),
    )?.flatMap((resolved) => functionOf(resolved, at, scope) ?? []);
  }

  return {
    kind: "call",
    name,
    receiver: callee ? receiver && part(receiver) : part(call.expression),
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
