import { writtenFixes } from "../features/fixes";
import type { Change } from "../model/change";
import { applyEdits, type Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { locate, type Location } from "../model/span";
import type { Workspace } from "./workspace";

const MOST_PASSES = 100;

/**
 * Applies every safe fix to the workspace's copy of a file, until there are none. A file that does
 * not parse is left as it is. Gives the number of fixes.
 */
export function fixAll(workspace: Workspace, file: string): number {
  const isBroken = (findings: readonly Finding[]): boolean =>
    findings.some(({ rule }) => rule === "syntax-error") ||
    Boolean(workspace.index.entry(file)?.reading.problems.length);
  let findings = workspace.findingsIn(file);
  let count = 0;
  for (let pass = 0; pass < MOST_PASSES && !isBroken(findings); pass++) {
    const batch = independentFixes(findings, file, workspace);
    if (batch.length === 0) break;
    const before = workspace.textOf(file);
    workspace.setText(file, { text: applyEdits(before, batch.flat()) });
    findings = workspace.findingsIn(file);
    if (isBroken(findings)) workspace.setText(file, { text: before });
    else count += batch.length;
  }
  return count;
}

/** Two fixes in one object could disagree about its commas or its keys, so the second waits a pass. */
function independentFixes(
  findings: readonly Finding[],
  file: string,
  workspace: Workspace,
): (readonly Edit[])[] {
  const claims = findings.flatMap((finding) => {
    if (!finding.tool) return [];
    const host = workspace.hostOf(finding.tool);
    const [fix] = writtenFixes(finding, host, workspace, true);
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
  return change.op === "steps" ? [] : [locate(change.target)];
}
