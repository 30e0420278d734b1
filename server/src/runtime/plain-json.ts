import type { JsonKind, JsonWriter } from "./json-access";
import { printJavaScriptNumber } from "./serde";

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function kind(value: unknown): JsonKind {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number") return Number.isFinite(value) ? "number" : "null";
  if (typeof value === "bigint") return "number";
  if (Array.isArray(value)) return "array";
  return isRecord(value) ? "object" : "null";
}

function names(object: unknown): string[] {
  if (!isRecord(object)) return [];
  return Object.keys(object).filter((name) => object[name] !== undefined);
}

/** Plain JavaScript values, seen as `JSON.stringify` would send them. */
export const plainJson: JsonWriter<unknown> = {
  kind,
  names,
  string: (value) => (typeof value === "string" ? value : undefined),
  boolean: (value) => (typeof value === "boolean" ? value : undefined),
  number: Number,
  printedNumber: (value) => printJavaScriptNumber(value as number),
  items: (value) => (Array.isArray(value) ? (value as unknown[]) : undefined),
  get: (object, name) =>
    isRecord(object) && Object.hasOwn(object, name) ? object[name] : undefined,
  makeString: (text) => text,
  makeObject: (entries) => Object.fromEntries(entries),
  makeNames: (list) => list,
  without: (object, dropped) =>
    Object.fromEntries(Object.entries(object as object).filter(([key]) => !dropped.includes(key))),
  withEntries: (object, entries) => ({
    ...(isRecord(object) ? object : {}),
    ...Object.fromEntries(entries as readonly (readonly [string, unknown])[]),
  }),
};
