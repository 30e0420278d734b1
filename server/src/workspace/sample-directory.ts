import { dirname, resolve } from "node:path";
import { anchorOf, toolAnchoredAt } from "../features/namesakes";
import type { Project } from "../features/project";
import { stemOf } from "../languages/json/bare";
import { firstOf, lowest, only, remember } from "../model/collections";
import { lineNumberAt } from "../model/lines";
import { distance, relativePath } from "../model/paths";
import { locate } from "../model/span";
import { fileOf, type Tool } from "../model/tool";
import type { ToolDirectory } from "../samples/read-calls";
import type { Workspace } from "./workspace";

export function lineOf(tool: Tool, project: Project): number {
  return lineNumberAt(project.textOf(fileOf(tool)), locate(tool.declaration).start);
}

/** The `source` that binds a call in a sample file to this declaration. */
export function sourceOf(tool: Tool, sampleFile: string, project: Project): string {
  const anchor = anchorOf(tool, project);
  const place = anchor === undefined ? `:${lineOf(tool, project)}` : `#${anchor}`;
  return relativePath(dirname(sampleFile), fileOf(tool)) + place;
}

/** Clients put `mcp__SERVER__` before the name of a server's tool, and either may hold `__` itself. */
function spellingsOf(name: string): string[] {
  const parts = name.startsWith("mcp__") ? name.split("__") : [];
  return [name, ...parts.slice(2).map((_, index) => parts.slice(index + 2).join("__"))];
}

/** How a sample file's names find their tools. `boundName` takes the place of the file's own name. */
export function directoryFor(
  sampleFile: string,
  workspace: Workspace,
  boundName = stemOf(sampleFile),
): ToolDirectory {
  const byName = workspace.index.toolsByName();
  const found = new Map<string, readonly Tool[]>();

  function bySource(tools: readonly Tool[], source: string): Tool[] {
    const [, path = "", line, anchor] = /^(.*?)(?::(\d+)|#([^#/]*))?$/s.exec(source) ?? [];
    const exact = tools.filter((tool) => fileOf(tool) === resolve(dirname(sampleFile), path));
    const inFile =
      exact.length > 0
        ? exact
        : tools.filter((tool) => `/${relativePath("/", fileOf(tool))}`.endsWith(`/${path}`));
    if (anchor === undefined)
      return lowest(inFile, (tool) => Math.abs(lineOf(tool, workspace) - Number(line ?? 1)));
    const anchored = toolAnchoredAt(anchor, inFile, workspace);
    return anchored ? [anchored] : inFile;
  }

  function nearest(name: string, source: string | undefined): readonly Tool[] {
    const tools = firstOf(spellingsOf(name), (each) => byName.get(each)) ?? [];
    if (tools.length < 2) return tools;
    const pointed = source === undefined ? [] : bySource(tools, source);
    if (pointed.length > 0) return lowest(pointed, (tool) => distance(sampleFile, fileOf(tool)));
    return workspace.index.namesakesOf(tools).nearest(sampleFile);
  }

  const find: ToolDirectory["find"] = (name, source) =>
    remember(found, `${name}\0${source ?? ""}`, () => nearest(name, source));
  return {
    bound: only(find(boundName, undefined)),
    find,
    names: () => [...byName.keys()].filter((name) => name !== undefined),
    contextOf: (tool) => workspace.contextOf(tool),
  };
}
