import { readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Config } from "../config/definition";
import { PACKAGE_MANIFESTS } from "../languages/registry";
import { describeFailure } from "../model/finding";
import { isWithin } from "../model/paths";
import { isSampleFile } from "../samples/items";
import { CONFIG_FILE, isConfigFile } from "../workspace/configs";
import { decode, nearestWith, pathOnDisk, reasonOf, type Loaded } from "../workspace/disk";
import { Workspace } from "../workspace/workspace";
import { displayPath, note, UsageError } from "./terminal";

/** The workspace that a path belongs to. Nothing outside it is ever included. */
export function projectAround(folder: string): string {
  const here = pathOnDisk(".");
  return markedProjectAround(folder) ?? (isWithin(here, folder) ? here : folder);
}

export function markedProjectAround(folder: string): string | undefined {
  return nearestWith(folder, ".git") ?? nearestWith(folder, CONFIG_FILE, ...PACKAGE_MANIFESTS);
}

/** A folder that cannot be read becomes a finding, like a file. */
export async function scanFolder(workspace: Workspace, folder: string): Promise<void> {
  const unreadable = new Map<string, Error>();
  await workspace.scanAtOnce(folder, (path, error) => unreadable.set(path, error));
  for (const [path, error] of unreadable) {
    workspace.setText(path, {
      error: `This folder cannot be read: ${reasonOf(error)}.`,
    });
    workspace.pointAt(path);
  }
}

export interface Input {
  readonly path: string;
  readonly kind: "file" | "folder" | "pipe";
  readonly given: string;
}

export function inputsAt(paths: readonly string[]): Input[] {
  return (paths.length > 0 ? paths : ["."]).map(inputAt);
}

/** What comes through a pipe counts as a file in the current folder, and so has its configuration. */
function inputAt(given: string): Input {
  const piped = {
    path: pathOnDisk(given === "-" ? "<stdin>" : `<${basename(given)}>`),
    kind: "pipe",
    given,
  } as const;
  if (given === "-") return piped;
  try {
    const stats = statSync(given);
    if (!stats.isFile() && !stats.isDirectory()) return piped;
    return { path: pathOnDisk(given), kind: stats.isFile() ? "file" : "folder", given };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(
      code === "ENOENT" ? `${given} does not exist` : `cannot read ${given}: ${message}`,
    );
  }
}

/** The text of a file, a pipe, or standard input for `-`. */
function readInput(path: string): Loaded {
  try {
    return decode(readFileSync(path === "-" || path === "/dev/stdin" ? 0 : path));
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

function emptyWorkspace(overrides: Partial<Config> = {}): Workspace {
  return new Workspace((step, error) => {
    note(describeFailure(step, error));
  }, overrides);
}

/** Reads the named files and scans the named folders. `otherRoots` may be read from too. */
export async function openInputs(
  inputs: readonly Input[],
  overrides: Partial<Config> = {},
  otherRoots: readonly string[] = [],
): Promise<Workspace> {
  const workspace = emptyWorkspace(overrides);
  const folders = new Set(
    inputs.map(({ path, kind }) => (kind === "folder" ? path : dirname(path))),
  );
  workspace.roots = [...new Set([...folders].map(projectAround)), ...otherRoots];
  for (const { path, kind, given } of inputs) {
    if (kind === "folder") continue;
    if (kind === "pipe") workspace.setText(path, readInput(given));
    workspace.pointAt(path);
    // A named file may hold no tools, as with a git hook. Piped text with none is an error.
    if (kind === "pipe" && isEmpty(path, workspace))
      workspace.setText(path, { error: "This holds no tools, so nothing was checked." });
  }
  workspace.index.all();
  await workspace.index.loading;
  for (const { path, kind } of inputs) if (kind === "folder") await scanFolder(workspace, path);
  return workspace;
}

export async function openPaths(
  paths: readonly string[],
  overrides: Partial<Config> = {},
): Promise<Workspace> {
  const inputs = inputsAt(paths);
  const workspace = await openInputs(inputs, overrides);
  noteEmptyFiles(inputs, workspace);
  return workspace;
}

function isEmpty(file: string, workspace: Workspace): boolean {
  const reading = workspace.index.entry(file)?.reading;
  return (
    reading?.tools.length === 0 &&
    reading.problems.length === 0 &&
    !isSampleFile(file) &&
    !isConfigFile(file)
  );
}

export function noteEmptyFiles(inputs: readonly Input[], workspace: Workspace): void {
  for (const { path, kind } of inputs)
    if (
      kind === "file" &&
      isEmpty(path, workspace) &&
      workspace.index.dependantsOf(path).length === 0
    )
      note(`${displayPath(path)} holds no tools`);
}
