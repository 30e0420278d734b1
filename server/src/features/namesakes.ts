import { locate } from "../model/span";
import { fileOf, labelOf, type Tool } from "../model/tool";
import type { Project } from "./project";

/**
 * What tells a tool from others of its name in its file, and survives edits around it: the type or
 * function that it stands in, and its turn among those that share that too.
 */
export function anchorsOf(namesakes: readonly Tool[], project: Project): string[] {
  const owners = namesakes.map(
    (tool) => project.structureOf(fileOf(tool)).ownerAt(locate(tool.declaration).start) ?? "",
  );
  const turns = new Map<string, number>();
  return owners.map((owner) => {
    const turn = (turns.get(owner) ?? 0) + 1;
    turns.set(owner, turn);
    return turn === 1 && owner !== "" ? owner : `${owner}~${turn}`;
  });
}

export function namesakesOf(tool: Tool, project: Project): Tool[] {
  return project.toolsIn(fileOf(tool)).filter((other) => labelOf(other) === labelOf(tool));
}

/** Undefined for a tool that stands in nothing, and has no namesake to be told from. */
export function anchorOf(tool: Tool, project: Project): string | undefined {
  const namesakes = namesakesOf(tool, project);
  const anchor = anchorsOf(namesakes, project)[namesakes.indexOf(tool)];
  return namesakes.length === 1 && anchor === "~1" ? undefined : anchor;
}

export function toolAnchoredAt(
  anchor: string,
  namesakes: readonly Tool[],
  project: Project,
): Tool | undefined {
  return namesakes[anchorsOf(namesakes, project).indexOf(anchor)];
}
