import { remember } from "../../../model/collections";
import { LIMITS } from "../../../model/limits";
import type { Span, Unit } from "../../../model/span";
import {
  intrinsic,
  literal,
  SELF,
  SPLAT,
  type Expression,
  type Form,
  type FunctionCode,
  type Parameter,
  type Part,
} from "../../flow/code";
import { partsOfString, printedNumber } from "../literals";
import type { Node } from "../parser";
import {
  argumentsOfCall,
  childOf,
  operatorBetween,
  parametersOf,
  sourceOf,
  spanOfNode,
  undecorated,
} from "../syntax";
import { bodyOf, patternOf, statementForm } from "./lower-statements";

const lowered = new WeakMap<Node, FunctionCode>();

/** A method's first parameter is `SELF`, and no parameter of its code. */
export function lowerFunction(node: Node, unit: Unit, isBound: boolean): FunctionCode {
  return remember(lowered, node, () => {
    const [first] = isBound ? parametersOf(undecorated(node)) : [];
    return new Lowering(unit, first && sourceOf(first.name, unit)).function(
      undecorated(node),
      Number(isBound),
    );
  });
}

const OPERATORS: Readonly<Record<string, string>> = {
  and: "&&",
  or: "||",
  "==": "===",
  "!=": "!==",
  is: "===",
  "is not": "!==",
};

/** Reads Python into the code that handlers are run from. */
export class Lowering {
  private depth = 0;

  constructor(
    readonly unit: Unit,
    private readonly self: string | undefined,
  ) {}

  at(node: Node): Span {
    return spanOfNode(node, this.unit);
  }

  text(node: Node | undefined): string {
    return sourceOf(node, this.unit);
  }

  readonly lower = (node: Node): Expression => {
    const form =
      ++this.depth > LIMITS.depth
        ? ({ kind: "opaque", parts: undefined } as const)
        : (this.expressionForm(node) ?? statementForm(node, this));
    this.depth--;
    return { ...form, at: this.at(node) };
  };

  /** Python takes an empty collection for false. */
  condition(node: Node): Expression {
    const [left, right] = node.children;
    if (node.type === "boolean_operator" && left && right)
      return this.binary(
        operatorBetween(left, right, this.unit),
        this.condition(left),
        this.condition(right),
        this.at(node),
      );
    const value = this.lower(node);
    return /^(comparison|not)_operator$|^true$/.test(node.type)
      ? value
      : intrinsic("bool", [value], value.at);
  }

  function(definition: Node, skipped = 0): FunctionCode {
    const name = childOf(definition, "name");
    const all = parametersOf(definition).slice(skipped);
    const parameters = all.map(({ name: own, node, type, value, stars }): Parameter => {
      const bound = { kind: "bind", name: this.text(own) } as const;
      // A call there is a `Field` or its like, which the framework takes the place of.
      const pattern =
        value && value.type !== "call"
          ? ({ kind: "default", inner: bound, value: this.lower(value) } as const)
          : bound;
      return {
        pattern,
        at: this.at(node),
        type: type && this.at(type),
        isRest: stars === 1,
        label: stars === 2 ? SPLAT : bound.name,
      };
    });
    const body = childOf(definition, "body") ?? definition;
    const resultType = childOf(definition, "return_type");
    return {
      name: this.text(name),
      at: this.at(name ?? definition),
      parameters,
      body: name
        ? bodyOf(
            body,
            all.map((each) => this.text(each.name)),
            this,
          )
        : this.lower(body),
      resultType: resultType && this.at(resultType),
    };
  }

  binary(operator: string, left: Expression, right: Expression, at: Span): Expression {
    if (operator === "not in")
      return { kind: "unary", operator: "!", operand: this.binary("in", left, right, at), at };
    if (
      operator === "in" &&
      right.kind === "list" &&
      right.parts.length > 0 &&
      right.parts.every(({ kind }) => kind !== "spread") &&
      left.kind === "name"
    )
      return right.parts
        .map((part) => this.binary("==", left, part, at))
        .reduce((a, b) => this.binary("or", a, b, at));
    const own =
      OPERATORS[operator] ?? (/^([<>]=?|[-+*/]|\*\*)$/.test(operator) ? operator : undefined);
    if (own === undefined)
      return intrinsic(operator === "in" ? "in" : "computed", [left, right], at);
    // An absent argument is `undefined` here, and `None` to Python.
    const isWithNone = right.kind === "literal" && right.value === null;
    const isWithNumber =
      right.kind === "literal" && typeof right.value === "number" && own.length === 3;
    const operand = isWithNumber ? intrinsic("number", [left], left.at) : left;
    return {
      kind: "binary",
      operator: isWithNone ? own.slice(0, 2) : own,
      left: operand,
      right,
      at,
    };
  }

  private expressionForm(node: Node): Form | undefined {
    const { lower, unit } = this;
    const [first = node, second = node, third = node] = node.children;
    const at = this.at(node);
    switch (node.type) {
      case "identifier":
        return { kind: "name", name: this.text(node) === this.self ? SELF : this.text(node) };
      case "integer":
      case "float":
        return literal(Number(printedNumber(node, unit)), at);
      case "true":
      case "false":
        return literal(node.type === "true", at);
      case "none":
      case "ellipsis":
        return literal(null, at);
      case "string":
      case "concatenated_string":
        return this.string(node);
      case "attribute":
        return {
          kind: "member",
          object: lower(first),
          key: literal(this.text(second), this.at(second)),
        };
      case "subscript":
        return second.type === "slice"
          ? this.slice(first, second, at)
          : intrinsic("item", [lower(first), lower(second)], at);
      case "call":
        return this.call(node);
      case "binary_operator":
      case "boolean_operator":
        return this.binary(operatorBetween(first, second, unit), lower(first), lower(second), at);
      case "comparison_operator":
        return node.children
          .slice(1)
          .map((right, index) => {
            const left = node.children[index] ?? right;
            return this.binary(operatorBetween(left, right, unit), lower(left), lower(right), at);
          })
          .reduce((a, b) => this.binary("and", a, b, at));
      case "not_operator":
        return { kind: "unary", operator: "!", operand: this.condition(first) };
      case "unary_operator":
        return unit.text[node.start] === "-"
          ? { kind: "unary", operator: "-", operand: lower(first) }
          : intrinsic("computed", [lower(first)], at);
      case "await":
        return { kind: "unary", operator: "await", operand: lower(first) };
      case "conditional_expression":
        return {
          kind: "if",
          cases: [[this.condition(second), lower(first)]],
          otherwise: lower(third),
        };
      case "named_expression":
        return { kind: "assign", target: lower(first), source: lower(second) };
      case "lambda":
        return { kind: "function", code: this.function(node) };
      case "list":
      case "tuple":
      case "expression_list":
        return { kind: "list", parts: node.children.map(lower) };
      case "set": {
        const items = { kind: "list", parts: node.children.map(lower), at } as const;
        return items.parts.every(({ kind }) => kind === "literal")
          ? items
          : intrinsic("collected", [items], at);
      }
      case "pair":
        return { kind: "list", parts: [lower(first), lower(second)] };
      case "list_splat":
        return { kind: "spread", operand: lower(first) };
      case "dictionary":
        return {
          kind: "record",
          parts: node.children.map(({ type, children: [key = node, value = key] }): Part => [
            type === "pair" ? lower(key) : undefined,
            lower(value),
          ]),
        };
      case "list_comprehension":
      case "generator_expression":
        return this.comprehension(first, node.children.slice(1));
      case "set_comprehension":
      case "dictionary_comprehension":
        return intrinsic("collected", [this.comprehension(first, node.children.slice(1))], at);
      default:
        return undefined;
    }
  }

  private string(node: Node): Form {
    const at = this.at(node);
    const parts = partsOfString(node, this.unit);
    if (parts.every((part) => typeof part === "string")) return literal(parts.join(""), at);
    const hole = ({
      expression,
      isFormatted,
    }: Exclude<(typeof parts)[number], string>): Expression =>
      intrinsic(isFormatted ? "collected" : "str", [this.lower(expression)], at);
    const formats = node.children.flatMap(function inner(each): Node[] {
      return each.type === "format_expression"
        ? each.children.slice(0, 1)
        : each.children.flatMap(inner);
    });
    return {
      kind: "text",
      parts: [
        ...parts.map((part) => (typeof part === "string" ? literal(part, at) : hole(part))),
        ...formats.map(this.lower),
      ],
    };
  }

  private slice(object: Node, range: Node, at: Span): Expression {
    const isFromStart = range.children.length === 1 && /^:[^:]/.test(this.text(range));
    return intrinsic(
      isFromStart ? "first" : "computed",
      [object, ...range.children].map(this.lower),
      at,
    );
  }

  private call(node: Node): Form {
    const callee = childOf(node, "function") ?? node;
    const name = this.text(childOf(callee, "attribute") ?? callee);
    const all = argumentsOfCall(node);
    // With these, code can reach any variable.
    if (/^(locals|vars|currentframe)$/.test(name) && all.length === 0)
      return { kind: "opaque", parts: undefined };
    const named = all.filter(
      ({ type }) => type === "keyword_argument" || type === "dictionary_splat",
    );
    const labels = named.map((each) =>
      each.type === "dictionary_splat" ? SPLAT : this.text(childOf(each, "name")),
    );
    const args = [
      ...all.filter((each) => !named.includes(each)),
      ...named.map((each) => each.children.at(-1) ?? each),
    ].map(this.lower);
    const isNew = /^[A-Z]\w*[a-z]\w*$/.test(name);
    if (isNew && args.length === 1 && labels[0] === SPLAT) {
      const key = literal("model_validate", this.at(callee));
      return {
        kind: "call",
        callee: { kind: "member", object: this.lower(callee), key, at: key.at },
        args,
      };
    }
    return {
      kind: "call",
      callee: this.lower(callee),
      args,
      labels: labels.length > 0 ? labels : undefined,
      isNew,
    };
  }

  private comprehension(item: Node, [clause = item, ...rest]: readonly Node[]): Expression {
    const at = this.at(clause);
    const [target = clause, source = clause] = clause.children;
    const each = (body: Expression): Expression => ({
      kind: "function",
      code: { name: "", at: body.at, parameters: [{ pattern: patternOf(target, this), at }], body },
      at,
    });
    const next = rest.findIndex(({ type }) => type === "for_in_clause");
    const kept = (next < 0 ? rest : rest.slice(0, next)).reduce(
      (items, { children: [test = item] }) =>
        intrinsic("filter", [items, each(this.condition(test))], at),
      this.lower(source),
    );
    return next < 0
      ? intrinsic("map", [kept, each(this.lower(item))], at)
      : intrinsic("flatMap", [kept, each(this.comprehension(item, rest.slice(next)))], at);
  }
}
