import {
  intrinsic,
  literal,
  SUBJECT,
  WILDCARD,
  type Arm,
  type Expression,
  type Form,
  type Pattern,
} from "../../flow/code";
import type { Node } from "../parser";
import { childOf, childrenOfType, operatorBetween, undecorated } from "../syntax";
import type { Lowering } from "./lower";

/** A variable belongs to its whole function, so each is declared before the first statement that sets it. */
export function bodyOf(block: Node, parameters: readonly string[], code: Lowering): Expression {
  const declared = new Set(parameters);
  const statements = block.children.flatMap((statement): Expression[] => {
    const names = variablesSetIn(statement, code, declared).filter(
      (name) => !declared.has(name) && declared.add(name),
    );
    const lowered = code.lower(statement);
    const { at } = lowered;
    const own =
      lowered.kind === "assign" && lowered.target.kind === "name" ? lowered.target.name : undefined;
    const before = { ...at, end: at.start };
    const isFirst = lowered.kind === "assign" && own !== undefined && names.includes(own);
    return [
      ...names
        .filter((name) => name !== own)
        .map((name) => bound(name, literal(undefined, before), before)),
      isFirst ? bound(own, lowered.source, at) : lowered,
    ];
  });
  return { kind: "block", statements, hasValue: false, at: code.at(block) };
}

function bound(name: string, init: Expression, at: Expression["at"]): Expression {
  return { kind: "let", pattern: { kind: "bind", name }, init, at };
}

/** The names of a `global` or `nonlocal` go into `others`. */
function variablesSetIn(node: Node, code: Lowering, others: Set<string>): string[] {
  const namesIn = (target: Node | undefined): string[] => {
    if (target?.type === "identifier") return [code.text(target)];
    return target && !/^(attribute|subscript)$/.test(target.type)
      ? target.children.flatMap(namesIn)
      : [];
  };
  if (/^(global|nonlocal)_statement$/.test(node.type))
    for (const name of namesIn(node)) others.add(name);
  if (node.type === "function_definition") return namesIn(childOf(node, "name"));
  const isSetter = /^(assignment|for_statement|named_expression|as_pattern_target)$/.test(
    node.type,
  );
  const inner = node.children.flatMap((child) =>
    child.children.length > 0 ? variablesSetIn(child, code, others) : [],
  );
  return isSetter ? [...namesIn(node.children[0]), ...inner] : inner;
}

function block(statements: readonly Expression[]): Form {
  return { kind: "block", statements, hasValue: false };
}

export function statementForm(node: Node, code: Lowering): Form {
  const { lower } = code;
  const [first, second] = node.children;
  const at = code.at(node);
  const part = (field: string): Expression =>
    lower(childOf(node, field) ?? { ...node, type: "pass_statement" });
  switch (node.type) {
    case "block":
    case "else_clause":
    case "finally_clause":
      return block(node.children.map(lower));
    case "expression_statement":
      return first && !second ? lower(first) : block(node.children.map(lower));
    case "assignment":
      return first && childOf(node, "right")
        ? assignment(first, part("right"), code)
        : literal(undefined, at);
    case "augmented_assignment": {
      const operator =
        first && second ? operatorBetween(first, second, code.unit).slice(0, -1) : "";
      return first
        ? assignment(first, code.binary(operator, lower(first), part("right"), at), code)
        : block([]);
    }
    case "return_statement":
      return { kind: "exit", how: "return", result: first && lower(first) };
    case "raise_statement":
      return { kind: "exit", how: "throw", result: first && lower(first) };
    case "break_statement":
    case "continue_statement":
      return { kind: "exit", how: node.type === "break_statement" ? "break" : "continue" };
    case "assert_statement":
      return first
        ? {
            kind: "if",
            cases: [[code.condition(first), literal(undefined, at)]],
            otherwise: { kind: "exit", how: "throw", at },
          }
        : block([]);
    case "if_statement":
      return ifChain(node, code);
    case "for_statement":
    case "while_statement":
      return loopOf(node, code);
    case "try_statement":
      return tryOf(node, code);
    case "with_statement":
      return block([
        ...(first?.children ?? []).flatMap(({ children }) => children.map(lower)),
        part("body"),
      ]);
    case "as_pattern":
      return first && second?.children[0]
        ? assignment(second.children[0], lower(first), code)
        : block([]);
    case "match_statement":
      return {
        kind: "match",
        subject: part("subject"),
        arms: (childOf(node, "body")?.children ?? []).map((clause) => armOf(clause, code)),
      };
    case "function_definition":
    case "decorated_definition": {
      const name = childOf(undecorated(node), "name");
      if (!name || undecorated(node).type !== "function_definition")
        return { kind: "opaque", parts: undefined };
      const source = { kind: "function", code: code.function(undecorated(node)), at } as const;
      return block([{ kind: "assign", target: lower(name), source, at }]);
    }
    case "class_definition":
    case "ERROR":
      return { kind: "opaque", parts: undefined };
    default:
      // `del name` is how Python says that a parameter is unused on purpose.
      return /^(pass|import|import_from|global|nonlocal)_statement$/.test(node.type)
        ? literal(undefined, at)
        : { kind: "opaque", parts: node.children.map(lower) };
  }
}

function assignment(target: Node, source: Expression, code: Lowering): Form {
  const at = code.at(target);
  const [object, key] = target.children;
  if (target.type === "subscript" && object && key && key.type !== "slice")
    return {
      kind: "assign",
      target: { kind: "member", object: code.lower(object), key: code.lower(key), at },
      source,
    };
  if (!/pattern|^(tuple|list)$/.test(target.type))
    return { kind: "assign", target: code.lower(target), source };
  const all: Expression = { kind: "name", name: SUBJECT, at };
  const hasStar = target.children.some(({ type }) => type === "list_splat_pattern");
  const parts = target.children.map((each, index): Expression => {
    const item: Expression = hasStar
      ? intrinsic("computed", [all], at)
      : { kind: "member", object: all, key: literal(index, at), at };
    return {
      ...assignment(
        each.type === "list_splat_pattern" ? (each.children[0] ?? each) : each,
        item,
        code,
      ),
      at,
    };
  });
  return block([bound(SUBJECT, source, source.at), ...parts]);
}

function ifChain(node: Node, code: Lowering): Form {
  const cases = [node, ...childrenOfType(node, "elif_clause")].flatMap((clause) => {
    const [test, body] = [childOf(clause, "condition"), childOf(clause, "consequence")];
    return test && body ? [[code.condition(test), code.lower(body)] as const] : [];
  });
  const [otherwise] = childrenOfType(node, "else_clause");
  return { kind: "if", cases, otherwise: otherwise && code.lower(otherwise) };
}

function loopOf(node: Node, code: Lowering): Form {
  const at = code.at(node);
  const [target, source, test, body = node, otherwise] = [
    "left",
    "right",
    "condition",
    "body",
    "alternative",
  ].map((field) => childOf(node, field));
  const item: Expression = { kind: "name", name: "#each", at };
  const steps = [
    ...(target ? [{ ...assignment(target, item, code), at: code.at(target) }] : []),
    ...(body === node ? [] : [code.lower(body)]),
  ];
  const loop: Form = {
    kind: "loop",
    each: source && [
      { kind: "bind", name: "#each" },
      intrinsic("iter", [code.lower(source)], code.at(source)),
    ],
    test: test && test.type !== "true" ? code.condition(test) : undefined,
    body: { ...block(steps), at },
  };
  // Whether a `break` skipped it is not followed.
  return otherwise ? block([{ ...loop, at }, maybe([code.lower(otherwise)], at)]) : loop;
}

/** Any one of some ways, or else the last. */
function maybe(
  ways: readonly Expression[],
  at: Expression["at"],
  otherwise?: Expression,
): Expression {
  const place = { ...at, end: at.start };
  return {
    kind: "if",
    cases: ways.map((way) => [intrinsic("unknown", [], { ...place }), way]),
    otherwise,
    at,
  };
}

/** Which clause takes an error is not followed. Without one for all errors, it may go on up. */
function tryOf(node: Node, code: Lowering): Form {
  const at = code.at(node);
  const clauses = childrenOfType(node, "except_clause");
  const error: Expression = { kind: "name", name: "#error", at };
  const ways = clauses.map((clause): Expression => {
    const alias = childOf(childOf(clause, "value"), "alias")?.children[0];
    const named = alias ? [{ ...assignment(alias, error, code), at: code.at(alias) }] : [];
    return {
      ...block([...named, ...childrenOfType(clause, "block").map(code.lower)]),
      at: code.at(clause),
    };
  });
  const takesAll = /^except\s*(:|(Base)?Exception\b)/.test(code.text(clauses.at(-1)));
  const last: Expression | undefined = takesAll
    ? ways.pop()
    : { kind: "exit", how: "throw", result: error, at };
  const rescue = {
    pattern: { kind: "bind", name: "#error" },
    body: maybe(ways, at, last),
  } as const;
  const [cleanup] = childrenOfType(node, "finally_clause");
  const parts = [childOf(node, "body") ?? [], childrenOfType(node, "else_clause")]
    .flat()
    .map(code.lower);
  const body = {
    ...block(parts),
    at: { ...at, end: parts.length > 1 ? at.end : (parts[0]?.at.end ?? at.end) },
  };
  return {
    kind: "try",
    body,
    rescue: clauses.length > 0 ? rescue : undefined,
    cleanup: cleanup && code.lower(cleanup),
  };
}

function armOf(clause: Node, code: Lowering): Arm {
  const [written, second] = childrenOfType(clause, "case_pattern");
  const guard = childOf(clause, "guard")?.children[0];
  return {
    pattern: written && !second ? casePattern(written, code) : unknownPattern(clause, code),
    guard: guard && code.condition(guard),
    body: code.lower(childOf(clause, "consequence") ?? { ...clause, type: "pass_statement" }),
  };
}

function casePattern(node: Node, code: Lowering): Pattern {
  const [first, ...others] = node.children;
  const at = code.at(node);
  if (node.type === "case_pattern") {
    if (!first) return WILDCARD;
    return code.text(node).startsWith("-") ? unknownPattern(node, code) : casePattern(first, code);
  }
  if (node.type === "union_pattern")
    return { kind: "any", options: node.children.map((each) => casePattern(each, code)) };
  if (node.type !== "dotted_name" || !first)
    return /^(string|integer|float|true|false)$/.test(node.type)
      ? { kind: "constant", value: code.lower(node) }
      : unknownPattern(node, code);
  if (others.length === 0) return { kind: "bind", name: code.text(first) };
  const member = (object: Expression, key: Node): Expression => ({
    kind: "member",
    object,
    key: literal(code.text(key), code.at(key)),
    at,
  });
  return { kind: "constant", value: others.reduce(member, code.lower(first)) };
}

function unknownPattern(node: Node, code: Lowering): Pattern {
  const at = code.at(node);
  return {
    kind: "test",
    test: { kind: "opaque", parts: [{ kind: "name", name: SUBJECT, at }], at },
  };
}

/** The target of a comprehension. */
export function patternOf(target: Node, code: Lowering): Pattern {
  if (target.type === "identifier") return { kind: "bind", name: code.text(target) };
  return {
    kind: "fields",
    fields: target.children.map((each, index) => [
      literal(index, code.at(each)),
      patternOf(each, code),
    ]),
  };
}
