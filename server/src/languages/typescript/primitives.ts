import type { Span } from "../../model/span";
import { computedAt, numberValue, stringOf, stringValue, type Value } from "../../model/value";
import { printJavaScriptNumber } from "../../runtime/serde";
import { joinedText } from "../text";
import { meaning, meaningOf, unknownFrom, type Scope } from "./scope";

export function numberFrom(at: Span, value: number): Value | undefined {
  return Number.isFinite(value) ? numberValue(at, printJavaScriptNumber(value)) : undefined;
}

export function displayed(value: Value | undefined): string | undefined {
  return value?.kind === "number" || value?.kind === "boolean"
    ? String(value.value)
    : stringOf(value);
}

export function concatenated(parts: readonly Value[], at: Span, scope: Scope): Value {
  const text = joinedText(parts.map(displayed));
  return text === undefined ? unknownFrom(parts, at, scope) : stringValue(computedAt(at), text);
}

export function isUndefined(value: Value | undefined, scope: Scope): boolean {
  return meaningOf(value, scope)?.kind === "undefined";
}

export function undefinedAt(at: Span, scope: Scope): Value {
  return meaning({ kind: "undefined" }, at, scope);
}
