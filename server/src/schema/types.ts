import { booleanOf, get, isSettled, type Value } from "../model/value";
import { typeNames } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { isJsonType, type JsonType } from "./keywords";
import { resolveReference } from "./references";
import type { SchemaNode, SchemaTree, KeywordUse } from "./walk";
import { isWellFormed } from "./well-formed";

/** The type that a name stands for in a schema's dialect. */
export function typeNamed(name: string, tree: SchemaTree): JsonType | undefined {
  const plain = tree.geminiDialect && name === name.toUpperCase() ? name.toLowerCase() : name;
  return isJsonType(plain) ? plain : undefined;
}

/** A schema's types. Undefined when it names none, or one that is invalid or unknown. */
export function typesOf(schema: Value, tree: SchemaTree): JsonType[] | undefined {
  const type = get(schema, "type");
  const types = typeNames(valueJson, type).map((name) => typeNamed(name, tree));
  const valid = types.length > 0 && isSettled(type) && types.every((name) => name !== undefined);
  return valid ? types : undefined;
}

/** Whether no validator could make sense of a keyword's value. */
export function isInvalid(use: KeywordUse, tree: SchemaTree): boolean {
  const { name, value } = use.entry;
  // The names in a list count even beside something that is not one.
  if (name === "required" && value.kind === "array") return false;
  if (name === "$ref" && resolveReference(use, tree) === "missing") return true;
  if (name === "type" && typeNames(valueJson, value).some((type) => !typeNamed(type, tree)))
    return true;
  return !isWellFormed(use, tree);
}

export function isClosed(node: SchemaNode): boolean {
  return (
    booleanOf(get(node.value, "additionalProperties")) === false &&
    get(node.value, "properties")?.kind === "object"
  );
}
