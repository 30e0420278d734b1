import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { code } from "../model/phrasing";
import { UsageError } from "./terminal";

/** Hands over a copy of the repository as it was at a commit. It has an index of its own, so the user's is not touched. */
export function withCheckout<T>(
  ref: string,
  folder: string,
  work: (root: string, copy: string) => T,
): T {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "slotlint-base-")));
  const env = { ...process.env, GIT_INDEX_FILE: join(scratch, "index"), GIT_LFS_SKIP_SMUDGE: "1" };
  const git = (cwd: string, failure: string, ...args: string[]): string => {
    const { status, stdout, stderr, error } = spawnSync(
      "git",
      ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", ...args],
      { cwd, env, encoding: "utf8" },
    );
    if (status !== 0)
      throw new UsageError(
        error ? "`--base` needs git, which cannot be run" : `${failure}\n${stderr}`.trim(),
      );
    return stdout.trim();
  };
  try {
    const root = resolve(
      folder,
      git(folder, "`--base` needs a git repository", "rev-parse", "--show-cdup"),
    );
    const tree = git(
      root,
      `${code(ref)} is no commit of this repository. A shallow clone has to fetch it first.`,
      "rev-parse",
      "--verify",
      "--quiet",
      "--end-of-options",
      `${ref}^{tree}`,
    );
    const copy = join(scratch, "tree");
    mkdirSync(join(copy, ".git"), { recursive: true });
    git(root, `cannot read ${ref}`, "read-tree", tree);
    git(root, `cannot read ${ref}`, "checkout-index", "--all", `--prefix=${copy}/`);
    return work(root, copy);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
