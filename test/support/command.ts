import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export function slotlint(cwd, args, input = "") {
  const env = { ...process.env, NO_COLOR: "1" };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve("dist/cli.js"), ...args],
    { cwd, input, env, encoding: "utf8" },
  );
  return { status, stdout, stderr };
}

export const slotlintJson = (cwd, args, input?) =>
  JSON.parse(slotlint(cwd, [...args, "--format", "json"], input).stdout);
