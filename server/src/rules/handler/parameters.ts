import { firstOf, only } from "../../model/collections";
import type { Read } from "../../model/handler";
import { fieldsReading, type WireField } from "../../model/serde-names";
import { entryOf, get, isSettled } from "../../model/value";
import { IN_PLACE } from "../../schema/keywords";
import type { Route } from "../../schema/routes";
import { likelyName } from "../../schema/spelling";
import { parameterNamed, parametersOf, useOf, type SchemaNode } from "../../schema/walk";
import { isUnused } from "../../validators/handler";
import type { ToolTree } from "../../validators/tool-tree";
import { typeAt } from "../../validators/serde";

/** The reads of raw arguments by their top-level names. The compiler sees to the fields of a type. */
function topReads({ tool }: ToolTree): Read[] {
  return tool.handler?.reads.filter(({ path, isTyped }) => path.length === 1 && !isTyped) ?? [];
}

/** Reads of the parameters that the root declares, each with its schema. */
export function declaredReads(tree: ToolTree): { read: Read; node: SchemaNode }[] {
  return topReads(tree).flatMap((read) => {
    const node = parameterNamed(tree, read.name.value);
    return node ? [{ read, node }] : [];
  });
}

export function unreadParameters(tree: ToolTree): SchemaNode[] {
  const { handler } = tree.tool;
  return handler ? parametersOf(tree).filter(({ key = "" }) => isUnused([key], handler)) : [];
}

/** Reads of names that no part of the schema can declare, each with the name that was probably meant. */
export function undeclaredReads(tree: ToolTree): { read: Read; intended: string | undefined }[] {
  const { root, tool } = tree;
  if (!tool.handler) return [];
  const properties = get(root.value, "properties");
  const declaresElsewhere =
    root.uses.some(({ entry }) => entry.name === "$ref" || entry.name === "patternProperties") ||
    get(root.value, "additionalProperties")?.kind === "object";
  if (
    properties?.kind !== "object" ||
    !isSettled(properties) ||
    !isSettled(root.value) ||
    declaresElsewhere
  )
    return [];

  const inBranch = (name: string): boolean =>
    root.uses.some((use) => IN_PLACE.has(use.entry.name)) &&
    tree.nodes.some((node) => node.key === name || useOf(node, "$ref"));
  const read = new Set(tool.handler.reads.map(({ path }) => path[0]));
  const unread = parametersOf(tree).flatMap(({ key = "" }) => (read.has(key) ? [] : key));
  return topReads(tree)
    .filter(({ name }) => !entryOf(properties, name.value) && !inBranch(name.value))
    .map((read) => ({ read, intended: likelyName(read.name.value, unread) }));
}

/** The field that a route's argument is parsed into. */
export function fieldOn({ outer, path }: Route, { validators }: ToolTree): WireField | undefined {
  return firstOf(validators, ({ parse }) => {
    if (
      parse?.parser.kind !== "serde" ||
      !outer ||
      !parse.path.every((step, index) => outer.path[index] === step)
    )
      return undefined;
    const holder = typeAt(parse.parser.type, outer.path.slice(parse.path.length));
    return holder && only(fieldsReading(holder, path.at(-1) ?? ""));
  });
}
