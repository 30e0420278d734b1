import {
  arrayValue,
  booleanValue,
  computedAt,
  nullValue,
  numberValue,
  stringValue,
  unknownValue,
  writtenAs,
  type Syntax,
  type Value,
} from "../../model/value";
import { evaluateCall, evaluateMethod } from "./calls";
import { evaluateName } from "./definitions";
import { Kind } from "./kind";
import { decodeNumber, decodeString } from "./literals";
import { evaluateMacro } from "./macros";
import { compactText, keptText, runAt, tokenAt, type Scope } from "./scope";
import { evaluateStruct } from "./structs";
import type { Run } from "./tokens";

/** The JSON that an expression comes to. Whatever needs the program to run is unknown. */
export function evaluate(run: Run, scope: Scope, syntax: Syntax = "rust"): Value {
  const at = runAt(scope, run, syntax);
  if (run.to <= run.from) return unknownValue(at);
  const value = scope.budget.nested(
    at,
    () => arithmetic(run, scope) ?? operand(run, scope, syntax) ?? unknownValue(at),
  );
  return writtenAs(value, at);
}

/** The value of a block, which is its last expression unless it can return earlier. */
export function evaluateBlock(opener: number, scope: Scope): Value {
  const { tokens } = scope;
  const body = tokens.inside(opener);
  const last = tokens.statements(body).at(-1);
  const returns = last !== undefined && tokens.is(last.from, "return");
  if (
    !last ||
    (last.to < body.to && !returns) ||
    tokens.someWord({ from: body.from, to: last.from }, /^return$/)
  ) {
    return unknownValue(tokenAt(scope, opener));
  }
  // Blocks chosen by `#[cfg]` leave the last one looking like the value.
  if (tokens.kind(tokens.before(last.from) - 1) === Kind.Hash)
    return unknownValue(tokenAt(scope, opener));
  return evaluate({ from: last.from + (returns ? 1 : 0), to: last.to }, scope);
}

const OPERATORS = new Map<number, (a: bigint, b: bigint) => bigint>([
  [Kind.Plus, (a, b) => a + b],
  [Kind.Minus, (a, b) => a - b],
  [Kind.Star, (a, b) => a * b],
]);

/** Limits are often written as `10 * 1024`. */
function arithmetic(run: Run, scope: Scope): Value | undefined {
  const { tokens } = scope;
  let split: number | undefined;
  for (let token = tokens.after(run.from); token < run.to; token = tokens.after(token)) {
    const kind = tokens.kind(token);
    if (kind === Kind.Pipe || kind === Kind.Logic) return undefined;
    const bindsTighter =
      kind === Kind.Star && split !== undefined && tokens.kind(split) !== Kind.Star;
    const previous = tokens.kind(token - 1);
    const isBinary = previous === Kind.Word || previous === Kind.Number || tokens.closes(token - 1);
    if (OPERATORS.has(kind) && isBinary && !bindsTighter) split = token;
  }
  if (split === undefined) return undefined;
  const [a, b] = [
    { from: run.from, to: split },
    { from: split + 1, to: run.to },
  ].map((side) => {
    const value = evaluate(side, scope);
    return value.kind === "number" && /^-?\d{1,20}$/.test(value.printed)
      ? BigInt(value.printed)
      : undefined;
  });
  const result =
    a === undefined || b === undefined ? undefined : OPERATORS.get(tokens.kind(split))?.(a, b);
  const at = runAt(scope, run);
  return result === undefined ? unknownValue(at) : numberValue(at, String(result));
}

export interface Primary {
  readonly value: Value;
  /** The token after it. */
  readonly next: number;
}

function operand({ from, to }: Run, scope: Scope, syntax: Syntax): Value | undefined {
  const { tokens } = scope;
  let start = from;
  while (tokens.kind(start) === Kind.Ampersand || tokens.kind(start) === Kind.Star) start++;
  if (tokens.kind(start) === Kind.Minus) {
    const size = evaluate({ from: start + 1, to }, scope);
    if (size.kind !== "number" || size.printed === "0") return size;
    const printed = size.printed.startsWith("-") ? size.printed.slice(1) : `-${size.printed}`;
    return numberValue(runAt(scope, { from, to }, syntax), printed);
  }

  // A value that methods are called on is ordinary Rust, even inside `json!`.
  const isAlone = start === from && tokens.after(start) === to;
  const first = start < to ? primary(start, to, scope, isAlone ? syntax : "rust") : undefined;
  if (!first) return undefined;
  let { value, next } = first;
  while (next < to) {
    if (tokens.kind(next) === Kind.Question) next++;
    else if (tokens.is(next, "as") && /^[iu](\d+|size)$/.test(tokens.text(next + 1))) next += 2;
    else if (tokens.kind(next) === Kind.Dot && tokens.kind(next + 1) === Kind.Word) {
      const opener =
        tokens.kind(next + 2) === Kind.Path ? tokens.afterGenerics(next + 3) : next + 2;
      if (tokens.kind(opener) !== Kind.OpenParen) return undefined;
      value = evaluateMethod(value, next + 1, opener, scope);
      next = tokens.after(opener);
    } else return undefined;
  }
  return value;
}

function primary(token: number, to: number, scope: Scope, syntax: Syntax): Primary | undefined {
  const { tokens } = scope;
  const at = tokenAt(scope, token, syntax);
  const next = tokens.after(token);
  switch (tokens.kind(token)) {
    case Kind.String:
      return { value: stringValue(at, decodeString(keptText(scope, token))), next };
    case Kind.Number: {
      const printed = decodeNumber(keptText(scope, token));
      return printed === undefined ? undefined : { value: numberValue(at, printed), next };
    }
    case Kind.OpenBrace:
      return { value: evaluateBlock(token, scope), next };
    case Kind.OpenBracket:
      return { value: evaluateList(token, scope), next };
    case Kind.OpenParen: {
      const [first, second] = tokens.args(token);
      if (!first) return { value: nullValue(at), next };
      return {
        value: !second ? evaluate(first, scope) : evaluateList(token, scope),
        next,
      };
    }
    case Kind.Word:
      if (tokens.is(token, "true") || tokens.is(token, "false")) {
        return { value: booleanValue(at, tokens.is(token, "true")), next };
      }
      return named(token, to, scope);
    default:
      return undefined;
  }
}

export function evaluateList(opener: number, scope: Scope): Value {
  const items = scope.tokens.args(opener).map((item) => evaluate(item, scope));
  return arrayValue(computedAt(tokenAt(scope, opener)), items);
}

/** A path as written, with the token that it starts at. */
export interface Path {
  readonly token: number;
  readonly segments: readonly string[];
  readonly last: string;
  /** What stands in its last `::<..>`. */
  readonly typeArguments?: readonly Run[] | undefined;
}

export function typeArgumentsAt(less: number, { tokens }: Scope): Run[] {
  return tokens.split({ from: less + 1, to: tokens.afterGenerics(less) - 1 }, true);
}

const UNWRAPPING = /^(?:Ok\()?(?:\w+::)*Object\((\w+)\)\)?=>\1\b/;

/** `match value { Value::Object(map) => map, .. }` chooses nothing when the value is an object. */
function unwrappedObject(keyword: number, scope: Scope): Primary | undefined {
  const { tokens } = scope;
  const arms = tokens.seek(keyword, Kind.OpenBrace);
  if (tokens.kind(arms) !== Kind.OpenBrace) return undefined;
  if (!UNWRAPPING.test(compactText(tokens.inside(arms), scope))) return undefined;
  return { value: evaluate({ from: keyword + 1, to: arms }, scope), next: tokens.after(arms) };
}

const CONTROL_FLOW = /^(if|loop|while|for|async|move|unsafe)$/;

/** Whatever starts with a path: a constant, a call, a macro or a struct literal. */
function named(token: number, to: number, scope: Scope): Primary | undefined {
  const { tokens } = scope;
  if (tokens.is(token, "match")) return unwrappedObject(token, scope);
  if (CONTROL_FLOW.test(tokens.text(token))) return undefined;
  const segments = [keptText(scope, token)];
  let next = token + 1;
  if (segments[0] === "self" && tokens.isMethod(token + 2)) {
    segments.splice(0, 1, "Self", keptText(scope, token + 2));
    next += 2;
  }
  let typeArguments: Run[] | undefined;
  while (tokens.kind(next) === Kind.Path && next + 1 < to) {
    if (tokens.kind(next + 1) === Kind.Less) {
      typeArguments = typeArgumentsAt(next + 1, scope);
      next = tokens.afterGenerics(next + 1);
    } else {
      segments.push(keptText(scope, next + 1));
      next += 2;
    }
  }
  const path = { token, segments, last: segments.at(-1) ?? "", typeArguments };
  const kind = next < to ? tokens.kind(next) : Kind.None;
  if (kind === Kind.Bang && tokens.opens(next + 1)) {
    return { value: evaluateMacro(path, next + 1, scope), next: tokens.after(next + 1) };
  }
  if (kind === Kind.OpenParen)
    return { value: evaluateCall(path, next, scope), next: tokens.after(next) };
  if (kind === Kind.OpenBrace)
    return { value: evaluateStruct(path, next, scope), next: tokens.after(next) };
  return { value: evaluateName(path, scope), next };
}
