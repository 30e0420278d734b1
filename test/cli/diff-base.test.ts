import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { slotlint } from "../support/command";
import { envelope, folderWith, objectOf } from "../support/engine";

const upTo = (maximum) =>
  JSON.stringify(JSON.parse(envelope(objectOf({ n: { type: "integer", maximum } }))), undefined, 2);

function repository(files) {
  const folder = folderWith(files);
  const settings = ["user.name=t", "user.email=t@example.com", "protocol.file.allow=always"];
  const git = (...args) =>
    execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], {
      cwd: folder,
      stdio: "pipe",
    });
  const commit = () => ["add -A", "commit -qm change"].forEach((line) => git(...line.split(" ")));
  git("init", "-qb", "main");
  commit();
  return {
    folder,
    git,
    commit,
    write(name, text) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    },
    diff: (...paths) => slotlint(folder, ["diff", "--base", "main", ...paths]),
  };
}

const CLEAN = { status: 0, stdout: "0 breaking changes, 0 undecided, 0 compatible.\n" };
const NARROWED = { status: 1, stdout: expect.stringContaining("changes from `9` to `5`") };

test("what the base gained after the branch left it is no change", () => {
  const { git, write, commit, diff } = repository({ "t.json": upTo(5) });
  git("branch", "work");
  write("t.json", upTo(9));
  commit();
  git("checkout", "-q", "work");
  expect(diff()).toMatchObject(CLEAN);
});

test("both sides are read with what is installed and generated", () => {
  const { diff } = repository({
    ".gitignore": "node_modules\ngenerated\n",
    "package.json":
      '{ "dependencies": { "zod": "^3.25.0 || ^4.0.0", "@modelcontextprotocol/sdk": "1.32.3" } }',
    "node_modules/zod/package.json": '{ "version": "3.25.76" }',
    "generated/limits.ts": "export const MOST = 9;",
    "a.ts":
      'import { z } from "zod"; import { MOST } from "./generated/limits"; server.registerTool("t", { inputSchema: { a: z.any(), n: z.number().int().max(MOST) } }, run);',
  });
  expect(diff()).toMatchObject(CLEAN);
});

test.each([
  [{ "a/package.json": "{}", "b/package.json": "{}" }, "breaking: search: The tool is removed"],
  [{}, "undecided: search: Its declaration in a/t.json is removed"],
])("a tool that leaves one of two servers is noticed, with %j", (manifests, line) => {
  const { folder, diff } = repository({ ...manifests, "a/t.json": upTo(9), "b/t.json": upTo(9) });
  rmSync(join(folder, "a/t.json"));
  expect(diff().stdout).toContain(line);
});

test.each([[[]], [["new"]], [["old"]]])(
  "a renamed package is followed, for the paths %j",
  (paths) => {
    const { git, write, diff } = repository({ "old/package.json": "{}", "old/t.json": upTo(9) });
    git("mv", "old", "new");
    expect(diff(...paths)).toMatchObject(CLEAN);
    write("new/t.json", upTo(5));
    expect(diff(...paths)).toMatchObject(NARROWED);
  },
);

test("a sparse checkout says what it did not compare", () => {
  const { git, diff } = repository({
    "a/t.json": upTo(9),
    "b/t.json": upTo(9).replace("search", "other"),
  });
  git("sparse-checkout", "set", "a");
  expect(diff()).toMatchObject({
    ...CLEAN,
    stderr: expect.stringContaining("outside the sparse checkout: b/t.json"),
  });
});

test("a submodule is compared, or said not to be", () => {
  const { git, write, commit, diff } = repository({ "t.json": upTo(9).replace("search", "other") });
  git("submodule", "add", "-q", repository({ "t.json": upTo(9) }).folder, "inner");
  commit();
  expect(diff()).toMatchObject(CLEAN);
  write("inner/t.json", upTo(5));
  expect(diff()).toMatchObject(NARROWED);
  git("submodule", "deinit", "-f", "inner");
  expect(diff()).toMatchObject({
    ...CLEAN,
    stderr: expect.stringMatching(/not compared.*submodule.*inner/),
  });
});

test("a named file is compared through the tools that use it, and an unknown side invents nothing", () => {
  const schema = (text) => `import { z } from "zod"; export const Q = ${text};`;
  const { write, diff } = repository({
    "package.json": '{ "dependencies": { "@modelcontextprotocol/sdk": "1.32.3", "zod": "4.6.7" } }',
    "q.ts": schema("z.string()"),
    "s.ts": 'import { Q } from "./q.js"; server.registerTool("a", { inputSchema: { q: Q } }, run);',
  });
  write("q.ts", schema("z.number()"));
  expect(diff("q.ts").stdout).toContain("1 breaking change,");
  write("q.ts", schema("make()"));
  expect(diff().stdout).toContain("1 undecided, 0 compatible");
});
