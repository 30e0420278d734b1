import { dirname, resolve } from "node:path";
import { version } from "../../../package.json";
import type { Finding } from "../model/finding";
import { countOf } from "../model/phrasing";
import type { Tool } from "../model/tool";
import { counterexampleOf } from "../rules/attempt";
import { CONFIG_FILE } from "../workspace/configs";
import { Positions } from "../workspace/positions";
import type { Workspace } from "../workspace/workspace";
import { formatGitHub } from "./formats/github";
import { toSarif } from "./formats/sarif";
import { formatText } from "./formats/text";
import { openPaths, projectAround, scanFolder } from "./inputs";
import { toRecord } from "./records";
import { EXIT, print, printJson } from "./terminal";
import { writeFixes } from "./write-fixes";

export interface CheckOptions {
  readonly format: "text" | "json" | "sarif" | "github";
  readonly target?: string[];
  readonly examples?: boolean;
  readonly fix?: boolean;
  readonly maxWarnings?: number;
}

export function check(paths: string[], options: CheckOptions): number {
  const workspace = openPaths(paths, options.target ? { targets: options.target } : {});
  const entries = workspace.index.all();
  const own = entries.map(({ source }) => source.file);
  const borrowed = entries.flatMap(({ dependencies }) => [...dependencies.files]);
  const configs = own.flatMap((file) => workspace.configs.of(file).file ?? []);
  const files = [...new Set([...own, ...borrowed, ...configs])].sort();
  if (options.fix) {
    for (const file of files)
      if (workspace.configs.of(file).mistakes.length === 0) writeFixes(workspace, file);
  }

  const tools = workspace.tools();
  findToolsForSamples(workspace, own);
  const findings = files.flatMap((file) => workspace.findingsIn(file));
  const positions = new Positions((file) => workspace.textOf(file));
  const shown = findings.map((finding) => ({
    finding,
    record: toRecord(
      finding,
      positions,
      options.examples && finding.tool
        ? counterexampleOf(finding, workspace.hostOf(finding.tool))
        : undefined,
    ),
  }));
  const records = shown.map(({ record }) => record);
  const validators = [
    ...new Set(
      (own.length > 0 ? own : [resolve(paths[0] ?? ".", CONFIG_FILE)]).map(
        (file) => workspace.configs.of(file).config.validator,
      ),
    ),
  ];
  const totals = totalsOf(tools, findings, validators);

  if (options.format === "json") printJson({ findings: records, summary: totals });
  else if (options.format === "sarif") printJson(toSarif(records, version));
  else {
    const lines =
      options.format === "github"
        ? formatGitHub(records)
        : formatText(shown, (file) => workspace.textOf(file));
    print([...lines, summaryLine(totals, options.maxWarnings)]);
  }
  return totals.errors > 0 || totals.warnings > (options.maxWarnings ?? Infinity)
    ? EXIT.findings
    : EXIT.clean;
}

/** A sample's tool may lie outside the named paths. Then the rest of its project is searched. */
function findToolsForSamples(workspace: Workspace, files: readonly string[]): void {
  const lost = files.filter((file) =>
    workspace.samplesIn(file).some(({ candidates }) => candidates.length === 0),
  );
  for (const root of new Set(lost.map((file) => projectAround(dirname(file)))))
    scanFolder(workspace, root);
}

interface Totals {
  readonly tools: number;
  readonly unreadable: number;
  readonly errors: number;
  readonly warnings: number;
  readonly notes: number;
  readonly validators: readonly string[];
}

function totalsOf(
  tools: readonly Tool[],
  findings: readonly Finding[],
  validators: string[],
): Totals {
  const [errors = 0, warnings = 0] = ["error", "warning"].map(
    (level) => findings.filter(({ severity }) => severity === level).length,
  );
  const unreadable = tools.filter(
    ({ schema, damaged }) => schema.kind === "unknown" || damaged,
  ).length;
  return {
    tools: tools.length,
    unreadable,
    errors,
    warnings,
    notes: findings.length - errors - warnings,
    validators,
  };
}

function summaryLine(
  { tools, unreadable, errors, warnings, notes, validators }: Totals,
  most = Infinity,
): string {
  const counts = [
    countOf(errors, "error"),
    countOf(warnings, "warning") + (warnings > most ? ` (at most ${most} allowed)` : ""),
    countOf(notes, "note"),
  ];
  return `${countOf(tools, "tool")}, ${unreadable} not readable: ${counts.join(", ")}. Validator: ${validators.join(" and ")}.`;
}
