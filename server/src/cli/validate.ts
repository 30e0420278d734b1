import { existsSync } from "node:fs";
import { only } from "../model/collections";
import type { Finding } from "../model/finding";
import { code, countOf } from "../model/phrasing";
import type { ValidatorSetting } from "../model/settings";
import { locate, wholeFile, type Span, type Unit } from "../model/span";
import { lintSample } from "../rules/lint";
import { didYouMean } from "../rules/wording";
import { judgeCalls, outcomeOf } from "../samples/judge";
import { CallReader, type ToolDirectory } from "../samples/read-calls";
import { nearestNames } from "../schema/spelling";
import { pathOnDisk } from "../workspace/disk";
import { Positions } from "../workspace/positions";
import { directoryFor } from "../workspace/sample-directory";
import type { Workspace } from "../workspace/workspace";
import { eachAsJson, eachAsText, summary, type Counts, type Row } from "./call-reports";
import { openPaths } from "./inputs";
import { logChunks } from "./log-chunks";
import { placeOf } from "./records";
import { EXIT, Progress, UsageError, write } from "./terminal";
import { noteProblems } from "./problems";

export interface ValidateOptions {
  readonly args: string;
  readonly tool?: string;
  readonly summary?: boolean;
  readonly validator?: ValidatorSetting;
  readonly format: "text" | "json";
}

export async function validate(paths: string[], options: ValidateOptions): Promise<number> {
  const { args, format } = options;
  if (args !== "-" && !existsSync(args))
    throw new UsageError(`cannot read ${args}: it does not exist`);
  const workspace = await openPaths(paths, options.validator && { validator: options.validator });
  const hasProblems = noteProblems(workspace);
  const { context } = workspace.configs.of(pathOnDisk(args));
  const directory = toolsFor(pathOnDisk(args), workspace, options.tool);
  const name = args === "-" ? "stdin" : args;
  const each = format === "json" ? eachAsJson() : eachAsText(name);
  const report = options.summary ? summary(name, format) : each;
  const counts: Counts = { calls: 0, failed: 0, slipped: 0, unchecked: 0 };
  // No progress line is shown while results are printed to the terminal.
  const progress = new Progress(options.summary === true || !process.stdout.isTTY);

  const reader = new CallReader(directory);
  const inSource = new Positions((file) => workspace.textOf(file));
  // A streamed call is judged with a later chunk than the one that it starts in.
  const lineFinders = new WeakMap<Unit, (at: Span) => number>();
  for await (const chunk of logChunks(args)) {
    const positions = new Positions(() => chunk.text);
    const unit = wholeFile(chunk);
    lineFinders.set(unit, (at) => chunk.linesBefore + positions.range(locate(at)).start.line + 1);
    const rows = judgeCalls(reader.read(unit, chunk.isLast), directory).map((sample): Row => {
      let findings: Finding[] | undefined;
      return {
        sample,
        line: () => lineFinders.get(sample.item.unit)?.(sample.item) ?? 0,
        findings: () => (findings ??= lintSample(sample, context)),
        placeOf: (at) => placeOf(at, inSource),
      };
    });
    for (const { sample, findings } of rows) {
      if (outcomeOf(sample) === "unchecked") counts.unchecked++;
      else if (findings().some(({ severity }) => severity === "error")) counts.failed++;
      else if (sample.judgement?.slipped.length) counts.slipped++;
    }
    counts.calls += rows.length;
    await write(report.add(rows));
    progress.show(
      `${countOf(counts.calls, "call")}${chunk.progress === undefined ? "" : `, ${Math.floor(chunk.progress * 100)}%`}`,
    );
  }
  progress.clear();
  if (counts.calls === 0) throw new UsageError(`${args} holds no calls`);
  await write(report.end(counts));
  return counts.failed + counts.unchecked > 0 || hasProblems ? EXIT.findings : EXIT.clean;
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
