import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { countOf } from "../model/phrasing";
import { decode } from "../workspace/disk";
import { fixAll } from "../workspace/fix-all";
import type { Workspace } from "../workspace/workspace";
import { DamagedFile, save } from "./save";
import { displayPath, note, UsageError } from "./terminal";

const ANYONE_WRITES = 0o222;

/** Applies the safe fixes to one file and saves it, unless somebody else has changed it since it was read. Gives whether it had any. */
export function writeFixes(workspace: Workspace, file: string): boolean {
  const original = workspace.textOf(file);
  const { count, isFinished } = fixAll(workspace, file);
  if (count === 0) return false;
  try {
    const bytes = readFileSync(file);
    if (decode(bytes).text !== original) throw new Error("it has changed since it was read");
    const mark = bytes.toString("utf8", 0, 3) === "\uFEFF" ? "\uFEFF" : "";
    const { mode } = statSync(file);
    // Root and an atomic rename both ignore a read-only mode, so the mode is checked here.
    if ((mode & ANYONE_WRITES) === 0) throw new Error("it is read-only");
    accessSync(file, constants.W_OK);
    save(file, mark + workspace.textOf(file));
    note(
      `applied ${countOf(count, "fix", "fixes")} to ${displayPath(file)}${isFinished ? "" : "; more depend on these, so run it again"}`,
    );
  } catch (error) {
    if (error instanceof DamagedFile)
      throw new UsageError(
        `${displayPath(file)} is only partly written, so restore it: ${error.message}`,
      );
    note(`left ${displayPath(file)} as it is: ${(error as Error).message}`);
    workspace.setText(file, { text: original });
  }
  return true;
}
