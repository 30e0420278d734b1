import { dirname } from "node:path";
import { languageOf } from "../languages/registry";
import { isWithin } from "../model/paths";
import { fileOf, type Tool } from "../model/tool";
import { isSampleFile } from "../samples/items";
import { isConfigFile } from "../workspace/configs";
import type { Workspace } from "../workspace/workspace";
import { markedProjectAround, type Input } from "./inputs";

/** The tools that take a schema, a constant or a handler from a file, or through it. */
export function toolsBorrowing(file: string, workspace: Workspace): Tool[] {
  return [...Map.groupBy(workspace.toolsUsing(file), fileOf).values()].flatMap((tools) => {
    const direct = tools.filter(({ references }) =>
      references?.some(({ definition }) => definition.unit.file === file),
    );
    // A file that only passes names on, or lacks the wanted one, defines nothing that they use.
    return direct.length > 0 ? direct : tools;
  });
}

/** Those of some files that tools borrow from, and that have a syntax error. */
export function brokenAmong(files: readonly string[], workspace: Workspace): string[] {
  return files.filter((file) => {
    const structure = languageOf(file)?.structureOf({ file, text: workspace.textOf(file) });
    return structure !== undefined && structure.syntaxErrors > 0;
  });
}

/** Brings in the project's other files whose tools borrow from a named file. */
export async function addBorrowers(inputs: readonly Input[], workspace: Workspace): Promise<void> {
  const named = new Set(
    inputs.flatMap(({ path, kind }) =>
      kind === "file" && !isSampleFile(path) && !isConfigFile(path) ? path : [],
    ),
  );
  const isScanned = (root: string): boolean =>
    inputs.some(({ path, kind }) => kind === "folder" && isWithin(path, root));
  const roots = new Set([...named].flatMap((file) => markedProjectAround(dirname(file)) ?? []));
  const asked = new Set(workspace.index.files());
  const others = [...roots].filter((root) => !isScanned(root));
  for (const root of others) await workspace.survey(root);
  const borrowers = [...named].flatMap((file) => toolsBorrowing(file, workspace));
  const kept = new Set([...asked, ...borrowers.map(fileOf)]);
  for (const file of workspace.index.files())
    if (!kept.has(file)) workspace.index.setInterest(file, { scanned: false });
}
