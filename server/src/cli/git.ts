import { spawnSync } from "node:child_process";
import { UsageError } from "./terminal";

/** What git prints, or undefined if it fails. With `index`, it uses that file, and leaves the user's alone. */
export function git(cwd: string, args: readonly string[], index?: string): string | undefined {
  const env = {
    ...process.env,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LFS_SKIP_SMUDGE: "1",
    ...(index && { GIT_INDEX_FILE: index }),
  };
  const settings = index
    ? ["core.sparseCheckout", "core.splitIndex", "index.sparse"].flatMap((name) => [
        "-c",
        `${name}=false`,
      ])
    : [];
  const { status, stdout, error } = spawnSync("git", [...settings, ...args], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error) throw new UsageError("`--base` needs git, which cannot be run");
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}

/** The fields of a command's `-z` output. */
export function gitFields(cwd: string, command: string, ...args: string[]): string[] {
  return (
    git(cwd, [command, "-z", ...args])
      ?.split("\0")
      .slice(0, -1) ?? []
  );
}
