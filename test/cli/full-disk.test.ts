import { spawnSync } from "node:child_process";
import { linkSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { envelope, folderWith, objectOf } from "../support/engine";

/** Exactly as long as the limit below allows, so that the longer, fixed text does not fit. */
const TEXT = envelope(objectOf({ a: { type: "int" } })).padEnd(1024);

test.skipIf(process.platform === "win32").each([true, false])(
  "a write that runs out of room leaves the file as it was (hard link: %s)",
  (isLinked) => {
    const root = folderWith({ "t.json": TEXT });
    if (isLinked) linkSync(join(root, "t.json"), join(root, "twin"));
    const { stderr } = spawnSync(
      "bash",
      ["-c", 'ulimit -f 1; exec "$0" "$1" check --fix', process.execPath, resolve("dist/cli.js")],
      { cwd: root, encoding: "utf8" },
    );
    expect(stderr).toContain("left t.json as it is");
    expect(readFileSync(join(root, "t.json"), "utf8")).toBe(TEXT);
    expect(readdirSync(root)).toEqual(isLinked ? ["t.json", "twin"] : ["t.json"]);
  },
);
