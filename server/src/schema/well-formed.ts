import { entriesOf, get, itemsOf, stringOf, type Value } from "../model/value";
import type { Shape } from "./keywords";
import type { SchemaTree, KeywordUse } from "./walk";

const EXPECTED: Record<Shape, string> = {
  any: "any value",
  array: "an array",
  boolean: "`true` or `false`",
  count: "a whole number, 0 or more",
  dependencies: "an object of schemas or name lists",
  "name-lists": "an object of name lists",
  names: "an array of names",
  number: "a number",
  object: "an object",
  positive: "a number above 0",
  schema: "a schema (an object or a boolean)",
  "schema-list": "a non-empty array of schemas",
  "schema-map": "an object of schemas",
  "schema-or-list": "a schema (an object or a boolean)",
  string: "a string",
  type: "a type name or a non-empty array of them",
};

export function expectedShape(shape: Shape): string {
  return EXPECTED[shape];
}

export function isSchema(value: Value): boolean {
  return value.kind === "object" || value.kind === "boolean" || value.kind === "unknown";
}

/** Whether a keyword's own value has the right shape. The schemas inside it are not looked at. */
export function isWellFormed({ keyword, entry }: KeywordUse, tree: SchemaTree): boolean {
  if (!keyword || fits(entry.value, keyword.shape)) return true;
  if (tree.geminiDialect && keyword.shape === "count") {
    return /^\d+$/.test(stringOf(entry.value) ?? "");
  }
  // Draft 4 made these two flags on `minimum` and `maximum`.
  return (
    entry.value.kind === "boolean" &&
    entry.name.startsWith("exclusiveM") &&
    draftOf(tree.root.value) === "4"
  );
}

export function draftOf(schema: Value): "4" | "7" | "2019-09" | "2020-12" {
  const address = stringOf(get(schema, "$schema")) ?? "";
  if (address.includes("draft-04")) return "4";
  if (address.includes("draft-0")) return "7";
  return address.includes("2019-09") ? "2019-09" : "2020-12";
}

export function fits(value: Value, shape: Shape): boolean {
  if (value.kind === "unknown") return true;
  switch (shape) {
    case "any":
      return true;
    case "count":
      return value.kind === "number" && Number.isInteger(value.value) && value.value >= 0;
    case "positive":
      return value.kind === "number" && value.value > 0;
    case "names":
      return value.kind === "array" && value.items.every((item) => fits(item, "string"));
    case "name-lists":
      return value.kind === "object" && entriesOf(value).every((each) => fits(each.value, "names"));
    case "type":
      return value.kind === "string" || (fits(value, "names") && fits(value, "schema-list"));
    case "schema":
      return isSchema(value);
    case "schema-list":
      return value.kind === "array" && (value.open || itemsOf(value).length > 0);
    case "schema-or-list":
      return isSchema(value) || value.kind === "array";
    case "schema-map":
    case "dependencies":
      return value.kind === "object";
    default:
      return value.kind === shape;
  }
}

/** A limit's number, which Gemini may write in quotes. NaN for anything else. */
export function amountOf(value: Value): number {
  return value.kind === "number" ? value.value : Number(stringOf(value));
}
