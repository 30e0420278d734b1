import { code, listOf } from "../model/phrasing";
import { appendToPointer } from "../model/pointer";
import { entryOf, get, isSettled, lacks, stringOf } from "../model/value";
import { lacksItems, optionalsOf, requiredNames } from "../schema/declared";
import { omits } from "../schema/spelling";
import { typesOf } from "../schema/types";
import { isProperty, nodePointer, useOf, type SchemaNode } from "../schema/walk";
import type { ToolTree } from "../validators/tool-tree";
import { ENVELOPE_SHAPES } from "./envelope-shapes";
import { atNode, atUse, described, type Place } from "./place";

export interface Shape {
  /** How the reference page lists it. */
  readonly summary: string;
  readonly find: (nodes: readonly SchemaNode[], tree: ToolTree) => Place[];
}

function everyNode(summary: string, test: (node: SchemaNode, tree: ToolTree) => boolean): Shape {
  return {
    summary,
    find: (nodes, tree) =>
      nodes.filter((node) => test(node, tree)).map((n) => atNode(n, described(n, summary))),
  };
}

function isObject(node: SchemaNode, tree: ToolTree): boolean {
  return typesOf(node.value, tree)?.includes("object") ?? !!useOf(node, "properties");
}

/** The structures, as opposed to single keywords, that providers have rules about. */
export const SHAPES = {
  ...ENVELOPE_SHAPES,
  "root-not-object": {
    summary: 'a root without `"type": "object"`',
    find(_, tree) {
      const { root } = tree;
      const subject = 'a root without `"type": "object"`';
      const type = useOf(root, "type");
      if (!type) return omits(root.value, "type") ? [atNode(root, subject)] : [];
      const types = typesOf(root.value, tree);
      const isWrong = types && (type.entry.value.kind === "array" || types[0] !== "object");
      return isWrong ? [atUse(type, subject)] : [];
    },
  },
  "root-without-properties": everyNode(
    "a root object without `properties`",
    ({ place, value }) =>
      place === "root" && stringOf(get(value, "type")) === "object" && omits(value, "properties"),
  ),
  "root-with-no-parameters": everyNode("a root whose `properties` is empty", ({ place, value }) => {
    const properties = place === "root" ? get(value, "properties") : undefined;
    return properties?.kind === "object" && !properties.open && properties.entries.length === 0;
  }),
  "array-without-items": everyNode("an array without `items`", lacksItems),
  "open-object": everyNode(
    'an object without `"additionalProperties": false`',
    (node, tree) => isObject(node, tree) && omits(node.value, "additionalProperties"),
  ),
  "boolean-schema": everyNode(
    "a boolean in place of a schema",
    ({ value, holder }) =>
      value.kind === "boolean" && holder?.entry.name !== "additionalProperties",
  ),
  "boolean-property": everyNode(
    "a boolean in place of a schema",
    (node) => node.value.kind === "boolean" && isProperty(node),
  ),
  "boolean-parameter": everyNode(
    "a boolean in place of a root property's schema",
    ({ value, place }) => value.kind === "boolean" && place === "parameter",
  ),
  "untyped-schema": everyNode(
    "a schema without `type`",
    ({ place, value, holder }) =>
      place !== "root" &&
      holder?.entry.name !== "additionalProperties" &&
      omits(value, "type") &&
      ["anyOf", "oneOf", "allOf", "$ref"].every((name) => lacks(value, name)),
  ),
  "optional-properties": {
    summary: "a property that `required` does not list",
    find: (nodes) =>
      nodes.flatMap((node) => {
        const names = optionalsOf(node).map(({ key = "" }) => code(key));
        if (names.length === 0) return [];
        const subject = `leaving ${listOf(names)} out of \`required\``;
        const required = useOf(node, "required");
        return [required ? atUse(required, subject) : atNode(node, subject)];
      }),
  },
  "each-optional-property": {
    summary: "an optional property",
    find: (nodes) =>
      nodes.flatMap(optionalsOf).map((node) => atNode(node, described(node, "which is optional"))),
  },
  "undeclared-required": {
    summary: "a name in `required` that the same schema's `properties` lacks",
    find: (nodes) =>
      nodes.flatMap((node) => {
        const properties = get(node.value, "properties");
        if (properties ? !isSettled(properties) : !omits(node.value, "properties")) return [];
        return requiredNames(node).flatMap((name, index) => {
          if (entryOf(properties, name.value)) return [];
          const subject = `requiring ${code(name.value)} without declaring it in the same schema`;
          const pointer = appendToPointer(nodePointer(node), "required", index);
          return [{ at: name, subject, pointer, node }];
        });
      }),
  },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;
