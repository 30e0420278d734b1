import type { Read } from "../../model/tool";
import { entryOf, get, isSettled } from "../../model/value";
import { IN_PLACE } from "../../schema/keywords";
import type { Outline } from "../../schema/outline";
import { likelyName } from "../../schema/spelling";
import { parameterNamed, parametersOf, useOf, type SchemaNode } from "../../schema/walk";

/** Reads of the parameters that the root declares, each with its schema. */
export function declaredReads(outline: Outline): { read: Read; node: SchemaNode }[] {
  return (outline.tool.handler?.reads ?? []).flatMap((read) => {
    const node = parameterNamed(outline, read.name.value);
    return node ? [{ read, node }] : [];
  });
}

export function unreadParameters(outline: Outline): SchemaNode[] {
  const read = new Set(outline.tool.handler?.reads.map(({ name }) => name.value));
  return parametersOf(outline).filter(({ key = "" }) => !read.has(key));
}

/** Reads of names that no part of the schema can declare, each with the name that was probably meant. */
export function undeclaredReads(outline: Outline): { read: Read; intended: string | undefined }[] {
  const { root, tool } = outline;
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
    outline.nodes.some((node) => node.key === name || useOf(node, "$ref"));
  const unread = unreadParameters(outline).map(({ key = "" }) => key);
  return tool.handler.reads
    .filter(({ name }) => !entryOf(properties, name.value) && !inBranch(name.value))
    .map((read) => ({ read, intended: likelyName(read.name.value, unread) }));
}

/** A handler that reads one of these has the whole request, with the arguments inside. */
export function readsWholeRequest(undeclared: readonly { read: Read }[]): boolean {
  return undeclared.some(({ read }) => /^(arguments|params)$/.test(read.name.value));
}
