import { leavesFilesWhole } from "../edits/damage";
import { writtenFixes } from "../features/fixes";
import { addedFindings, vetted } from "../features/vetting";
import type { Change } from "../model/change";
import { applyEdits, type Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { locate, type Location } from "../model/span";
import type { Tool } from "../model/tool";
import { syntaxError } from "../rules/syntax/syntax-error";
import type { Workspace } from "./workspace";

const MOST_PASSES = 100;

/**
 * Applies every safe fix to the workspace's copy of a file, until there are none. A file that does
 * not parse is left as it is.
 */
export function fixAll(workspace: Workspace, file: string): { count: number; isFinished: boolean } {
  const isBroken = (): boolean =>
    Boolean(workspace.index.entry(file)?.reading.problems.length) ||
    workspace.findingsIn(file).some(({ rule }) => rule === syntaxError.name);
  const byTool = (): (readonly Finding[])[] =>
    workspace.toolsIn(file).map((tool) => workspace.findingsOf(tool));
  // Vetting reads the file again, so a whole batch is tried at once. Only if the batch adds an error is each fix vetted alone.
  const harmed = new Set<number>();
  let count = 0;
  for (let pass = 0; pass < MOST_PASSES && !isBroken(); pass++) {
    const [text, before, tools] = [workspace.textOf(file), byTool(), workspace.toolsIn(file)];
    const trusted = new Set(tools.filter((_, index) => !harmed.has(index)));
    const batch = independentFixes(file, trusted, workspace);
    if (batch.length === 0) return { count, isFinished: true };
    const isWhole = leavesFilesWhole(batch.flat(), workspace);
    workspace.setText(file, { text: applyEdits(text, batch.flat()) });
    const after = byTool();
    const known = harmed.size;
    before.forEach((findings, index) => {
      if (
        !isWhole ||
        after.length !== before.length ||
        addedFindings(findings, after[index] ?? []).length > 0
      )
        harmed.add(index);
    });
    if (!isWhole || isBroken() || harmed.size > known) workspace.setText(file, { text });
    else count += batch.length;
  }
  return { count, isFinished: isBroken() };
}

/** Two fixes that add or remove members of one object could disagree about its commas, so the second waits a pass. */
function independentFixes(
  file: string,
  trusted: ReadonlySet<Tool>,
  workspace: Workspace,
): (readonly Edit[])[] {
  const claims = workspace.findingsIn(file).flatMap((finding) => {
    if (!finding.tool) return [];
    const context = workspace.contextOf(finding.tool);
    const isTrusted = trusted.has(finding.tool);
    const fix = writtenFixes(finding, context, workspace, true).find(
      (each) => isTrusted || vetted(each, finding, context, workspace)?.safety === "safe",
    );
    if (!fix?.edits.every((edit) => edit.file === file)) return [];
    const { edits, changes } = fix;
    const places: Location[] = [...edits, ...changes.flatMap(targetOf)];
    return [
      {
        edits,
        start: Math.min(...places.map(({ start }) => start)),
        end: Math.max(...places.map(({ end }) => end)),
      },
    ];
  });
  const batch: (readonly Edit[])[] = [];
  let claimed = 0;
  for (const { edits, start, end } of claims.sort((a, b) => a.end - b.end)) {
    if (start < claimed) continue;
    batch.push(edits);
    claimed = end;
  }
  return batch;
}

function targetOf(change: Change): Location[] {
  return "target" in change && change.op !== "rename" ? [locate(change.target)] : [];
}
