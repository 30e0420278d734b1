import { existsSync } from "node:fs";
import { join } from "node:path";
import { changeOfTool, type ToolChange } from "../features/diff/changes";
import { isWithin, relativePath } from "../model/paths";
import { countOf } from "../model/phrasing";
import { locate } from "../model/span";
import { fileOf, labelOf, type Tool } from "../model/tool";
import { toolTreeOf, type ToolTree } from "../validators/tool-tree";
import { nearestWith, pathOnDisk } from "../workspace/disk";
import { Positions } from "../workspace/positions";
import { addBorrowers } from "./borrowers";
import { annotation } from "./formats/github";
import { withBase, type Base } from "./git-base";
import { inputsAt, openInputs, openPaths } from "./inputs";
import { pairs, type Side } from "./pairs";
import {
  displayPath,
  EXIT,
  note,
  print,
  printable,
  printReport,
  repositoryPath,
  UsageError,
} from "./terminal";
import { noteProblems } from "./problems";

export interface DiffOptions {
  readonly base?: string;
  readonly format: "text" | "json" | "github";
}

export async function diff(paths: string[], { base, format }: DiffOptions): Promise<number> {
  if (base !== undefined) {
    const wanted = (paths.length > 0 ? paths : ["."]).map(pathOnDisk);
    const folder = nearestWith(wanted[0] ?? "", ".git") ?? pathOnDisk(".");
    return withBase(base, folder, async (old) =>
      report(...(await sidesOf(wanted, old, base)), format),
    );
  }
  const sides: Side[] = [];
  for (const path of paths.length === 2 ? paths : []) {
    const [workspace, folder] = [await openPaths([path]), pathOnDisk(path)];
    sides.push({ workspace, tools: workspace.tools(), folder, shownAs: folder });
  }
  const [before, after] = sides;
  if (!before || !after) throw new UsageError("give two paths, the old and the new, or `--base`");
  return report(before, after, format);
}

/** The same paths then and now, with the files that were renamed into them or out of them. */
async function sidesOf(
  wanted: readonly string[],
  { root, copy, renames, gaps }: Base,
  ref: string,
): Promise<[Side, Side]> {
  const inCopy = (path: string): string => join(copy, relativePath(root, path));
  const isWanted = (path: string): boolean =>
    wanted.some((each) => isWithin(each, join(root, path)));
  const arrivals = renames
    .filter(([now, then]) => isWanted(now) && !isWanted(then))
    .map(([, then]) => then);
  const departures = renames
    .filter(([now, then]) => !isWanted(now) && isWanted(then))
    .map(([now]) => now);
  for (const path of wanted.filter((each) => !isWithin(root, each) || !existsSync(inCopy(each)))) {
    if (!isWithin(root, path) || !existsSync(path))
      throw new UsageError(`${displayPath(path)} is in neither the repository nor ${ref}`);
    if (arrivals.length === 0)
      note(`${displayPath(path)} is not in ${ref}, so its tools are compared with nothing`);
  }
  const ownGaps = gaps.filter(
    ([path]) => isWanted(path) || wanted.some((each) => isWithin(join(root, path), each)),
  );
  for (const [reason, [first, ...others]] of Map.groupBy(ownGaps, ([, why]) => why))
    note(
      `not compared, being ${reason}: ${displayPath(join(root, first?.[0] ?? ""))}${others.length > 0 ? ` and ${others.length} more` : ""}`,
    );

  const side = async (
    paths: readonly string[],
    moved: readonly string[],
    folder: string,
  ): Promise<Side> => {
    const present = paths.filter(existsSync);
    const inputs = present.length > 0 ? inputsAt(present) : [];
    const workspace = await openInputs(inputs, {}, [folder, root]);
    await addBorrowers(inputs, workspace);
    const asked = new Set([...workspace.index.files(), ...moved.map((path) => join(folder, path))]);
    if (moved.length > 0) await workspace.survey(folder);
    for (const file of workspace.index.files())
      if (!asked.has(file)) workspace.index.setInterest(file, { scanned: false });
    const isAtHand = (tool: Tool): boolean =>
      !ownGaps.some(([path]) => isWithin(join(folder, path), fileOf(tool)));
    return { workspace, tools: workspace.tools().filter(isAtHand), folder, shownAs: root };
  };
  return [await side(wanted.map(inCopy), arrivals, copy), await side(wanted, departures, root)];
}

interface ChangeRecord extends Omit<ToolChange, "at"> {
  readonly file: string;
  readonly line: number;
}

function report(before: Side, after: Side, format: DiffOptions["format"]): number {
  // A tool in a file that cannot be read would look removed.
  if (noteProblems(after.workspace))
    throw new UsageError("the new version cannot be read in full, so nothing was compared");
  if (before.tools.length + after.tools.length === 0)
    throw new UsageError("neither version holds a tool");
  const oldHasProblem = noteProblems(before.workspace, (file) => shownPath(file, before));
  const tree = (tool: Tool | undefined, { workspace }: Side): ToolTree | undefined =>
    tool && toolTreeOf(tool, workspace.contextOf(tool));
  const [old, now] = [before, after].map(
    ({ workspace }) => new Positions((file) => workspace.textOf(file)),
  );
  const records = pairs(before, after).flatMap(({ old: was, now: is, doubt }) =>
    [...doubtAbout(is, doubt), ...changeOfTool(tree(was, before), tree(is, after))].map(
      ({ at, ...change }): ChangeRecord => ({
        ...change,
        file: shownPath(at.unit.file, is ? after : before),
        line: ((is ? now : old)?.range(locate(at)).start.line ?? 0) + 1,
      }),
    ),
  );
  const sorted = EFFECTS.flatMap((effect) => records.filter((each) => each.effect === effect));
  const [breaking = 0, undecided = 0, compatible = 0] = EFFECTS.map(
    (effect) => records.filter((each) => each.effect === effect).length,
  );
  const total = `${countOf(breaking, "breaking change")}, ${undecided} undecided, ${compatible} compatible.${oldHasProblem ? " Part of the old version could not be read." : ""}`;
  if (format === "json")
    printReport({ changes: sorted, summary: { breaking, undecided, compatible } });
  else print([...sorted.flatMap(format === "github" ? asAnnotation : asText), total]);
  return breaking > 0 ? EXIT.findings : EXIT.clean;
}

function doubtAbout(tool: Tool | undefined, message: string | undefined): ToolChange[] {
  return tool && message
    ? [{ effect: "undecided", tool: labelOf(tool), parameter: "", message, at: tool.declaration }]
    : [];
}

const EFFECTS = ["breaking", "undecided", "compatible"] as const;

function shownPath(file: string, { folder, shownAs }: Side): string {
  return displayPath(isWithin(folder, file) ? join(shownAs, relativePath(folder, file)) : file);
}

function sentenceOf({ tool, message, example }: ChangeRecord, separator: string): string {
  return `${tool}: ${message}${example === undefined ? "" : `${separator}Valid before, refused now: ${JSON.stringify(example)}`}`;
}

function asText(record: ChangeRecord): string[] {
  const [head = "", ...rest] = sentenceOf(record, "\0").split("\0").map(printable);
  return [
    `${printable(record.file)}:${record.line}: ${record.effect}: ${head}`,
    ...rest.map((line) => `    ${line}`),
  ];
}

const LEVELS = { breaking: "error", undecided: "warning", compatible: "notice" };

function asAnnotation(record: ChangeRecord): string[] {
  const { effect, file, line } = record;
  return [
    annotation(
      LEVELS[effect],
      { file: repositoryPath(file), line, title: effect },
      sentenceOf(record, " "),
    ),
  ];
}
