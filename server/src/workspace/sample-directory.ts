import { dirname, resolve } from "node:path";
import { stemOf } from "../languages/json/bare";
import { lowest, only, remember } from "../model/collections";
import { lineNumberAt } from "../model/lines";
import { locate } from "../model/span";
import type { Tool } from "../model/tool";
import type { ToolDirectory } from "../samples/judge";
import type { Configs } from "./configs";
import { distance, relativePath } from "./paths";
import type { ToolIndex } from "./tool-index";

export function fileOf(tool: Tool): string {
  return tool.declaration.unit.file;
}

export function lineOf(tool: Tool, index: ToolIndex): number {
  return lineNumberAt(index.entry(fileOf(tool))?.source.text ?? "", locate(tool.declaration).start);
}

/** How a sample file's names find their tools. `boundName` takes the place of the file's own name. */
export function directoryFor(
  sampleFile: string,
  index: ToolIndex,
  configs: Configs,
  boundName = stemOf(sampleFile),
): ToolDirectory {
  const byName = index.toolsByName();
  const found = new Map<string, readonly Tool[]>();

  function bySource(tools: readonly Tool[], source: string): Tool[] {
    const [, path = "", line = "1"] = /^(.*?)(?::(\d+))?$/s.exec(source) ?? [];
    const exact = tools.filter((tool) => fileOf(tool) === resolve(dirname(sampleFile), path));
    const inFile =
      exact.length > 0
        ? exact
        : tools.filter((tool) => `/${relativePath("/", fileOf(tool))}`.endsWith(`/${path}`));
    return lowest(inFile, (tool) => Math.abs(lineOf(tool, index) - Number(line)));
  }

  function nearest(name: string, source: string | undefined): readonly Tool[] {
    const tools = byName.get(name) ?? [];
    if (tools.length < 2) return tools;
    const pointed = source === undefined ? [] : bySource(tools, source);
    const sameStem = tools.filter((tool) => stemOf(fileOf(tool)) === stemOf(sampleFile));
    const pool = [pointed, sameStem].find((list) => list.length > 0) ?? tools;
    return lowest(pool, (tool) => distance(sampleFile, fileOf(tool)));
  }

  const find: ToolDirectory["find"] = (name, source) =>
    remember(found, `${name}\0${source ?? ""}`, () => nearest(name, source));
  return {
    bound: only(find(boundName, undefined)),
    find,
    names: () => [...byName.keys()].filter((name) => name !== undefined),
    hostOf: (tool) => configs.of(fileOf(tool)).host,
  };
}
