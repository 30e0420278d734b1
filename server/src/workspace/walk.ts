import { readdirSync, type Dirent } from "node:fs";
import { sep } from "node:path";
import { LANGUAGES } from "../languages/registry";

const NEVER = new Set([".git", ...LANGUAGES.flatMap(({ skippedFolders }) => skippedFolders)]);

export interface WalkOptions {
  readonly skipsFolder: (folder: string, name: string) => boolean;
  readonly onError?: (folder: string, error: Error) => void;
}

/** The files below a folder, in a fixed order. Like git, it follows no symbolic link. */
export function* walkFolder(root: string, options: WalkOptions): Generator<string> {
  const pending = [root];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      options.onError?.(folder, error as Error);
    }
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isFile()) yield path;
      else if (
        entry.isDirectory() &&
        !NEVER.has(entry.name) &&
        !options.skipsFolder(path, entry.name)
      )
        pending.push(path);
    }
  }
}

export function isNeverScanned(pathBelowRoot: string): boolean {
  return pathBelowRoot.split("/").some((name) => NEVER.has(name));
}
