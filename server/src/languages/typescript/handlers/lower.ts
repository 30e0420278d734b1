import type * as TS from "typescript";
import { remember } from "../../../model/collections";
import { LIMITS } from "../../../model/limits";
import type { Span, Unit } from "../../../model/span";
import {
  intrinsic,
  literal,
  SELF,
  type Expression,
  type Form,
  type FunctionCode,
  type Part,
} from "../../flow/code";
import { ts } from "../compiler";
import { kept, spanAt, type Scope } from "../scope";
import {
  argumentsOfCall,
  functionNameOf,
  isCall,
  isFunction,
  plainNameOf,
  type FunctionNode,
} from "../syntax";
import { lowerPattern, statementForm } from "./lower-statements";

/** Turns syntax into the code that handlers are run from. */
export class Lowering {
  private depth = 0;

  constructor(private readonly scope: Scope) {}

  at(node: TS.Node): Span {
    return spanAt(this.scope, node);
  }

  readonly lower = (node: TS.Node): Expression => {
    if (isWrapper(node)) return this.lower(node.expression);
    const form: Form =
      ++this.depth < LIMITS.depth ? this.formOf(node) : { kind: "opaque", parts: undefined };
    this.depth--;
    return Object.assign(form, { at: this.at(node) });
  };

  key(name: TS.Node): Expression {
    if (ts.isComputedPropertyName(name)) return this.lower(name.expression);
    return literal(kept((name as TS.Identifier).text), this.at(name));
  }

  function(node: FunctionNode): FunctionCode {
    const parameters = node.parameters.filter((each) => plainNameOf(each) !== "this");
    return {
      name: kept(functionNameOf(node) ?? ""),
      at: this.at(node.name ?? node),
      parameters: parameters.map((parameter) => ({
        pattern: lowerPattern(parameter, this),
        at: this.at(parameter.name),
        type: this.typeAt(parameter.type),
        isRest: parameter.dotDotDotToken !== undefined,
      })),
      body: this.lower(node.body ?? node),
      resultType: this.typeAt(node.type),
    };
  }

  typeAt(type: TS.TypeNode | undefined): Span | undefined {
    const named = type && ts.isUnionTypeNode(type) ? type.types[0] : type;
    if (!named || !ts.isTypeReferenceNode(named)) return undefined;
    const isPromise = ts.isIdentifier(named.typeName) && named.typeName.text === "Promise";
    return isPromise ? this.typeAt(named.typeArguments?.[0]) : this.at(named.typeName);
  }

  private formOf(node: TS.Node): Form {
    const { lower } = this;
    if (ts.isIdentifier(node)) {
      if (node.text === "arguments") return { kind: "opaque", parts: undefined };
      return node.text === "undefined"
        ? { kind: "literal", value: undefined }
        : { kind: "name", name: kept(node.text) };
    }
    if (ts.isStringLiteralLike(node)) return { kind: "literal", value: kept(node.text) };
    if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
      const key = ts.isPropertyAccessExpression(node)
        ? this.key(node.name)
        : lower(node.argumentExpression);
      return {
        kind: "member",
        object: lower(node.expression),
        key,
        isOptional: ts.isOptionalChain(node),
      };
    }
    if (isCall(node)) {
      const args = argumentsOfCall(node).map(lower);
      if (node.expression.kind === ts.SyntaxKind.ImportKeyword)
        return args[0]?.kind === "literal"
          ? { kind: "name", name: "import" }
          : { kind: "opaque", parts: args };
      return {
        kind: "call",
        callee: lower(node.expression),
        args,
        isNew: ts.isNewExpression(node),
      };
    }
    if (ts.isBinaryExpression(node)) return this.binary(node);
    if (ts.isObjectLiteralExpression(node))
      return { kind: "record", parts: node.properties.map((each) => this.part(each)) };
    if (ts.isArrayLiteralExpression(node)) return { kind: "list", parts: node.elements.map(lower) };
    if (ts.isSpreadElement(node)) return { kind: "spread", operand: lower(node.expression) };
    if (ts.isTemplateExpression(node)) {
      const parts = node.templateSpans.flatMap((span) => [
        lower(span.expression),
        this.key(span.literal),
      ]);
      return { kind: "text", parts: [this.key(node.head), ...parts] };
    }
    if (ts.isConditionalExpression(node))
      return {
        kind: "if",
        cases: [[lower(node.condition), lower(node.whenTrue)]],
        otherwise: lower(node.whenFalse),
      };
    if (isFunction(node) && !ts.isFunctionDeclaration(node))
      return { kind: "function", code: this.function(node) };
    return this.atom(node) ?? this.unary(node) ?? statementForm(node, this);
  }

  private atom(node: TS.Node): Form | undefined {
    const { SyntaxKind } = ts;
    if (ts.isNumericLiteral(node)) return { kind: "literal", value: Number(node.text) };
    if (node.kind === SyntaxKind.NullKeyword) return { kind: "literal", value: null };
    if (node.kind === SyntaxKind.TrueKeyword || node.kind === SyntaxKind.FalseKeyword)
      return { kind: "literal", value: node.kind === SyntaxKind.TrueKeyword };
    if (node.kind === SyntaxKind.ThisKeyword) return { kind: "name", name: SELF };
    if (!ts.isRegularExpressionLiteral(node)) return undefined;
    return intrinsic("regexp", [literal(kept(node.text), this.at(node))], this.at(node));
  }

  private unary(node: TS.Node): Form | undefined {
    const { lower } = this;
    if (ts.isAwaitExpression(node))
      return { kind: "unary", operator: "await", operand: lower(node.expression) };
    if (ts.isTypeOfExpression(node))
      return { kind: "unary", operator: "typeof", operand: lower(node.expression) };
    const at = this.at(node);
    if (ts.isDeleteExpression(node))
      return { kind: "assign", target: lower(node.expression), source: literal(undefined, at) };
    if (!ts.isPrefixUnaryExpression(node) && !ts.isPostfixUnaryExpression(node)) return undefined;
    const [operator = "", operand] = [ts.tokenToString(node.operator), lower(node.operand)];
    if (operator === "-" && operand.kind === "literal")
      return { kind: "literal", value: -Number(operand.value) };
    if (operator === "!" || operator === "-" || operator === "+")
      return { kind: "unary", operator, operand };
    const source: Expression = {
      kind: "binary",
      operator: operator.charAt(0),
      left: operand,
      right: literal(1, at),
      at,
    };
    return operator === "~" ? source : { kind: "assign", target: operand, source };
  }

  private binary(node: TS.BinaryExpression): Form {
    const [operator = "", at] = [ts.tokenToString(node.operatorToken.kind), this.at(node)];
    const [left, right] = [this.lower(node.left), this.lower(node.right)];
    if (operator === "=") return { kind: "assign", target: left, source: right };
    if (operator === ",") return { kind: "block", statements: [left, right], hasValue: true };
    if (operator === "in") return intrinsic("in", [right, left], at);
    const { FirstCompoundAssignment, LastCompoundAssignment } = ts.SyntaxKind;
    const { kind } = node.operatorToken;
    if (kind < FirstCompoundAssignment || kind > LastCompoundAssignment)
      return { kind: "binary", operator, left, right };
    return {
      kind: "assign",
      target: left,
      source: { kind: "binary", operator: operator.slice(0, -1), left, right, at },
    };
  }

  private part(member: TS.ObjectLiteralElementLike): Part {
    if (ts.isSpreadAssignment(member)) return [undefined, this.lower(member.expression)];
    const key = this.key(member.name);
    if (ts.isShorthandPropertyAssignment(member)) return [key, this.lower(member.name)];
    return [key, this.lower(ts.isPropertyAssignment(member) ? member.initializer : member)];
  }
}

function isWrapper(node: TS.Node): node is TS.Node & { expression: TS.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isExpressionStatement(node) ||
    ts.isVoidExpression(node)
  );
}

const lowered = new WeakMap<Unit, Map<string, FunctionCode | Expression>>();

/** Code is kept with its unit, which the tools of one dispatcher share. */
function withUnit<T extends FunctionCode | Expression>(
  node: TS.Node,
  scope: Scope,
  lower: (code: Lowering) => T,
): T {
  const byPlace = remember(lowered, scope.unit, () => new Map());
  return remember(byPlace, `${node.kind} ${spanAt(scope, node).start} ${node.end - node.pos}`, () =>
    lower(new Lowering(scope)),
  ) as T;
}

export function lowerFunction(node: FunctionNode, scope: Scope): FunctionCode {
  return withUnit(node, scope, (code) => code.function(node));
}

export function lowerExpression(node: TS.Node, scope: Scope): Expression {
  return withUnit(node, scope, (code) => code.lower(node));
}
