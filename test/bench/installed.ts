import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = mkdtempSync(join(tmpdir(), "slotlint-installed-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const npm = (...args) =>
  execFileSync("npm", [...args, "--ignore-scripts", "--silent"], { encoding: "utf8" });
const tarball = npm("pack", "--pack-destination", folder).trim().split("\n").at(-1);
npm("install", "--prefix", folder, join(folder, tarball));

/** Slotlint as a user has it: packed, and installed outside the checkout. */
export const installed = (file) => join(folder, "node_modules/slotlint/dist", file);
