import { dirname, resolve } from "node:path";
import {
  BASELINE_FILE,
  canBeAccepted,
  entryForFinding,
  entryKey,
  isPiped,
  printBaseline,
  type Baseline,
} from "../config/baseline";
import type { Finding } from "../model/finding";
import { isWithin } from "../model/paths";
import { countOf } from "../model/phrasing";
import { pathOnDisk, reasonOf } from "../workspace/disk";
import type { Workspace } from "../workspace/workspace";
import type { Input } from "./inputs";
import { save } from "./save";
import { displayPath, note, UsageError } from "./terminal";

/** Whether a run has looked at a file, or would have if it were still there. */
type Covers = (file: string) => boolean;

export function coverageOf(inputs: readonly Input[]): Covers {
  return (file) =>
    inputs.some(({ path }) => (isPiped(file) ? path === file : isWithin(path, file)));
}

/** Writes the findings into the current folder's baseline. Runs at the same time take turns. */
export async function updateBaseline(
  workspace: Workspace,
  findings: readonly Finding[],
  covers: Covers,
): Promise<void> {
  const file = pathOnDisk(BASELINE_FILE);
  const { lock } = await import("proper-lockfile");
  const retries = { retries: 300, minTimeout: 20, maxTimeout: 100 };
  const release = await lock(file, { realpath: false, retries }).catch((error: unknown) => {
    throw new UsageError(`cannot write ${BASELINE_FILE}: ${reasonOf(error)}`);
  });
  try {
    workspace.reread([file]);
    rewrite(file, workspace, findings, covers);
  } finally {
    await release();
  }
}

/** Entries for files that were not checked are kept. */
function rewrite(
  file: string,
  workspace: Workspace,
  findings: readonly Finding[],
  covers: Covers,
): void {
  const nearest = workspace.configs.baselineOf(file);
  const [problem] = nearest?.file === file ? nearest.problems : [];
  if (problem)
    throw new UsageError(
      `${BASELINE_FILE} is left as it is. ${problem.message} Correct it, or delete it and run this again.`,
    );
  // A baseline further down is the one that applies to its own files.
  const isOurs = (path: string): boolean =>
    isWithin(dirname(file), path) &&
    (workspace.configs.baselineOf(path)?.file ?? file) === (nearest?.file ?? file);
  const outside = findings.find(({ at }) => !isOurs(at.unit.file));
  if (outside)
    note(
      `warning: a baseline here does not apply to ${displayPath(outside.at.unit.file)}, so its findings are left out`,
    );
  const isUnread = new Set(
    findings.filter((finding) => !canBeAccepted(finding)).map(({ at }) => at.unit.file),
  );
  const isRenewed = (path: string): boolean => covers(path) && !isUnread.has(path);
  const kept =
    nearest?.file === file
      ? nearest.entries.filter((entry) => !isRenewed(resolve(dirname(file), entry.file)))
      : [];
  const keys = new Set(kept.map(entryKey));
  const added = findings
    .filter((finding) => canBeAccepted(finding) && isOurs(finding.at.unit.file))
    .map((finding) => entryForFinding(finding, file));
  const entries = [...kept, ...added.filter((entry) => !keys.has(entryKey(entry)))];
  try {
    save(file, printBaseline(entries));
  } catch (error) {
    throw new UsageError(`cannot write ${BASELINE_FILE}: ${reasonOf(error)}`);
  }
  workspace.changedOnDisk(file);
  note(
    `${BASELINE_FILE} now holds ${countOf(
      entries.reduce((sum, { count }) => sum + count, 0),
      "finding",
    )}`,
  );
}

/** How many of the baselines' findings, in what was checked, are no longer found. */
export function staleCount(
  baselines: ReadonlySet<Baseline>,
  findings: readonly Finding[],
  covers: Covers,
): number {
  const held = [...baselines].flatMap(({ file, entries }) =>
    entries.filter((entry) => covers(resolve(dirname(file), entry.file))),
  );
  const found = findings.filter(({ isInBaseline, at }) => isInBaseline && covers(at.unit.file));
  return Math.max(0, held.reduce((sum, { count }) => sum + count, 0) - found.length);
}
