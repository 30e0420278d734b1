import { code, listOf } from "../model/phrasing";
import { argumentPath, type SchemaNode } from "../schema/walk";
import type { ToolTree } from "../validators/tool-tree";
import { withQuirk } from "../validators/validator";

/** How a message names what a schema describes. */
export function subjectOf(node: SchemaNode): string {
  const path = argumentPath(node);
  return path === "" ? "the arguments" : code(path);
}

export function useInstead(name: string | undefined): string {
  return name === undefined ? "" : ` Use ${code(name)}.`;
}

export function didYouMean(names: readonly string[]): string {
  return names.length === 0 ? "" : ` Did you mean ${listOf(names.map(code), "or")}?`;
}

/** The validator that checks the root's own properties, and nothing below them. */
export function checkerOf(tree: ToolTree): string {
  return withQuirk(tree, "top-level-checks")?.title ?? "the validator";
}
