import { isKind } from "../model/collections";
import { booleanOf, get, itemsOf, numberOf, stringOf } from "../model/value";
import { constraintsOf } from "../schema/idle";
import { UNIONS } from "../schema/keywords";
import { isRecursive } from "../schema/references";
import { typesOf } from "../schema/types";
import { useOf, type KeywordUse } from "../schema/walk";
import { draftOf } from "../schema/well-formed";
import type { ToolTree } from "../validators/tool-tree";

interface Test {
  /** Follows the keyword in a message. */
  readonly phrase: string;
  readonly holds: (use: KeywordUse, tree: ToolTree) => boolean;
}

function beside(...names: string[]): Test["holds"] {
  return (use) => names.some((name) => name !== use.entry.name && useOf(use.node, name));
}

function above(limit: number): Test {
  return { phrase: `above ${limit}`, holds: ({ entry }) => (numberOf(entry.value) ?? 0) > limit };
}

function isNot(type: string): Test["holds"] {
  return ({ owner }, tree) => typesOf(owner, tree)?.every((name) => name !== type) ?? false;
}

/** The circumstances under which a claim about a keyword holds. */
export const CONDITIONS = {
  "at-root": { phrase: "at the root", holds: ({ node }) => node.place === "root" },
  "below-root": { phrase: "", holds: ({ node }) => node.place !== "root" },
  "as-list": { phrase: "as a list", holds: ({ entry }) => entry.value.kind === "array" },
  "as-list-at-root": {
    phrase: "as a list at the root",
    holds: ({ node, entry }) => node.place === "root" && entry.value.kind === "array",
  },
  "as-list-in-2020": {
    phrase: "as a list, which is not valid in draft 2020-12,",
    holds: ({ entry }, { root }) =>
      entry.value.kind === "array" && draftOf(root.value) === "2020-12",
  },
  "not-false": {
    phrase: "other than `false`",
    holds: ({ entry }) => entry.value.kind !== "unknown" && booleanOf(entry.value) !== false,
  },
  "is-null": { phrase: "of `null`", holds: ({ entry }) => entry.value.kind === "null" },
  empty: {
    phrase: "with no values",
    holds: ({ entry: { value } }) => value.kind === "array" && !value.open && !value.items[0],
  },
  "above-1": above(1),
  "above-2000": above(2000),
  "on-number": {
    phrase: "on a `number`",
    holds: ({ owner }, tree) => typesOf(owner, tree)?.includes("number") ?? false,
  },
  "on-non-array": { phrase: "on something other than an array", holds: isNot("array") },
  "on-non-string": {
    phrase: "on something other than a string",
    holds: (use, tree) =>
      isNot("string")(use, tree) && stringOf(get(use.owner, "format")) !== "enum",
  },
  "holds-non-string": {
    phrase: "with a value that is not a non-empty string",
    holds: ({ entry }) =>
      itemsOf(entry.value).some((item) => item.kind !== "unknown" && !stringOf(item)),
  },
  "holds-container": {
    phrase: "with an object or an array",
    holds: ({ entry: { name, value } }) =>
      (name === "enum" ? itemsOf(value) : [value]).some((item) => isKind(item, "object", "array")),
  },
  external: {
    phrase: "to another document",
    holds: ({ entry }) => /^[^#]/.test(stringOf(entry.value) ?? ""),
  },
  "over-network": {
    phrase: "to a network address",
    holds: ({ entry }) => /^https?:/.test(stringOf(entry.value) ?? ""),
  },
  "not-a-pointer": {
    phrase: "that does not start with `#/`",
    holds: ({ entry }) => !(stringOf(entry.value) ?? "#/").startsWith("#/"),
  },
  recursive: { phrase: "that leads back to itself", holds: isRecursive },
  "not-a-uri": {
    phrase: "that is not a URI reference",
    holds: ({ entry }) => /[^\w\-.~:/?#[\]@!$&'()*+,;=%]/.test(stringOf(entry.value) ?? ""),
  },
  "beside-ref": { phrase: "beside `$ref`", holds: beside("$ref") },
  "constrains-beside-ref": {
    phrase: "beside `$ref`",
    holds: (use, tree) => use.keyword?.role === "constraint" && beside("$ref")(use, tree),
  },
  "constrains-beside-union": {
    phrase: "beside a union",
    holds: (use, tree) => use.keyword?.role === "constraint" && beside(...UNIONS)(use, tree),
  },
  "beside-properties": { phrase: "beside `properties`", holds: beside("properties") },
  "beside-items": { phrase: "beside `items`", holds: beside("items") },
  "beside-pattern": { phrase: "beside `pattern` or `format`", holds: beside("pattern", "format") },
  "beside-type": { phrase: "beside `type` or `properties`", holds: beside("type", "properties") },
  "with-siblings": {
    phrase: "with other keys beside it",
    holds: ({ node }) => node.place !== "root" && node.uses.length > 1,
  },
  "composite-members": {
    phrase: "of several schemas, one with `$ref`, `anyOf` or `allOf`,",
    holds: ({ children }) =>
      children.length > 1 &&
      children.flatMap(constraintsOf).some(({ entry }) => /^(\$ref|a..Of)$/.test(entry.name)),
  },
  "conflicting-members": {
    phrase: "of schemas with different types",
    holds: ({ children }) =>
      new Set(children.flatMap(({ value }) => stringOf(get(value, "type")) ?? [])).size > 1,
  },
} satisfies Record<string, Test>;

export type Condition = keyof typeof CONDITIONS;
