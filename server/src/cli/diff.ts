import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { changeOfTool, type ToolChange } from "../features/diff/changes";
import { groupBy, only } from "../model/collections";
import { isWithin, relativePath } from "../model/paths";
import { countOf } from "../model/phrasing";
import { locate } from "../model/span";
import { fileOf, labelOf, type Tool } from "../model/tool";
import { toolTreeOf, type ToolTree } from "../validators/tool-tree";
import { nearestWith } from "../workspace/disk";
import { Positions } from "../workspace/positions";
import type { Workspace } from "../workspace/workspace";
import { annotation } from "./formats/github";
import { withCheckout } from "./git-base";
import { emptyWorkspace, openPaths } from "./inputs";
import {
  displayPath,
  EXIT,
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

/** One version of the tools. Its files are matched with the other's, and shown, as if `folder` were `shownAs`. */
interface Side {
  readonly workspace: Workspace;
  readonly folder: string;
  readonly shownAs: string;
}

export function diff(paths: string[], { base, format }: DiffOptions): number {
  if (base === undefined) {
    const [before, after] =
      paths.length === 2
        ? paths.map((path) => ({
            workspace: openPaths([path]),
            folder: resolve(path),
            shownAs: resolve(path),
          }))
        : [];
    if (!before || !after) throw new UsageError("give two paths, the old and the new, or `--base`");
    return report(before, after, format);
  }
  const wanted = (paths.length > 0 ? paths : ["."]).map((path) => resolve(path));
  return withCheckout(base, nearestWith(wanted[0] ?? "", ".git") ?? process.cwd(), (root, copy) => {
    const inCopy = (path: string): string => join(copy, relativePath(root, path));
    const lost = wanted.find(
      (path) => !isWithin(root, path) || (!existsSync(path) && !existsSync(inCopy(path))),
    );
    if (lost !== undefined)
      throw new UsageError(`${displayPath(lost)} is in neither the repository nor ${base}`);
    const side = (own: string[], folder: string): Side => {
      const present = own.filter(existsSync);
      return {
        workspace: present.length > 0 ? openPaths(present) : emptyWorkspace(),
        folder,
        shownAs: root,
      };
    };
    return report(side(wanted.map(inCopy), copy), side(wanted, root), format);
  });
}

interface ChangeRecord extends Omit<ToolChange, "at"> {
  readonly file: string;
  readonly line: number;
}

function report(before: Side, after: Side, format: DiffOptions["format"]): number {
  // A tool in a file that cannot be read would look removed.
  if (noteProblems(after.workspace))
    throw new UsageError("the new version cannot be read in full, so nothing was compared");
  if (before.workspace.tools().length + after.workspace.tools().length === 0)
    throw new UsageError("neither version holds a tool");
  const oldHasProblem = noteProblems(before.workspace, (file) => shownPath(file, before));
  const tree = (tool: Tool | undefined, { workspace }: Side): ToolTree | undefined =>
    tool && toolTreeOf(tool, workspace.contextOf(tool));
  const [old, now] = [before, after].map(
    ({ workspace }) => new Positions((file) => workspace.textOf(file)),
  );
  const records = pairs(before, after).flatMap(([was, is]) =>
    changeOfTool(tree(was, before), tree(is, after)).map(({ at, ...change }): ChangeRecord => ({
      ...change,
      file: shownPath(at.unit.file, is ? after : before),
      line: ((is ? now : old)?.range(locate(at)).start.line ?? 0) + 1,
    })),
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

const EFFECTS = ["breaking", "undecided", "compatible"] as const;

function shownPath(file: string, { folder, shownAs }: Side): string {
  return displayPath(isWithin(folder, file) ? join(shownAs, relativePath(folder, file)) : file);
}

/** By name, or by the expression that gives it. Namesakes go by their files, and then by their order. */
function pairs(before: Side, after: Side): [Tool | undefined, Tool | undefined][] {
  const [olds, news] = [
    groupBy(before.workspace.tools(), labelOf),
    groupBy(after.workspace.tools(), labelOf),
  ];
  const names = [...new Set([...olds.keys(), ...news.keys()])].sort();
  return names.flatMap((name) => {
    const unmatched = groupBy(news.get(name) ?? [], (tool) =>
      relativePath(after.folder, fileOf(tool)),
    );
    const matched = (olds.get(name) ?? []).map(
      (tool) => [tool, unmatched.get(relativePath(before.folder, fileOf(tool)))?.shift()] as const,
    );
    const rest = [...unmatched.values()].flat();
    // A second copy of a tool that is still there can go without harm.
    const paired = matched.map(([old, now]): [Tool, Tool | undefined] => [
      old,
      now ?? rest.shift() ?? only(news.get(name) ?? []),
    ]);
    return [...paired, ...rest.map((tool): [undefined, Tool] => [undefined, tool])];
  });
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
