import { append, Copy, replace, set, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import { get, itemsOf, lacks, stringsOf } from "../../model/value";
import { typeNames } from "../../runtime/validator";
import { valueJson } from "../../runtime/value-json";
import { optionalsOf } from "../../schema/declared";
import { nullPermit } from "../../schema/nullability";
import type { SchemaNode, KeywordUse } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { requireNames } from "./keywords";
import { optionalsAsNullable } from "./zod";

export function closeObjects(nodes: readonly SchemaNode[]): Fix {
  const changes = nodes.flatMap(({ value }) =>
    value.kind === "object" ? [set(value, "additionalProperties", false)] : [],
  );
  return { title: "Close every object: callers may then send no other key", changes };
}

/** Strict mode's spelling of optional: required, and allowed to be `null`. */
export function makeOptionalsNullable(node: SchemaNode, tree: ToolTree): Fix[] {
  const { value } = node;
  if (value.kind !== "object") return [];
  const optionals = optionalsOf(node);
  if (value.steps) return optionalsAsNullable(optionals);
  const names = optionals.map(({ key = "" }) => key);
  const changes = [
    ...requireNames(value, names),
    ...optionals.flatMap((property) => allowNull(property, tree)),
  ];
  return [
    {
      title:
        "Make the optional properties required and nullable: the handler then gets `null` for an absent one",
      changes,
    },
  ];
}

function allowNull(node: SchemaNode, tree: ToolTree): Change[] {
  const { value } = node;
  if (value.kind !== "object" || (nullPermit(node, tree) && lacks(value, "nullable"))) return [];
  const [type, members, branches] = ["type", "enum", "anyOf"].map((name) => get(value, name));
  if (branches?.kind === "array" && !type) return [append(branches, { type: "null" })];
  if (!type || !lacks(value, "const"))
    return [replace(value, { anyOf: [new Copy(value), { type: "null" }] })];
  const types = typeNames(valueJson, type);
  const needsMember =
    members?.kind === "array" && !members.items.some(({ kind }) => kind === "null");
  return [
    set(value, "type", [...new Set([...types, "null"])]),
    ...(needsMember ? [append(members, null)] : []),
  ];
}

/** Gemini's spelling of `["string", "null"]`. */
export function typeListAsNullable({ owner, entry }: KeywordUse): Fix[] {
  const types = stringsOf(entry.value);
  const [type, second] = types.filter((name) => name !== "null");
  if (entry.name !== "type" || type === undefined || second !== undefined) return [];
  if (types.length !== itemsOf(entry.value).length) return [];
  const changes = [
    set(owner, "type", type),
    ...(types.includes("null") ? [set(owner, "nullable", true)] : []),
  ];
  return [{ title: "Rewrite the type list with `nullable`", changes }];
}
