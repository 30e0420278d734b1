import { statSync } from "node:fs";
import { dirname } from "node:path";
import { version } from "../../../package.json";
import { validatorNamesOf } from "../features/summaries";
import type { Finding } from "../model/finding";
import type { ValidatorSetting } from "../model/settings";
import { counterexampleOf } from "../rules/attempt";
import { Positions } from "../workspace/positions";
import type { Workspace } from "../workspace/workspace";
import { coverageOf, staleCount, updateBaseline } from "./baseline";
import { formatGitHub } from "./formats/github";
import { toSarif } from "./formats/sarif";
import { formatText } from "./formats/text";
import { openPaths, projectAround, scanFolder } from "./inputs";
import { toRecord } from "./records";
import { nothingCheckedWarning, summaryLine, totalsOf } from "./summary";
import { EXIT, note, print, printReport, repositoryPath } from "./terminal";
import { writeFixes } from "./write-fixes";

export interface CheckOptions {
  readonly format: "text" | "json" | "sarif" | "github";
  readonly target?: string[];
  readonly validator?: ValidatorSetting;
  readonly examples?: boolean;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly updateBaseline?: boolean;
  readonly maxWarnings?: number;
}

export function check(paths: string[], options: CheckOptions): number {
  const workspace = openPaths(paths, {
    ...(options.target && { targets: options.target }),
    ...(options.validator && { validator: options.validator }),
  });
  const entries = workspace.index.all();
  const own = entries.map(({ source }) => source.file);
  const borrowed = entries.flatMap(({ dependencies }) => [...dependencies.files]);
  const configs = own.flatMap((file) => workspace.configs.of(file).file ?? []);
  const files = [...new Set([...own, ...borrowed, ...configs])].sort();
  const isWritable = (file: string): boolean =>
    workspace.covers(file) &&
    !workspace.texts.isOpen(file) &&
    workspace.configs.of(file).problems.length === 0;
  const fixed = options.fix
    ? files.filter((file) => isWritable(file) && writeFixes(workspace, file))
    : [];

  const tools = workspace.tools();
  findToolsForSamples(workspace, own);
  const covers = coverageOf(paths);
  const findingsIn = (all: readonly string[]): Finding[] =>
    all.flatMap((file) => workspace.findingsIn(file));
  if (options.updateBaseline) updateBaseline(workspace, findingsIn(files), covers);
  const baselines = new Set(files.flatMap((file) => workspace.configs.baselineOf(file) ?? []));
  const all = findingsIn([...new Set([...files, ...[...baselines].map(({ file }) => file)])]);
  const findings = all.filter(({ isInBaseline }) => !isInBaseline);
  const baseline =
    baselines.size > 0
      ? { findings: all.length - findings.length, stale: staleCount(baselines, all, covers) }
      : undefined;
  const positions = new Positions((file) => workspace.textOf(file));
  const shown = findings
    .filter(({ severity }) => !options.quiet || severity === "error")
    .map((finding) => ({
      finding,
      record: toRecord(
        finding,
        positions,
        options.examples && finding.tool
          ? counterexampleOf(finding, workspace.contextOf(finding.tool))
          : undefined,
      ),
    }));
  const records = shown.map(({ record }) => record);
  const validators = [
    ...new Set(tools.flatMap((tool) => validatorNamesOf(tool, workspace.contextOf(tool)))),
  ].sort();
  const totals = {
    ...totalsOf(
      tools,
      own.flatMap((file) => workspace.samplesIn(file)),
      findings,
      validators,
    ),
    baseline,
  };

  if (options.format === "json") printReport({ findings: records, summary: totals });
  else if (options.format === "sarif") printReport(toSarif(records, version, repositoryPath));
  else {
    const lines =
      options.format === "github"
        ? formatGitHub(records, repositoryPath)
        : formatText(shown, (file) => workspace.textOf(file));
    print([...lines, summaryLine(totals, options.maxWarnings)]);
  }
  if (options.fix && fixed.length === 0 && findings.length > 0)
    note("no finding has a fix that is safe to apply");
  const warning = nothingCheckedWarning(totals);
  const isScan =
    paths.length === 0 ||
    paths.some((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  if (warning !== undefined && (isScan || totals.tools > 0)) note(warning);
  return totals.errors > 0 || totals.warnings > (options.maxWarnings ?? Infinity)
    ? EXIT.findings
    : EXIT.clean;
}

/** A sample's tool may lie outside the named paths, or in the tests around it. Then those are searched. */
function findToolsForSamples(workspace: Workspace, files: readonly string[]): void {
  const lost = (): string[] =>
    files.filter((file) =>
      workspace.samplesIn(file).some(({ candidates }) => candidates.length === 0),
    );
  for (const around of [projectAround, String]) {
    for (const root of new Set(lost().map((file) => around(dirname(file)))))
      scanFolder(workspace, root);
  }
}
