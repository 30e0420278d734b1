import type * as TS from "typescript";
import type { Span } from "../../model/span";
import {
  booleanValue,
  computedAt,
  get,
  nullValue,
  unknownValue,
  writtenAs,
  type Value,
} from "../../model/value";
import { evaluateCall } from "./calls";
import { classMember, evaluateThis } from "./classes";
import { ts } from "./compiler";
import { evaluateName } from "./definitions";
import { evaluateArray, evaluateEnum, evaluateObject, type Wanted } from "./objects";
import { evaluateOperator } from "./operators";
import { packageMember } from "./package-calls";
import { concatenated, displayed, numberFrom, undefinedAt } from "./primitives";
import { meaning, meaningOf, nameAt, spanAt, unknownFrom, type Scope } from "./scope";
import { isCall, isFunction, unwrapped } from "./syntax";
import { zodMember } from "./zod/members";

/** The JSON that an expression comes to. Whatever needs the program to run is unknown. */
export function evaluate(node: TS.Node, scope: Scope, wanted?: Wanted): Value {
  const at = spanAt(scope, node, "typescript");
  return writtenAs(
    scope.budget.nested(at, () => evaluateNode(unwrapped(node), scope, wanted) ?? unknownValue(at)),
    at,
  );
}

function evaluateNode(node: TS.Node, scope: Scope, wanted?: Wanted): Value | undefined {
  const at = spanAt(scope, node, "typescript");
  const { SyntaxKind } = ts;
  if (ts.isStringLiteralLike(node)) return nameAt(scope, node, "typescript");
  if (ts.isObjectLiteralExpression(node)) return evaluateObject(node, scope, wanted);
  if (isCall(node)) return evaluateCall(node, scope);
  if (ts.isIdentifier(node)) return evaluateName(node.text, at, scope, wanted);
  if (ts.isPropertyAccessExpression(node)) {
    const name = node.name.text;
    return memberOf(
      evaluate(node.expression, scope, (key) => key === name),
      name,
      at,
      scope,
    );
  }
  if (ts.isNumericLiteral(node)) return numberFrom(at, Number(node.text));
  if (node.kind === SyntaxKind.TrueKeyword || node.kind === SyntaxKind.FalseKeyword)
    return booleanValue(at, node.kind === SyntaxKind.TrueKeyword);
  if (node.kind === SyntaxKind.NullKeyword) return nullValue(at);
  if (ts.isArrayLiteralExpression(node)) return evaluateArray(node, scope);
  if (isFunction(node)) return meaning({ kind: "function", node, scope }, at, scope);
  if (ts.isClassLike(node)) return meaning({ kind: "class", node, scope }, at, scope);
  if (ts.isEnumDeclaration(node)) return evaluateEnum(node, scope);
  if (ts.isShorthandPropertyAssignment(node)) return evaluateName(node.name.text, at, scope);
  if (node.kind === SyntaxKind.ThisKeyword) return evaluateThis(node, scope);
  if (ts.isRegularExpressionLiteral(node))
    return meaning({ kind: "regexp", literal: node.text, at }, at, scope);
  if (ts.isTemplateExpression(node)) {
    const parts = node.templateSpans.flatMap(({ expression, literal }) => [
      evaluate(expression, scope),
      nameAt(scope, literal),
    ]);
    return concatenated([nameAt(scope, node.head), ...parts], at, scope);
  }
  if (ts.isElementAccessExpression(node)) {
    const [owner, key] = [
      evaluate(node.expression, scope),
      displayed(evaluate(node.argumentExpression, scope)),
    ];
    return key === undefined ? unknownFrom([owner], at, scope) : memberOf(owner, key, at, scope);
  }
  return evaluateOperator(node, at, scope);
}

export function memberOf(owner: Value, name: string, at: Span, scope: Scope): Value {
  if (owner.kind === "object")
    return get(owner, name) ?? (owner.open ? unknownValue(at) : undefinedAt(at, scope));
  if (owner.kind === "array" && !owner.open) {
    const member =
      name === "length"
        ? numberFrom(computedAt(at), owner.items.length)
        : owner.items[Number(name)];
    return member ?? unknownValue(at);
  }
  const known = meaningOf(owner, scope);
  switch (known?.kind) {
    case "undefined":
      return owner;
    case "package":
      return packageMember(known, name, at, scope);
    case "zod":
      return zodMember(known.node, name, at, scope);
    case "module":
      return evaluateName({ kind: "export", subject: name, module: known.file }, at, scope);
    case "class":
    case "instance":
      return classMember(known, name, at) ?? unknownValue(at);
    case "parameter": {
      const typed = (): Value | undefined => {
        const outer = known.typed();
        return outer && memberOf(outer, name, at, scope);
      };
      return meaning({ ...known, typed }, at, scope);
    }
    default:
      return unknownValue(at, owner.kind === "unknown" ? owner.why : "run-time");
  }
}
