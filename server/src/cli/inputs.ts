import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Config } from "../config/definition";
import { isSampleFile } from "../samples/calls";
import { CONFIG_FILE, isConfigFile } from "../workspace/configs";
import { lazyParts } from "../workspace/lazy-parts";
import { isWithin, nearestWith } from "../workspace/paths";
import { tuneFor } from "../workspace/tuning";
import { Workspace } from "../workspace/workspace";
import { displayPath, note, UsageError } from "./terminal";

/** The workspace that a path belongs to. Nothing outside it is ever included. */
export function projectAround(folder: string): string {
  const marked =
    nearestWith(folder, ".git") ?? nearestWith(folder, CONFIG_FILE, "Cargo.toml", "package.json");
  return marked ?? (isWithin(process.cwd(), folder) ? process.cwd() : folder);
}

export function scanFolder(workspace: Workspace, folder: string): void {
  tuneFor("scanning");
  const scan = workspace.scan(folder, (path, error) => {
    note(`cannot read ${displayPath(path)}: ${error.message}`);
  });
  while (!scan.next().done);
}

function isFolder(path: string): boolean {
  try {
    const stats = statSync(path);
    if (stats.isFile() || stats.isDirectory()) return stats.isDirectory();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(
      code === "ENOENT" ? `${path} does not exist` : `cannot read ${path}: ${message}`,
    );
  }
  throw new UsageError(`${path} is neither a file nor a folder`);
}

/** Reads the named files and scans the named folders. */
export function openPaths(paths: readonly string[], overrides: Partial<Config> = {}): Workspace {
  const inputs = (paths.length > 0 ? paths : ["."]).map((path) => ({
    path: resolve(path),
    isFolder: isFolder(path),
  }));
  const workspace = new Workspace(lazyParts(note), overrides);
  const folders = new Set(
    inputs.map((input) => (input.isFolder ? input.path : dirname(input.path))),
  );
  workspace.roots = [...new Set([...folders].map(projectAround))];
  for (const { path } of inputs.filter((input) => !input.isFolder)) {
    workspace.pointAt(path);
    const reading = workspace.index.entry(path)?.reading;
    const isEmpty = reading?.tools.length === 0 && reading.problems.length === 0;
    if (isEmpty && !isSampleFile(path) && !isConfigFile(path))
      note(`${displayPath(path)} holds no tools`);
  }
  for (const { path } of inputs.filter((input) => input.isFolder)) scanFolder(workspace, path);
  return workspace;
}
