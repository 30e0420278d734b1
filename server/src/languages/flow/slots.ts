import { firstOf, lowest } from "../../model/collections";
import { pathKey } from "../../model/handler";
import type { Span } from "../../model/span";
import { type Expression, type FunctionCode, type Pattern } from "./code";
import { enterBlind, type Entrance, type Slot } from "./entrance";
import { opened, optionsOf, payloadOf } from "./held";
import type { Linked } from "./links";
import type { Program } from "./run";
import { namesBoundBy, namesIn, wayTo } from "./walk";

/** Finds where a function takes a tool's name and its arguments, by what it does with its parameters. */

/** The part of a function's parameters that an expression in it comes to. */
export function slotOf(
  value: Expression,
  way: readonly Expression[],
  callee: Linked,
  program: Program,
): Slot | undefined {
  const wanted = namesIn(value);
  const lets = bindingsOn(way)
    .reverse()
    .filter(({ pattern, init }) => {
      const isNeeded = namesBoundBy(pattern).some((name) => wanted.has(name));
      if (isNeeded) namesIn(init, wanted);
      return isNeeded;
    });
  const statements = [...lets.reverse().map((each) => ({ ...each, kind: "let" as const })), value];
  const body: Expression = { kind: "block", statements, hasValue: true, at: value.at };
  const { result } = enterBlind(
    { ...callee, code: { ...callee.code, body, resultType: undefined } },
    program,
  );
  return firstOf(optionsOf(result), (option) => {
    const inner = opened(payloadOf(option));
    const argument = inner.kind === "struct" ? inner.rest : inner;
    return argument?.kind === "unknown" ? argument.path : undefined;
  });
}

export interface Binding {
  readonly pattern: Pattern;
  readonly init: Expression;
  readonly at: Span;
}

/** What is bound on the way to a place, in order. */
export function bindingsOn(way: readonly Expression[]): Binding[] {
  return way.flatMap((node, index): Binding[] => {
    const next = way[index + 1];
    const { at } = node;
    if (node.kind === "block")
      return node.statements.slice(0, next ? node.statements.indexOf(next) : 0).flatMap(letsIn);
    if (node.kind === "if")
      return node.cases.flatMap(([test, body]) => (body === next ? letsIn(test) : []));
    if (node.kind === "match")
      return node.arms.flatMap(({ pattern, body }) =>
        body === next ? { pattern, init: node.subject, at } : [],
      );
    if (node.kind === "function")
      return next
        ? node.code.parameters.map(({ pattern }) => ({
            pattern,
            init: { kind: "opaque", parts: [], at },
            at,
          }))
        : [];
    if (node.kind !== "loop" || !node.each || next !== node.body) return [];
    const [pattern, object] = node.each;
    return [
      { pattern, init: { kind: "member", object, key: { kind: "literal", value: 0, at }, at }, at },
    ];
  });
}

function letsIn(node: Expression): Binding[] {
  if (node.kind === "let") return [node];
  // `let .. else` is lowered to `let .. || ..`, and a chain of `let`s has `&&`.
  if (node.kind === "binary") return [node.left, node.right].flatMap(letsIn);
  return [];
}

/** The slot that a function compares with the tool's name, which is spelt at `branch`. */
export function slotOfName(
  callee: Linked,
  branch: Span,
  word: string,
  program: Program,
): Entrance["name"] {
  const way = wayTo(branch, callee.code.body);
  const index = way.findLastIndex(({ kind }) => kind === "match" || kind === "binary");
  const node = way[index];
  // A comparison that is only kept as a flag does not pick the code that runs.
  const outer = way.slice(0, index).findLast(({ kind }) => kind !== "binary" && kind !== "unary");
  if (node?.kind === "binary" && outer?.kind !== "if" && outer?.kind !== "match") return undefined;
  const subject =
    node?.kind === "binary"
      ? [node.left, node.right].find((side) => side !== way[index + 1])
      : node?.kind === "match" && node.subject;
  if (!subject) return undefined;
  const slot = program.links.shared(subject, (links) =>
    slotOf(subject, way.slice(0, index + 1), callee, { ...program, links }),
  );
  return slot ? [slot, word, node?.kind === "match" ? subject : undefined] : undefined;
}

/** The `if` or the `match` that holds the code for the name at `branch`. Undefined for a guard, which that code follows. */
export function choiceAround(branch: Span, { body }: FunctionCode): Span | undefined {
  const way = wayTo(branch, body);
  const index = way.findLastIndex(({ kind }) => kind === "if" || kind === "match");
  const choice = way[index];
  const isGuard =
    choice?.kind === "if" &&
    way.slice(index).some((node) => "operator" in node && node.operator.startsWith("!")) &&
    choice.cases.some(([test, then]) => test === way[index + 1] && leaves(then));
  return isGuard ? undefined : choice?.at;
}

function leaves(node: Expression): boolean {
  return node.kind === "block" ? node.statements.some(leaves) : node.kind === "exit";
}

/** The slot under which most of the declared parameters are read, or which is parsed. */
export function slotOfArguments(
  callee: Linked,
  name: Entrance["name"],
  declares: (key: string) => boolean,
  program: Program,
): Slot | undefined {
  const { reads, parses } = enterBlind(callee, program, name).notes;
  const holders = [...Map.groupBy(reads, ({ path }) => pathKey(path)).values()].flatMap(([read]) =>
    read && declares(read.name.value) ? [read.path.slice(0, -1)] : [],
  );
  const [best] = lowest([...Map.groupBy(holders, pathKey).values()], ({ length }) => -length);
  return best?.[0] ?? parses[0]?.path;
}

/** A function of some names, with these statements. */
export function functionOf(
  names: readonly string[],
  statements: readonly Expression[],
  like: FunctionCode,
): FunctionCode {
  const { at } = like;
  const parameters = names.map((name) => ({ pattern: { kind: "bind" as const, name }, at }));
  return {
    name: like.name,
    at,
    parameters,
    body: { kind: "block", statements, hasValue: false, at: like.body.at },
  };
}
