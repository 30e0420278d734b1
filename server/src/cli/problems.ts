import { Positions } from "../workspace/positions";
import type { Workspace } from "../workspace/workspace";
import { placeOf } from "./records";
import { displayPath, note } from "./terminal";

/**
 * For the commands that report no findings: says on standard error what could not be read, so that
 * a short answer is never taken for a whole one. Gives whether there was anything.
 */
export function noteProblems(workspace: Workspace, pathOf = displayPath): boolean {
  const positions = new Positions((file) => workspace.textOf(file));
  const entries = workspace.index.all();
  const inConfigs = new Set(
    entries.flatMap(({ source }) => workspace.configs.of(source.file).problems),
  );
  const problems = [...inConfigs, ...entries.flatMap(({ reading }) => reading.problems)];
  for (const { at, message } of problems) {
    const { line, column } = placeOf(at, positions);
    note(`${pathOf(at.unit.file)}:${line}:${column}: ${message}`);
  }
  return problems.length > 0;
}
