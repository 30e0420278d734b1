import { resolve } from "node:path";
import { changesOf, verdictOf } from "../features/verdict";
import { only } from "../model/collections";
import type { Finding } from "../model/finding";
import { code, countOf } from "../model/phrasing";
import type { ValidatorSetting } from "../model/settings";
import type { SourceFile } from "../model/span";
import { nameOf } from "../model/tool";
import { lintSample } from "../rules/lint";
import { slotError } from "../rules/sample/slot-error";
import { uncheckedCall } from "../rules/sample/unchecked-call";
import { didYouMean } from "../rules/wording";
import { WHOLE_ARGUMENTS } from "../runtime/slots";
import { judgeSamples, outcomeOf, type Sample } from "../samples/judge";
import type { ToolDirectory } from "../samples/read-calls";
import type { Violation } from "../schema/conformant";
import { nearestNames } from "../schema/spelling";
import { Positions } from "../workspace/positions";
import { directoryFor } from "../workspace/sample-directory";
import type { Workspace } from "../workspace/workspace";
import { openPaths, readInput } from "./inputs";
import { placeOf } from "./records";
import { EXIT, print, printable, UsageError } from "./terminal";
import { noteTrouble } from "./trouble";

export interface ValidateOptions {
  readonly args: string;
  readonly tool?: string;
  readonly validator?: ValidatorSetting;
  readonly format: "text" | "json";
}

export function validate(paths: string[], options: ValidateOptions): number {
  const source = readLog(options.args);
  const workspace = openPaths(paths, options.validator && { validator: options.validator });
  const hasTrouble = noteTrouble(workspace);
  const { host } = workspace.configs.of(source.file);
  const directory = toolsFor(source.file, workspace, options.tool);
  const samples = judgeSamples(source, directory);
  if (samples.length === 0) throw new UsageError(`${options.args} holds no calls`);

  const positions = new Positions(() => source.text);
  const rows = samples.map((sample) => ({
    sample,
    line: placeOf(sample.item, positions).line,
    findings: lintSample(sample, host),
  }));
  const isUnchecked = ({ sample }: Row): boolean => outcomeOf(sample) === "unchecked";
  const unchecked = rows.filter(isUnchecked).length;
  const failed = rows.filter(
    (row) => !isUnchecked(row) && row.findings.some(({ severity }) => severity === "error"),
  ).length;
  if (options.format === "json") {
    print([
      '{"samples": [',
      rows.map((row) => `  ${JSON.stringify(toRecord(row))}`).join(",\n"),
      "]}",
    ]);
  } else {
    const file = options.args === "-" ? "stdin" : options.args;
    print([
      ...rows.flatMap((row) => toLines(row, file).map(printable)),
      `${countOf(rows.length, "sample")}, ${failed} failed${unchecked > 0 ? `, ${unchecked} not checked` : ""}.`,
    ]);
  }
  return failed + unchecked > 0 || hasTrouble ? EXIT.findings : EXIT.clean;
}

function readLog(path: string): SourceFile {
  const { text, error } = readInput(path);
  if (text === undefined) throw new UsageError(`${path}: ${error}`);
  return { file: resolve(path), text };
}

/** Bare arguments go to `--tool`, or to the tool that the file is named after, or to the only one. */
function toolsFor(file: string, workspace: Workspace, name: string | undefined): ToolDirectory {
  const tools = workspace.tools();
  if (tools.length === 0) throw new UsageError("the given paths hold no tools");
  const directory = directoryFor(file, workspace, name);
  if (name === undefined) return { ...directory, bound: directory.bound ?? only(tools) };
  const count = directory.find(name, undefined).length;
  if (count === 0)
    throw new UsageError(
      `no tool is named ${code(name)}.${didYouMean(nearestNames(name, directory.names(), 3))}`,
    );
  if (count > 1)
    throw new UsageError(`${count} tools are named ${code(name)}; give the path of just one`);
  return directory;
}

interface Row {
  readonly sample: Sample;
  readonly line: number;
  readonly findings: readonly Finding[];
}

function toolName({ call, candidates }: Sample): string | null {
  return call?.name?.value ?? (candidates[0] && nameOf(candidates[0])) ?? null;
}

function toRecord({ sample, line, findings }: Row): object {
  const { judgement } = sample;
  // What the schema itself holds against a call is under `violations`.
  const errors = judgement && !judgement.violations?.length ? judgement.errors : [];
  return {
    tool: toolName(sample),
    line,
    verdict: outcomeOf(sample),
    slots: errors.map(({ path, problem, message }) => ({
      field: path.length > 0 ? path.join(".") : WHOLE_ARGUMENTS,
      problem,
      message: judgement?.rejectedBy?.parse && message,
    })),
    repair: judgement?.repair ?? "",
    slipped: judgement?.slipped.map(violationRecord) ?? [],
    violations: judgement?.violations?.map(violationRecord),
    received: judgement?.received,
    caveat: judgement?.caveat,
    error: judgement ? undefined : findings[0]?.message,
  };
}

function toLines({ sample, line, findings }: Row, file: string): string[] {
  const { judgement } = sample;
  const repair = judgement?.repair ?? "";
  const details = findings
    .filter(({ rule }) => rule !== uncheckedCall.name && (repair === "" || rule !== slotError.name))
    .map(({ message }) => message);
  return [
    `${file}:${line}: ${toolName(sample) ?? "call"}: ${verdictOf(sample) ?? "✗ Not checked"}`,
    ...[
      ...(repair === "" ? [] : repair.split("\n")),
      ...details,
      ...[(judgement && changesOf(judgement)) ?? []].flat(),
    ].map((detail) => `    ${detail}`),
  ];
}

function violationRecord({ pointer, keyword, message }: Violation): Violation {
  return { pointer, keyword, message };
}
