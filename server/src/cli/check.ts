import { dirname } from "node:path";
import { version } from "../../../package.json";
import { validatorNamesOf } from "../features/summaries";
import { CHECK_A_DUMP } from "../languages/reading";
import type { Finding } from "../model/finding";
import { countOf } from "../model/phrasing";
import type { ValidatorSetting } from "../model/settings";
import { fileOf, type Tool } from "../model/tool";
import { isComplete } from "../model/value";
import { counterexampleOf } from "../rules/attempt";
import { Positions } from "../workspace/positions";
import type { Workspace } from "../workspace/workspace";
import { coverageOf, staleCount, updateBaseline } from "./baseline";
import { addBorrowers, brokenAmong, toolsBorrowing } from "./borrowers";
import { formatGitHub } from "./formats/github";
import { toSarif } from "./formats/sarif";
import { formatText } from "./formats/text";
import {
  inputsAt,
  noteEmptyFiles,
  openInputs,
  projectAround,
  scanFolder,
  type Input,
} from "./inputs";
import { whyNoTools } from "./nothing-found";
import { toRecord } from "./records";
import { summaryLine, totalsOf, type Totals } from "./summary";
import { displayPath, EXIT, note, print, printReport, repositoryPath } from "./terminal";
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

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const inputs = inputsAt(paths);
  const workspace = await openInputs(inputs, {
    ...(options.target && { targets: options.target }),
    ...(options.validator && { validator: options.validator }),
  });
  const asked = new Set(workspace.index.files());
  await addBorrowers(inputs, workspace);
  noteEmptyFiles(inputs, workspace);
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

  const borrowers = new Set(inputs.flatMap(({ path }) => toolsBorrowing(path, workspace)));
  const isAskedFor = (tool: Tool): boolean => asked.has(fileOf(tool)) || borrowers.has(tool);
  const tools = workspace.tools().filter(isAskedFor);
  await findToolsForSamples(workspace, own);
  const covers = coverageOf(inputs);
  const entered = new Set(own);
  const findingsIn = (all: readonly string[]): Finding[] =>
    all
      .flatMap((file) => workspace.findingsIn(file))
      .filter(
        ({ at, tool }) =>
          asked.has(at.unit.file) ||
          !entered.has(tool ? fileOf(tool) : at.unit.file) ||
          (tool && isAskedFor(tool)),
      );
  if (options.updateBaseline) await updateBaseline(workspace, findingsIn(files), covers);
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
  const emptiness = whyNothingWasChecked(totals, inputs, workspace);
  if (emptiness !== undefined) note(emptiness);
  const lenders = tools
    .filter(({ schema }) => !isComplete(schema))
    .flatMap(({ references = [] }) => references.map(({ definition }) => definition.unit.file));
  const broken = brokenAmong(
    [...new Set(lenders)].filter((file) => workspace.toolsIn(file).length === 0),
    workspace,
  );
  for (const file of broken)
    note(
      `${displayPath(file)} has a syntax error, so the schemas that use it were not read in full`,
    );
  const isFailure =
    totals.errors > 0 || broken.length > 0 || totals.warnings > (options.maxWarnings ?? Infinity);
  const wasSearch = borrowers.size > 0 || inputs.some(({ kind }) => kind === "folder");
  return isFailure || (wasSearch && emptiness !== undefined) ? EXIT.findings : EXIT.clean;
}

function whyNothingWasChecked(
  { tools, unreadable, samples }: Totals,
  inputs: readonly Input[],
  workspace: Workspace,
): string | undefined {
  if (tools > unreadable || samples > 0) return undefined;
  if (tools > 0)
    return `nothing was checked. No schema of the ${countOf(tools, "tool")} can be read from source. ${CHECK_A_DUMP}`;
  const folders = inputs.flatMap(({ path, kind }) => (kind === "folder" ? path : []));
  return folders.length > 0
    ? `no tool was found, so nothing was checked. ${whyNoTools(folders, workspace)}`
    : undefined;
}

/** A sample's tool may lie outside the named paths, or in the tests around it. Then those are searched. */
async function findToolsForSamples(workspace: Workspace, files: readonly string[]): Promise<void> {
  const lost = (): string[] =>
    files.filter((file) =>
      workspace.samplesIn(file).some(({ candidates }) => candidates.length === 0),
    );
  for (const around of [projectAround, String]) {
    for (const root of new Set(lost().map((file) => around(dirname(file)))))
      await scanFolder(workspace, root);
  }
}
