import type { SyntaxNode } from "@lezer/common";
import {
  arrayValue,
  booleanValue,
  entriesOf,
  get,
  makeEntry,
  nullValue,
  numberValue,
  objectValue,
  stringOf,
  stringValue,
  unknownValue,
  writtenAs,
  type Entry,
  type StringValue,
  type Value,
  type Written,
} from "../../model/value";
import { printJavaScriptNumber } from "../../runtime/serde";
import { unescape } from "../escapes";
import { joinedText } from "../text";
import { evaluateCall, evaluateName } from "./definitions";
import { keptText, nodeAt, type Scope } from "./scope";
import { partsOf } from "./syntax";

/** The JSON that an expression comes to. Whatever needs the program to run is unknown. */
export function evaluate(node: SyntaxNode, scope: Scope): Value {
  const at = nodeAt(scope, node, "typescript");
  const value = scope.budget.nested(at, () => evaluateNode(node, scope) ?? unknownValue(at));
  return writtenAs(value, at);
}

function evaluateNode(node: SyntaxNode, scope: Scope): Value | undefined {
  const at = nodeAt(scope, node, "typescript");
  switch (node.name) {
    case "String":
      return literalString(node, scope);
    case "TemplateString":
      return template(node, scope);
    case "Number":
      return number(at, Number(keptText(scope, node).replaceAll("_", "")));
    case "BooleanLiteral":
      return booleanValue(at, keptText(scope, node) === "true");
    case "null":
      return nullValue(at);
    case "ObjectExpression":
      return object(node, scope);
    case "ArrayExpression":
      return array(node, scope);
    case "VariableName":
      return evaluateName(node, scope);
    case "CallExpression":
      return evaluateCall(node, scope);
    case "MemberExpression":
      return member(node, scope);
    case "BinaryExpression":
      return binary(node, scope);
    case "ParenthesizedExpression":
    case "PostfixExpression":
      return optional(partsOf(node)[0], scope);
    case "PrefixCast":
      return optional(node.lastChild, scope);
    case "UnaryExpression": {
      const operand = keptText(scope, node).startsWith("-")
        ? optional(node.lastChild, scope)
        : undefined;
      return operand?.kind === "number" ? number(at, -operand.value) : undefined;
    }
    default:
      return undefined;
  }
}

function optional(node: SyntaxNode | null | undefined, scope: Scope): Value | undefined {
  return node ? evaluate(node, scope) : undefined;
}

function number(at: Written, value: number): Value | undefined {
  return Number.isFinite(value) ? numberValue(at, printJavaScriptNumber(value)) : undefined;
}

function literalString(node: SyntaxNode, scope: Scope): StringValue {
  const content = keptText(scope, node).slice(1, -1);
  return stringValue(nodeAt(scope, node, "typescript"), unescape(content, "typescript"));
}

function displayed(value: Value | undefined): string | undefined {
  return value?.kind === "number" || value?.kind === "boolean"
    ? String(value.value)
    : stringOf(value);
}

function template(node: SyntaxNode, scope: Scope): Value | undefined {
  const holes = node.getChildren("Interpolation");
  if (holes.length === 0) return literalString(node, scope);
  const between = (from: number, to: number): string =>
    unescape(scope.file.text.slice(from, to), "typescript");
  const parts = holes.flatMap((hole, index) => [
    between(holes[index - 1]?.to ?? node.from + 1, hole.from),
    displayed(optional(partsOf(hole)[1], scope)),
  ]);
  const text = joinedText([...parts, between(holes.at(-1)?.to ?? 0, node.to - 1)]);
  return text === undefined ? undefined : stringValue(nodeAt(scope, node), text);
}

function binary(node: SyntaxNode, scope: Scope): Value | undefined {
  const [leftNode, operatorNode, rightNode] = partsOf(node);
  const operator = operatorNode && keptText(scope, operatorNode);
  if (operator === "as" || operator === "satisfies") return optional(leftNode, scope);
  if (operator !== "+" && operator !== "*") return undefined;
  const [left, right] = [optional(leftNode, scope), optional(rightNode, scope)];
  if (left?.kind === "number" && right?.kind === "number") {
    return number(
      nodeAt(scope, node),
      operator === "+" ? left.value + right.value : left.value * right.value,
    );
  }
  const text = operator === "+" ? joinedText([displayed(left), displayed(right)]) : undefined;
  return text === undefined ? undefined : stringValue(nodeAt(scope, node), text);
}

/** The name in `a.name` or `a["name"]`. */
export function memberName(node: SyntaxNode, scope: Scope): StringValue | undefined {
  const name = partsOf(node).at(-1);
  if (name?.name === "PropertyName") return stringValue(nodeAt(scope, name), keptText(scope, name));
  const key = name && name.from > node.from ? evaluate(name, scope) : undefined;
  return name && key?.kind === "string"
    ? stringValue(nodeAt(scope, name, name.name === "String" ? "typescript" : undefined), key.value)
    : undefined;
}

function member(node: SyntaxNode, scope: Scope): Value | undefined {
  const owner = optional(node.firstChild, scope);
  if (owner?.kind === "unknown") return owner;
  return get(owner, memberName(node, scope)?.value ?? "");
}

function array(node: SyntaxNode, scope: Scope): Value {
  const items: Value[] = [];
  let open = false;
  for (const part of partsOf(node)) {
    if (part.name === "Spread") continue;
    const value = evaluate(part, scope);
    const via = nodeAt(scope, { from: part.prevSibling?.from ?? part.from, to: part.to });
    if (part.prevSibling?.name !== "Spread") items.push(value);
    else {
      if (value.kind === "array") for (const item of value.items) items.push({ ...item, via });
      open ||= value.kind !== "array" || value.open;
    }
  }
  return arrayValue(nodeAt(scope, node, "typescript"), items, open);
}

export function propertyKey(property: SyntaxNode, scope: Scope): StringValue | undefined {
  const [first, second] = partsOf(property);
  const key = first?.name === "async" ? second : first;
  if (!key || key.name === "Spread") return undefined;
  if (key.name === "PropertyDefinition" || key.name === "Number") {
    // Renaming the key of `{ name }` would also rename the variable.
    return stringValue(nodeAt(scope, key, second ? "typescript" : undefined), keptText(scope, key));
  }
  if (key.name === "String" && property.from === key.from) return literalString(key, scope);
  const computed = stringOf(evaluate(key, scope));
  const via = nodeAt(scope, key);
  return computed === undefined ? undefined : { ...stringValue(via, computed), via };
}

function object(node: SyntaxNode, scope: Scope): Value {
  const entries: Entry[] = [];
  let open = false;
  for (const property of node.getChildren("Property")) {
    const parts = partsOf(property);
    const last = parts.at(-1);
    const key = propertyKey(property, scope);
    if (key && last) {
      if (parts.length > 1 && keptText(scope, last) === "undefined") continue;
      const value =
        parts.length > 1
          ? evaluate(last, scope)
          : writtenAs(evaluateName(last, scope), nodeAt(scope, last, "typescript"));
      entries.push(makeEntry(key, value, nodeAt(scope, property).end));
      continue;
    }
    const spread = parts[0]?.name === "Spread" ? optional(last, scope) : undefined;
    const via = nodeAt(scope, property);
    for (const entry of entriesOf(spread))
      entries.push({ ...entry, value: { ...entry.value, via } });
    open ||= spread?.kind !== "object" || spread.open;
  }
  return objectValue(nodeAt(scope, node, "typescript"), entries, open);
}
