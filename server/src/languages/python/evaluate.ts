import { spanOf, type Span } from "../../model/span";
import {
  arrayValue,
  booleanValue,
  computedAt,
  makeEntry,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  unknownValue,
  writtenAs,
  type Entry,
  type Value,
} from "../../model/value";
import { printJavaScriptNumber } from "../../runtime/serde";
import { joinedText } from "../text";
import { evaluateCall } from "./calls";
import { evaluateName, memberOf } from "./definitions";
import { partsOfString, printedNumber } from "./literals";
import type { Node } from "./parser";
import { external, meaning, meaningOf, SOME_TEXT, spanAt, type Scope } from "./scope";
import { childOf, childrenOfType, expressionIn, operatorBetween, sourceOf } from "./syntax";

/** The value of an expression, as far as it is known before the program runs. A type is a value too. */
export function evaluate(node: Node, scope: Scope): Value {
  const at = spanAt(scope, node);
  return scope.evaluation.budget.nested(at, () => {
    const value = evaluateNode(node, scope);
    return value ? writtenAs(value, at) : unknownValue(at);
  });
}

function evaluateNode(node: Node, scope: Scope): Value | undefined {
  const at = spanAt(scope, node);
  const [first = node, second = node] = node.children;
  switch (node.type) {
    case "string":
    case "concatenated_string":
      return evaluateString(node, scope);
    case "integer":
    case "float": {
      const printed = printedNumber(node, scope.unit);
      return printed === undefined ? undefined : numberValue(at, printed);
    }
    case "true":
    case "false":
      return booleanValue(at, node.type === "true");
    case "none":
      return nullValue(at);
    case "ellipsis":
      return external("builtins.Ellipsis", at, scope);
    case "unary_operator": {
      const operand = evaluate(first, scope);
      const isNegated =
        operand.kind === "number" && scope.unit.text[node.start] === "-" && operand.value > 0;
      return isNegated ? numberValue(at, `-${operand.printed}`) : undefined;
    }
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
      return evaluateList(node, scope);
    case "list_comprehension":
      return evaluateSelection(node, scope);
    case "dictionary":
      return evaluateDictionary(node, scope);
    case "identifier":
      return evaluateName(sourceOf(node, scope.unit), at, scope);
    case "attribute":
    case "member_type":
      return memberOf(
        evaluate(first, scope),
        sourceOf(second, scope.unit),
        spanAt(scope, second),
        scope,
      );
    case "generic_type":
      return subscript(evaluate(first, scope), second.children, at, scope);
    case "subscript":
      return subscript(evaluate(first, scope), node.children.slice(1), at, scope);
    case "union_type":
    case "binary_operator":
      return operate(
        operatorBetween(first, second, scope.unit),
        evaluate(first, scope),
        evaluate(second, scope),
        at,
        scope,
      );
    case "await":
      return evaluate(first, scope);
    case "call":
      return evaluateCall(node, scope);
    default:
      return undefined;
  }
}

function evaluateString(node: Node, scope: Scope): Value | undefined {
  const parts = partsOfString(node, scope.unit);
  const text = joinedText(
    parts.map((part) => {
      if (typeof part === "string") return part;
      const value = part.isFormatted ? undefined : evaluate(part.expression, scope);
      if (value?.kind === "number") return value.printed;
      // How a member of an enum is printed depends on the release of Python.
      return value?.kind === "string" && part.expression.type !== "attribute"
        ? value.value
        : undefined;
    }),
  );
  const at = spanAt(scope, node);
  const isLiteral = parts.every((part) => typeof part === "string");
  return text === undefined
    ? external(SOME_TEXT, at, scope)
    : stringValue(isLiteral ? at : computedAt(at), text);
}

function evaluateList(node: Node, scope: Scope): Value {
  let isOpen = false;
  const items = node.children.flatMap((child) => {
    if (child.type !== "list_splat") return evaluate(child, scope);
    const spread = evaluate(child.children[0] ?? child, scope);
    isOpen ||= spread.kind !== "array" || spread.open;
    return spread.kind === "array" ? spread.items : [];
  });
  const at = spanAt(scope, node);
  // A tuple that loses an item may stop being one.
  return arrayValue(node.type === "list" ? at : computedAt(at), items, isOpen);
}

/** Any function that a comprehension picks from a list may become a tool. Of other values, it is not known which are left. */
function evaluateSelection(node: Node, scope: Scope): Value | undefined {
  const [clause, second] = childrenOfType(node, "for_in_clause");
  const [item, source] = [childOf(node, "body"), childOf(clause, "right")];
  if (
    !source ||
    second ||
    sourceOf(item, scope.unit) !== sourceOf(childOf(clause, "left"), scope.unit)
  )
    return undefined;
  const all = evaluate(source, scope);
  return all.kind === "array" &&
    all.items.some((each) => meaningOf(each, scope)?.kind === "function")
    ? all
    : undefined;
}

function evaluateDictionary(node: Node, scope: Scope): Value {
  let isOpen = false;
  const entries = node.children.flatMap((child): readonly Entry[] => {
    const [keyNode = child.children[0] ?? child, valueNode] = [
      childOf(child, "key"),
      childOf(child, "value"),
    ];
    const key = evaluate(keyNode, scope);
    if (valueNode && key.kind === "string")
      return [
        makeEntry(
          stringValue(key.via ? computedAt(key.via) : key, key.value),
          evaluate(valueNode, scope),
          child.end,
        ),
      ];
    isOpen ||= key.kind !== "object" || key.open;
    return key.kind === "object" ? key.entries : [];
  });
  const object = objectValue(spanAt(scope, node), entries, isOpen);
  // To replace what was spread is no mistake.
  return node.children.some(({ type }) => type !== "pair") ? { ...object, shadowed: [] } : object;
}

function subscript(base: Value, nodes: readonly Node[], at: Span, scope: Scope): Value | undefined {
  const args = nodes.map((node) => evaluate(node, scope));
  const [key] = args;
  if (base.kind === "object")
    return base.entries.find(({ name }) => key?.kind === "string" && name === key.value)?.value;
  if (base.kind === "array")
    return key?.kind === "number" && !base.open ? base.items.at(key.value) : undefined;
  return meaning({ kind: "generic", base, args }, at, scope);
}

const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "**": (a, b) => a ** b,
};

function operate(
  operator: string,
  left: Value,
  right: Value,
  place: Span,
  scope: Scope,
): Value | undefined {
  const at = computedAt(place);
  if (left.kind === "number" && right.kind === "number") {
    const result = ARITHMETIC[operator]?.(left.value, right.value);
    return result !== undefined && Number.isFinite(result)
      ? numberValue(at, printJavaScriptNumber(result))
      : undefined;
  }
  if (left.kind === "object" && right.kind === "object")
    return {
      ...objectValue(at, [...left.entries, ...right.entries], left.open || right.open),
      shadowed: [],
    };
  if (operator === "|") return meaning({ kind: "union", options: [left, right] }, at, scope);
  if (operator !== "+") return undefined;
  if (left.kind === "array" && right.kind === "array")
    return arrayValue(at, [...left.items, ...right.items], left.open || right.open);
  const text = joinedText(
    [left, right].map((each) => (each.kind === "string" ? each.value : undefined)),
  );
  return text === undefined ? undefined : stringValue(at, text);
}

/** What an annotation in quotes stands for. */
export function evaluateQuoted(quoted: Value, scope: Scope): Value {
  if (quoted.kind !== "string") return quoted;
  const { unit, start, end, value } = quoted;
  const offset = unit.text.slice(start, end).indexOf(value);
  const { root, error } = expressionIn(value, start + offset);
  if (offset < 0 || error !== undefined) return unknownValue(spanOf(unit, start, end));
  return scope.evaluation.budget.follow(quoted, () => evaluate(root, { ...scope, unit }));
}
