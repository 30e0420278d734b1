import { dirname } from "node:path";
import { isWithin } from "../model/paths";
import { fileOf, type Tool } from "../model/tool";
import { isSampleFile } from "../samples/items";
import { isConfigFile } from "../workspace/configs";
import type { Workspace } from "../workspace/workspace";
import { markedProjectAround, type Input } from "./inputs";

/** The tools that take a schema, a constant or a handler from a file. */
export function toolsBorrowing(file: string, workspace: Workspace): Tool[] {
  return workspace
    .toolsUsing(file)
    .filter(({ references }) =>
      references?.some(({ definition }) => definition.unit.file === file),
    );
}

/** Brings in the project's other files whose tools borrow from a named file. */
export function addBorrowers(inputs: readonly Input[], workspace: Workspace): void {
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
  for (const root of others) workspace.survey(root);
  const borrowers = [...named].flatMap((file) => toolsBorrowing(file, workspace));
  const kept = new Set([...asked, ...borrowers.map(fileOf)]);
  for (const file of workspace.index.files())
    if (!kept.has(file)) workspace.index.setInterest(file, { scanned: false });
}
