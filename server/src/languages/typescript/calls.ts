import type * as TS from "typescript";
import { remember } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import type { Span } from "../../model/span";
import { unknownValue, type Value } from "../../model/value";
import { looksLikeSchema } from "../envelope";
import { sharedPart } from "../uncertainty";
import { builtInFunction, builtInMethod } from "./built-ins";
import { ts } from "./compiler";
import { GLOBALS, instanceOf, typedAs } from "./definitions";
import { evaluate, memberOf } from "./evaluate";
import { isTruthy } from "./operators";
import { packageCall } from "./package-calls";
import { meaningOf, spanAt, unknownFrom, type FunctionMeaning, type Scope } from "./scope";
import {
  argumentsOfCall,
  calleeOf,
  isFunction,
  ownDescendants,
  receiverOf,
  type Call,
} from "./syntax";
import { zodNodeOf } from "./zod/arguments";
import { callMethod } from "./zod/calls";
import { convertedByUser } from "./zod/publish";

/** Zod 3 publishes a second use of one schema as a `$ref`, so a call that makes one is only made once. */
export function evaluateCall(call: Call, scope: Scope): Value | undefined {
  let { frame } = scope;
  while (frame && !isInside(call, frame.fn)) frame = frame.outer;
  const made = remember(scope.zod.made, frame ?? scope.self?.node, () => new Map());
  const value = made.get(call) ?? callAfresh(call, scope);
  if (value && zodNodeOf(value, scope)) made.set(call, value);
  return value;
}

function isInside(node: TS.Node, outer: TS.Node): boolean {
  return (
    outer.pos <= node.pos && node.end <= outer.end && node.getSourceFile() === outer.getSourceFile()
  );
}

function callAfresh(call: Call, scope: Scope): Value | undefined {
  const at = spanAt(scope, call);
  if (call.expression.kind === ts.SyntaxKind.ImportKeyword)
    return builtInFunction("require", argumentsAt(call, scope), at, scope);
  const name = calleeOf(call);
  const receiverNode = receiverOf(call);
  const receiver = receiverNode && evaluate(receiverNode, scope);
  if (receiver && name && (receiver.kind === "array" || receiver.kind === "string"))
    return builtInMethod(receiver, name.text, argumentsAt(call, scope), at, scope);
  const schema = zodNodeOf(receiver, scope);
  if (schema && name?.text === "toJSONSchema")
    return convertedByUser(schema, 4, argumentsAt(call, scope)[0]?.(), at, scope);
  if (schema && name)
    return /arse(Async)?$/.test(name.text) ? undefined : callMethod(schema, name.text, call, scope);
  const callee =
    receiver && name
      ? memberOf(receiver, name.text, spanAt(scope, name), scope)
      : evaluate(call.expression, scope);
  const known = meaningOf(callee, scope);
  if (known?.kind === "package" && known.specifier === GLOBALS)
    return builtInFunction(known.path.join("."), argumentsAt(call, scope), at, scope);
  if (ts.isNewExpression(call)) return instanceOf(known, at, scope);
  if (known?.kind === "package") return packageCall(known, call, scope);
  if (known?.kind === "function") return callFunction(known, argumentsAt(call, scope), at);
  if (callee.kind === "unknown" && callee.why === "derived") return callee;
  return unknownFrom([callee], at, scope);
}

export type Arguments = readonly (() => Value)[];

/** A spread of unknown length makes the rest unknown. */
export function argumentsAt(call: Call, scope: Scope): Arguments {
  return argumentsOfCall(call).flatMap((arg) => {
    if (!ts.isSpreadElement(arg)) return () => evaluate(arg, scope);
    const spread = evaluate(arg.expression, scope);
    const items =
      spread.kind === "array" && !spread.open
        ? spread.items
        : Array<Value>(LIMITS.imports).fill(unknownValue(spanAt(scope, arg)));
    return items.map((item) => () => item);
  });
}

export function enter({ node, scope }: FunctionMeaning, args: Arguments): Scope {
  return { ...scope, frame: { fn: node, args, outer: scope.frame } };
}

/** What a function returns, if the way to that is known. */
export function callFunction(fn: FunctionMeaning, args: Arguments, at: Span): Value {
  const scope = enter(fn, args);
  const { body, type } = fn.node;
  return scope.budget.follow(at, () => {
    const result =
      body && ts.isBlock(body) ? returnedBy(body.statements, scope) : body && evaluate(body, scope);
    return result &&
      (result.kind !== "unknown" || result.handle !== undefined || result.why === "derived")
      ? result
      : (typedAs(type, scope) ?? unknownValue(at));
  });
}

function unblocked(statement: TS.Statement): readonly TS.Statement[] {
  return ts.isBlock(statement) ? statement.statements : [statement];
}

function returnedBy(statements: readonly TS.Statement[], scope: Scope): Value | undefined {
  for (const statement of statements) {
    if (ts.isReturnStatement(statement))
      return statement.expression && evaluate(statement.expression, scope);
    if (isFunction(statement) || ownDescendants(statement, ts.isReturnStatement).length === 0)
      continue;
    const unknown = unknownValue(spanAt(scope, statement));
    if (ts.isBlock(statement)) return returnedBy(statement.statements, scope) ?? unknown;
    const test = ts.isIfStatement(statement)
      ? isTruthy(evaluate(statement.expression, scope), scope)
      : undefined;
    if (!ts.isIfStatement(statement)) return unknown;
    const rest = statements.slice(statements.indexOf(statement) + 1);
    const after = (branch: TS.Statement | undefined): Value | undefined =>
      returnedBy([branch ?? [], rest].flat().flatMap(unblocked), scope);
    if (test !== undefined) return after(test ? statement.thenStatement : statement.elseStatement);
    const first = after(statement.thenStatement);
    const isSchema = first?.kind === "object" && looksLikeSchema(first);
    return (isSchema ? sharedPart(first, after(statement.elseStatement)) : undefined) ?? unknown;
  }
  return undefined;
}
