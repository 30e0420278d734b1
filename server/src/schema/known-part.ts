import { jsonObject, toJson, type Json, type JsonObject } from "../model/json";
import type { Tool } from "../model/tool";
import {
  booleanOf,
  entriesOf,
  get,
  isComplete,
  isSettled,
  objectValue,
  stringOf,
  type Entry,
  type Value,
} from "../model/value";
import { INTEGER_FORMATS } from "./formats";
import { compilePattern } from "./patterns";
import { referentOf } from "./references";
import { typesOf } from "./types";
import { parameterNamed, walk, type SchemaNode, type SchemaTree, type KeywordUse } from "./walk";
import { amountOf, isWellFormed } from "./well-formed";

/** Whether nothing that could reject a value is unknown. Unknown descriptions do not matter. */
export function isDecided(node: SchemaNode): boolean {
  return isSettled(node.value) && node.uses.every(isUseDecided);
}

function isUseDecided({ keyword, entry, children }: KeywordUse): boolean {
  if (!keyword || keyword.role === "annotation") return true;
  if (children.length === 0) return isComplete(entry.value);
  return isSettled(entry.value) && children.every(isDecided);
}

/** Whether nothing is unknown that bears on these arguments, among the keywords that a validator reads. */
export function isDecidedFor(
  args: Value,
  tree: SchemaTree,
  isRead: (use: KeywordUse) => boolean,
): boolean {
  const holds = (node: SchemaNode, skipped = ""): boolean =>
    isSettled(node.value) &&
    node.uses.every((use) => use.entry.name === skipped || !isRead(use) || isUseDecided(use));
  const allDeclared = isSettled(get(tree.root.value, "properties"));
  return (
    holds(tree.root, "properties") &&
    entriesOf(args).every(({ name }) => {
      const parameter = parameterNamed(tree, name);
      return parameter ? holds(parameter) : allDeclared;
    })
  );
}

/** The schema for the slot validator, less each check that an unknown part could overturn. */
export function slotSchema(schema: Value): Value {
  if (schema.kind !== "object") return schema;
  if (get(schema, "type")?.kind === "unknown") return objectValue(schema, []);
  const allDeclared = !schema.open && isSettled(get(schema, "properties"));
  const entries = schema.entries.flatMap((entry): Entry[] => {
    const { name, value } = entry;
    if (name === "additionalProperties" && !allDeclared) return [];
    if (name !== "properties" || value.kind !== "object") return [entry];
    const properties = value.entries.map((each) => ({ ...each, value: complete(each.value) }));
    return [{ ...entry, value: objectValue(value, properties) }];
  });
  return objectValue(schema, entries);
}

function complete(property: Value): Value {
  if (property.kind !== "object") return property;
  const known = property.entries.filter((entry) => isComplete(entry.value));
  return objectValue(property, known);
}

export interface Selection {
  /** Just this keyword, as a schema of its own. */
  readonly only?: KeywordUse;
  /** The whole schema without this keyword or subschema. */
  readonly without?: KeywordUse | SchemaNode;
}

/** Under these, a looser schema inside can only make the whole looser. */
const MONOTONE = new Set(["properties", "items", "prefixItems", "allOf", "$defs", "definitions"]);

/** Plain JSON Schema for a conformant validator. What is unknown or invalid is left out. */
export function standardSchema(tree: SchemaTree, { only, without }: Selection = {}): Json {
  function ofNode(node: SchemaNode): Json {
    if (node === without) return true;
    if (node.value.kind !== "object") return booleanOf(node.value) ?? true;
    const schema = ofUses(node.uses.filter((use) => use !== without));
    if (booleanOf(get(node.value, "nullable")) && Array.isArray(schema.type))
      schema.type.push("null");
    return schema;
  }

  function ofUses(uses: readonly KeywordUse[]): JsonObject {
    const schema = jsonObject();
    for (const use of uses) {
      const json = isUsable(use, tree) ? ofUse(use) : undefined;
      if (json !== undefined) schema[use.entry.name] = json;
    }
    const range = typeof schema.format === "string" && INTEGER_FORMATS.get(schema.format);
    // The validator checks formats on strings only.
    if (range) schema.allOf = [schema.allOf ?? [], { minimum: range[0], maximum: range[1] }].flat();
    return schema;
  }

  function ofUse({ keyword, owner, entry, children }: KeywordUse): Json | undefined {
    const { name, value } = entry;
    if (name === "type") return typesOf(owner, tree);
    if (keyword?.shape === "count") return amountOf(value);
    if (children.length === 0 || name === "dependencies") return toJson(value);
    if (value.kind === "array") return children.map(ofNode);
    if (keyword?.shape !== "schema-map") return children.map(ofNode)[0];
    return jsonObject(children.map((child) => [child.key ?? "", ofNode(child)]));
  }

  return only ? ofUses([only]) : ofNode(tree.root);
}

function isUsable(use: KeywordUse, tree: SchemaTree): boolean {
  const { keyword, owner, entry } = use;
  const { name, value } = entry;
  if (!keyword || !isWellFormed(use, tree)) return false;
  if (keyword.role === "annotation") {
    return /^\$(id|\w*anchor)$/i.test(name) && value.kind !== "unknown";
  }
  if (name === "$ref") return referentOf(use, tree) !== undefined;
  if (name === "pattern") return compilePattern(stringOf(value) ?? "(") !== undefined;
  if (
    name === "patternProperties" &&
    !entriesOf(value).every((each) => compilePattern(each.name))
  ) {
    return false;
  }
  if (name === "additionalProperties" || name === "unevaluatedProperties") {
    if (owner.open || !isSettled(get(owner, "properties"))) return false;
  }
  return isUseDecided(use) || (MONOTONE.has(name) && value.kind !== "unknown");
}

/** Whether nothing is unknown of a tool's name and its constraints. */
export function isFullyRead(tool: Tool): boolean {
  return !tool.hasProblem && tool.name.kind === "string" && isDecided(walk(tool.schema).root);
}
