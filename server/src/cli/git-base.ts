import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { languageOf } from "../languages/registry";
import { LIMITS } from "../model/limits";
import { code } from "../model/phrasing";
import { nearestWith } from "../workspace/disk";
import { git, gitFields } from "./git";
import { UsageError } from "./terminal";

/** A repository as it was where the current branch left another. */
export interface Base {
  /** The working tree, and the copy of the old one. */
  readonly root: string;
  readonly copy: string;
  /** Each file's path now and then, from the root, where git takes it for renamed. */
  readonly renames: readonly (readonly [now: string, then: string])[];
  /** The paths, from the root, that one side does not have at hand, each with the reason as a clause. */
  readonly gaps: readonly (readonly [path: string, reason: string])[];
}

export async function withBase<T>(
  ref: string,
  folder: string,
  work: (base: Base) => Promise<T>,
): Promise<T> {
  const root = resolve(
    folder,
    git(folder, ["rev-parse", "--show-cdup"]) ?? fail("`--base` needs a git repository"),
  );
  const tip =
    git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]) ??
    fail(`${code(ref)} is no commit of this repository. A shallow clone has to fetch it first.`);
  const commit =
    git(root, ["merge-base", tip, "HEAD"]) ??
    fail(
      `${code(ref)} and this branch share no history here. A shallow clone has to fetch more, as with \`git fetch --unshallow\`.`,
    );
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "slotlint-base-")));
  try {
    const copy = join(scratch, "tree");
    mkdirSync(join(copy, ".git"), { recursive: true });
    const submodules =
      checkOut(root, commit, copy, join(scratch, "index")) ?? fail(`cannot read ${ref}`);
    const sparse = gitFields(root, "ls-files", "-t").flatMap((line) =>
      line.startsWith("S ") && !existsSync(join(root, line.slice(2))) ? line.slice(2) : [],
    );
    for (const path of sparse) rmSync(join(copy, path), { force: true, recursive: true });
    shareUntracked(root, copy);
    const renamed = gitFields(root, "diff-index", "--name-status", "--diff-filter=R", "-M", commit);
    return await work({
      root,
      copy,
      renames: renamed.flatMap((then, index) =>
        index % 3 === 1 ? [[renamed[index + 1] ?? "", then] as const] : [],
      ),
      gaps: [
        ...submodules.map((path) => [path, "in a submodule whose old commit is not here"] as const),
        ...sparse.map((path) => [path, "outside the sparse checkout"] as const),
      ],
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function fail(message: string): never {
  throw new UsageError(message);
}

/** Writes a commit's files, and those of its submodules. Gives the submodules that it could not, or undefined if it fails. */
function checkOut(
  repository: string,
  commit: string,
  copy: string,
  index: string,
): string[] | undefined {
  const steps = [
    ["read-tree", commit],
    ["checkout-index", "--all", `--prefix=${copy}/`],
  ];
  if (!steps.every((args) => git(repository, args, index) !== undefined)) return undefined;
  return gitFields(repository, "ls-tree", "-r", commit).flatMap((line) => {
    const [, pinned, path] = /^160000 commit (\w+)\t(.*)/s.exec(line) ?? [];
    if (pinned === undefined || path === undefined) return [];
    const inner = join(repository, path);
    const missing = existsSync(join(inner, ".git"))
      ? checkOut(inner, pinned, join(copy, path), index)
      : undefined;
    return missing?.map((each) => `${path}/${each}`) ?? path;
  });
}

/** What is installed or generated is in no commit, so both sides are read with today's. */
function shareUntracked(root: string, copy: string): void {
  const ignored = gitFields(
    root,
    "ls-files",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--exclude=node_modules",
    "--directory",
  );
  const above = nearestWith(dirname(root), "node_modules");
  const pairs = ignored.map((path) => [resolve(root, path), resolve(copy, path)] as const);
  if (above !== undefined)
    pairs.push([join(above, "node_modules"), join(dirname(copy), "node_modules")]);
  for (const [from, to] of pairs) {
    const stats = statSync(from, { throwIfNoEntry: false });
    if (existsSync(to) || !existsSync(dirname(to))) continue;
    if (stats?.isDirectory()) symlinkSync(from, to, "junction");
    else if (
      stats?.isFile() &&
      stats.size <= LIMITS.fileBytes &&
      (languageOf(from) !== undefined || /\.(lock|yaml)$/.test(from))
    )
      copyFileSync(from, to);
  }
}
