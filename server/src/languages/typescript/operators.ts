import type * as TS from "typescript";
import { isKind } from "../../model/collections";
import type { Span } from "../../model/span";
import {
  booleanValue,
  childrenOf,
  computedAt,
  unknownValue,
  writtenAs,
  type Value,
  type Written,
} from "../../model/value";
import { looksLikeSchema } from "../envelope";
import { sharedPart } from "../uncertainty";
import { ts } from "./compiler";
import { evaluate } from "./evaluate";
import { concatenated, isUndefined, numberFrom, undefinedAt } from "./primitives";
import { meaning, meaningOf, spanAt, unknownFrom, type Scope } from "./scope";
import { eitherShape } from "./zod/members";

/** Undefined where that is only known at run time. */
export function isTruthy(value: Value, scope: Scope): boolean | undefined {
  if (value.kind === "null" || isUndefined(value, scope)) return false;
  if (value.kind !== "unknown") return "value" in value ? Boolean(value.value) : true;
  return isKind(meaningOf(value, scope), "function", "class", "instance", "regexp", "zod")
    ? true
    : undefined;
}

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["**", (a, b) => a ** b],
]);

export function evaluateOperator(node: TS.Node, at: Written, scope: Scope): Value | undefined {
  if (ts.isConditionalExpression(node)) {
    const test = isTruthy(evaluate(node.condition, scope), scope);
    if (test !== undefined) return evaluate(test ? node.whenTrue : node.whenFalse, scope);
    return eitherOf(evaluate(node.whenTrue, scope), evaluate(node.whenFalse, scope), at, scope);
  }
  if (ts.isPrefixUnaryExpression(node)) {
    const operand = evaluate(node.operand, scope);
    const truth =
      node.operator === ts.SyntaxKind.ExclamationToken ? isTruthy(operand, scope) : undefined;
    if (truth !== undefined) return booleanValue(computedAt(at), !truth);
    return node.operator === ts.SyntaxKind.MinusToken && operand.kind === "number"
      ? numberFrom(at, -operand.value)
      : undefined;
  }
  return ts.isBinaryExpression(node) ? evaluateRow(node, scope) : undefined;
}

/** `a + b + c` nests to the left. It is read as the row that it looks like, so its length is no depth. */
function evaluateRow(last: TS.BinaryExpression, scope: Scope): Value {
  const row = [last];
  for (const { left } of row) if (ts.isBinaryExpression(left)) row.push(left);
  return row.reduceRight(
    (left, node) => {
      const at = spanAt(scope, node, "typescript");
      return writtenAs(applyOperator(left, node, computedAt(at), scope) ?? unknownValue(at), at);
    },
    evaluate((row.at(-1) ?? last).left, scope),
  );
}

function applyOperator(
  left: Value,
  node: TS.BinaryExpression,
  at: Span,
  scope: Scope,
): Value | undefined {
  const operator = ts.tokenToString(node.operatorToken.kind) ?? "";
  const right = (): Value => evaluate(node.right, scope);
  if (/^(\?\?|\|\||&&)$/.test(operator)) {
    const truth = isTruthy(left, scope);
    if (truth === undefined)
      return operator === "&&"
        ? eitherOf(right(), undefinedAt(at, scope), at, scope)
        : unknownFrom([left], at, scope);
    if (operator === "??") return left.kind === "null" || isUndefined(left, scope) ? right() : left;
    return truth === (operator === "&&") ? right() : left;
  }
  const other = right();
  if (/^[!=]==$/.test(operator)) {
    const [a, b] = [left, other].map((side) =>
      isUndefined(side, scope) ? "undefined" : "value" in side && JSON.stringify(side.value),
    );
    return a && b ? booleanValue(at, (a === b) === (operator === "===")) : undefined;
  }
  const apply = ARITHMETIC.get(operator);
  if (apply && left.kind === "number" && other.kind === "number")
    return numberFrom(at, apply(left.value, other.value));
  return operator === "+" ? concatenated([left, other], at, scope) : undefined;
}

/** The value of a condition. Where one branch is empty or absent, the other's members are optional. */
function eitherOf(a: Value, b: Value, at: Span, scope: Scope): Value {
  const isEmpty = (value: Value): boolean =>
    value.kind === "null" ||
    isUndefined(value, scope) ||
    (value.kind !== "unknown" && "open" in value && !value.open && childrenOf(value).length === 0);
  const [other] = [a, b].filter((value) => !isEmpty(value));
  if (!other) return unknownFrom([a, b], at, scope);
  if (!isEmpty(a) && !isEmpty(b))
    return (
      eitherShape(a, b, at, scope) ??
      (a.kind === "object" && looksLikeSchema(a) ? sharedPart(a, b) : undefined) ??
      unknownFrom([a, b], at, scope)
    );
  const perhaps = "open" in other ? other : undefined;
  return perhaps
    ? meaning({ kind: "perhaps", value: perhaps }, at, scope)
    : unknownFrom([a, b], at, scope);
}
