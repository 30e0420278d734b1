import { encloses, sameSpan, textOf, type Span } from "./span";
import type { ZodStep } from "./zod-schema";

/**
 * How a value is spelt, which tells the edit code what it may write in its place. `rust-macro` is
 * the inside of `json!`; `rust` is any other Rust expression.
 */
export type Syntax = "json" | "python" | "rust" | "rust-macro" | "typescript";

export interface Written extends Span {
  /** Undefined for a value that was computed, and so cannot be edited where it stands. */
  readonly syntax: Syntax | undefined;
  /** What stands for the value in its object or array, where that is not its literal. */
  readonly via?: Written | undefined;
}

export interface NullValue extends Written {
  readonly kind: "null";
}

export interface BooleanValue extends Written {
  readonly kind: "boolean";
  readonly value: boolean;
}

export interface NumberValue extends Written {
  readonly kind: "number";
  readonly value: number;
  /** As serde_json prints it: exact digits for an integer, a point or an exponent for a float. */
  readonly printed: string;
}

export interface StringValue extends Written {
  readonly kind: "string";
  readonly value: string;
  /** For the key of a derived keyword: a `validate()` call would enforce it. */
  readonly isValidated?: boolean;
  /** For the key of a derived keyword: the deriver adds it by itself, so it is no promise of the author's. */
  readonly isImplied?: boolean;
  /** For the key of a derived keyword: the deriver copies it as it is given, and its parser knows nothing of it. */
  readonly isCopied?: boolean;
}

export interface ArrayValue extends Written {
  readonly kind: "array";
  readonly items: readonly Value[];
  /** It may hold more at run time. */
  readonly open: boolean;
}

export interface Entry {
  readonly name: string;
  readonly key: StringValue;
  readonly value: Value;
  /** Where the entry ends in its key's unit. Its value may be defined somewhere else. */
  readonly end: number;
  /** It comes from a spread that only happens on some condition. */
  readonly isOptional?: boolean;
}

export interface ObjectValue extends Written {
  readonly kind: "object";
  /** One entry a name: the last one written. */
  readonly entries: readonly Entry[];
  /** Entries that lost to a later one of the same name. */
  readonly shadowed: readonly Entry[];
  readonly byName: ReadonlyMap<string, Entry> | undefined;
  /** For a derived schema: the calls that made it, last first. */
  readonly steps?: readonly ZodStep[];
  /** It may hold more at run time. */
  readonly open: boolean;
}

export interface UnknownValue extends Written {
  readonly kind: "unknown";
  readonly why: "run-time" | "derived" | "syntax";
  /** A reader's own number for what it knows of a value that is not JSON, such as a function. */
  readonly handle?: number | undefined;
}

/** JSON as any of the source languages writes it. */
export type Value =
  NullValue | BooleanValue | NumberValue | StringValue | ArrayValue | ObjectValue | UnknownValue;

type At = Span & Partial<Written>;

export function nullValue({ unit, start, end, syntax }: At): NullValue {
  return { kind: "null", unit, start, end, syntax };
}

export function booleanValue({ unit, start, end, syntax }: At, value: boolean): BooleanValue {
  return { kind: "boolean", unit, start, end, syntax, value };
}

export function numberValue({ unit, start, end, syntax }: At, printed: string): NumberValue {
  return { kind: "number", unit, start, end, syntax, value: Number(printed), printed };
}

export function stringValue({ unit, start, end, syntax }: At, value: string): StringValue {
  return { kind: "string", unit, start, end, syntax, value };
}

export function arrayValue(at: At, items: readonly Value[], open = false): ArrayValue {
  const { unit, start, end, syntax } = at;
  return { kind: "array", unit, start, end, syntax, items, open };
}

export function unknownValue(at: At, why: UnknownValue["why"] = "run-time"): UnknownValue {
  return { kind: "unknown", unit: at.unit, start: at.start, end: at.end, syntax: at.syntax, why };
}

const NO_ENTRIES: readonly Entry[] = [];

/** Up to this many entries, a scan is quicker than a map. */
const SCAN_LIMIT = 12;

export function objectValue(at: At, written: readonly Entry[], open = false): ObjectValue {
  const { unit, start, end, syntax } = at;
  const byName =
    written.length > SCAN_LIMIT ? new Map(written.map((entry) => [entry.name, entry])) : undefined;
  const wins = (entry: Entry): boolean =>
    (byName?.get(entry.name) ?? lastNamed(written, entry.name)) === entry;
  const unique = written.every(wins);
  const entries = unique ? written : written.filter(wins);
  const shadowed = unique ? NO_ENTRIES : written.filter((entry) => !wins(entry));
  return { kind: "object", unit, start, end, syntax, entries, shadowed, byName, open };
}

function lastNamed(entries: readonly Entry[], name: string): Entry | undefined {
  for (let index = entries.length - 1; index >= 0; index--) {
    if (entries[index]?.name === name) return entries[index];
  }
  return undefined;
}

export function makeEntry(key: StringValue, value: Value, end = key.end): Entry {
  return { name: key.value, key, value, end };
}

/** From the key to the end of the entry. */
export function entrySpan({ key, end }: Entry): Span {
  return { unit: key.unit, start: key.start, end };
}

/** The same place, for a value that is not spelt out there. */
export function computedAt({ unit, start, end }: Span): Written {
  return { unit, start, end, syntax: undefined };
}

export function entryOf(value: Value | undefined, name: string): Entry | undefined {
  if (value?.kind !== "object") return undefined;
  return value.byName ? value.byName.get(name) : lastNamed(value.entries, name);
}

export function get(value: Value | undefined, name: string): Value | undefined {
  return entryOf(value, name)?.value;
}

export function entriesOf(value: Value | undefined): readonly Entry[] {
  return value?.kind === "object" ? value.entries : NO_ENTRIES;
}

export function itemsOf(value: Value | undefined): readonly Value[] {
  return value?.kind === "array" ? value.items : [];
}

export function childrenOf(value: Value): readonly Value[] {
  return value.kind === "object" ? value.entries.map((entry) => entry.value) : itemsOf(value);
}

export function stepsOf(value: Value | undefined): readonly ZodStep[] {
  return (value?.kind === "object" ? value.steps : undefined) ?? [];
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "string" ? value.value : undefined;
}

export function stringsOf(value: Value | undefined): string[] {
  return itemsOf(value).flatMap((item) => (item.kind === "string" ? [item.value] : []));
}

export function booleanOf(value: Value | undefined): boolean | undefined {
  return value?.kind === "boolean" ? value.value : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === "number" ? value.value : undefined;
}

/** Whether all of a value's own members are in sight, whatever they hold. */
export function isSettled(value: Value | undefined): boolean {
  if (value?.kind === "object") return !value.open;
  if (value?.kind === "array") {
    return !value.open && value.items.every((item) => item.kind !== "unknown");
  }
  return value?.kind !== "unknown";
}

export function isComplete(value: Value): boolean {
  return isSettled(value) && childrenOf(value).every(isComplete);
}

/** Whether the object certainly has no such entry. */
export function lacks(value: Value, name: string): boolean {
  return value.kind === "object" && !value.open && entryOf(value, name) === undefined;
}

/** The source text that stands for an unknown value, on one line. */
export function unknownText(value: UnknownValue): string {
  return textOf(value).replace(/\s+/g, " ");
}

/** A value as the result of an expression. An unknown is named by that, and not by its insides. */
export function writtenAs(value: Value, expression: Written): Value {
  if (value.kind === "unknown")
    return { ...unknownValue(expression, value.why), handle: value.handle };
  const isContainer = value.kind === "object" || value.kind === "array";
  const isLiteral = value.syntax && (isContainer ? encloses : sameSpan)(expression, value);
  if (!isLiteral) return { ...value, via: expression };
  return value.via ? { ...value, via: undefined } : value;
}

/** The constants, calls and other expressions in a value's text. */
export function expressionsIn(value: Value): Span[] {
  if (value.via) return [value.via];
  return value.kind === "unknown" ? [value] : expressionsBelow(value);
}

export function expressionsBelow(value: Value): Span[] {
  return [...entriesOf(value).map(({ key }) => key), ...childrenOf(value)].flatMap(expressionsIn);
}
