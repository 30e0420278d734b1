import { pathKey, type BoundCheck } from "../../model/handler";
import { textOf, type Span } from "../../model/span";
import { computedAt, numberOf, numberValue, stringOf, type Value } from "../../model/value";
import type { Expression } from "./code";
import type { Facts } from "./facts";
import {
  argumentsIn,
  bundleOf,
  carriesArguments,
  constantOf,
  derivedFrom,
  OTHER,
  type Held,
  type HeldArgument,
  scaled,
} from "./held";
import { refuses } from "./refusals";

export function numberAt(at: Span, value: number): Value {
  return numberValue(computedAt(at), String(value));
}

/** Which values `subject OPERATOR limit` sets apart from the limit itself. */
function sideOf(operator: string, subjectIsLeft: boolean): BoundCheck["side"] {
  const splitsAbove = operator === ">" || operator === "<=";
  return splitsAbove === subjectIsLeft ? "above" : "below";
}

/** `found.len() < count` uses a value, where `count < self.max` checks it. */
const NAMES_A_LIMIT = /[mM](ax|in)|[lL]imit|[cC]ap|[cC]onfig|[A-Z]{3}|self\.|this\./;

export function traceBinary(
  { operator, at }: Expression & { kind: "binary" },
  left: Held,
  right: Held,
  facts: Facts,
): Held {
  if (!carriesArguments(left) && !carriesArguments(right)) return OTHER;
  const sides = [
    [left, right],
    [right, left],
  ] as const;
  if (/^[<>]=?$/.test(operator)) {
    for (const [subject, other] of sides) {
      const limit = constantOf(other, at);
      const side = sideOf(operator, subject === left);
      if (limit.kind !== "unknown" || NAMES_A_LIMIT.test(textOf(limit)))
        facts.bound(subject, side, limit, at);
      else if (facts.isGuarding && !carriesArguments(other))
        facts.bound(subject, side, limit, at, "perhaps");
    }
    return OTHER;
  }
  if (operator === "in" && right.kind === "argument") {
    const key = constantOf(left, at);
    if (key.kind === "string") probed(facts.member(right, key), facts);
    else facts.handOn(right);
  }
  if (/^[!=]==?$|^in(stanceof)?$/.test(operator)) {
    for (const [subject, other] of sides)
      if (carriesArguments(subject)) compare(subject, other, at, facts);
    return OTHER;
  }
  if (operator === "??" || operator === "||") return either(left, right, operator, at, facts);
  if (operator === "&&") {
    facts.testForEmpty(left);
    return right;
  }
  if (operator === "%") facts.examine(left, at);
  return bundleOf([left, right].flatMap((side) => argumentsIn(side).map(scaled)));
}

function compare(subject: Held, other: Held, at: Span, facts: Facts): void {
  const constant = constantOf(other, at);
  facts.test(subject);
  if (numberOf(constant) === 0 || stringOf(constant) === "")
    facts.bound(subject, "below", numberAt(at, 1), at);
  else if (constant.kind === "number") facts.bound(subject, "either", constant, at);
  const isAbsence =
    other.kind === "other" && /^(undefined|null|None)$/.test(textOf(other.expression?.at ?? at));
  if (!isAbsence) facts.examine(subject, at);
}

function either(left: Held, right: Held, operator: string, at: Span, facts: Facts): Held {
  // `||` also replaces zero and the empty string.
  if (operator === "||") facts.bound(left, "either", numberAt(at, 1), at);
  if (left.kind === "argument" && !carriesArguments(right))
    return fallBack(left, at, constantOf(right, at), facts);
  return alternatives([left, right], facts);
}

/** Code that only asks whether an argument is there. */
export function probed(held: Held, facts: Facts): Held {
  facts.test(held);
  if (held.kind === "argument" && held.read) held.read.tentative = true;
  return OTHER;
}

/** Reads that stand in for each other, as with a renamed parameter. */
export function alternatives(options: readonly Held[], facts: Facts): Held {
  const all = bundleOf(options);
  const held = argumentsIn(all);
  facts.test(all);
  if (new Set(held.map(({ path }) => pathKey(path))).size < 2)
    return held[0] ? derivedFrom(held[0]) : all;
  for (const { read } of held) if (read) read.tentative = true;
  return bundleOf(held.map(derivedFrom));
}

/** An argument after something has taken the place of its absence. */
export function fallBack(held: HeldArgument, at: Span, value: Value, facts: Facts): HeldArgument {
  // A parse whose failure is swallowed rejects nothing.
  if (held.parse && facts.parses.delete(held.parse)) facts.handOn(held);
  if (value.kind === "unknown" && refuses(value)) facts.test(held);
  else if (held.read && !held.isPresent) held.read.fallback ??= { at, value };
  return derivedFrom(held);
}

export function traceUnary(
  { operator, at }: Expression & { kind: "unary" },
  operand: Held,
  facts: Facts,
): Held {
  if (operator === "!" || operator === "typeof") {
    facts.test(operand);
    if (operator === "!") facts.bound(operand, "either", numberAt(at, 1), at);
    return OTHER;
  }
  if (operand.kind !== "argument") return carriesArguments(operand) ? operand : OTHER;
  if (operator !== "?") return operand;
  facts.test(operand);
  return derivedFrom(operand);
}
