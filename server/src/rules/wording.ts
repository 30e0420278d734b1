import { code, listOf } from "../model/phrasing";
import { argumentPath, type SchemaNode } from "../schema/walk";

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
