import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { slotlint, slotlintJson } from "../support/command";
import { envelope, folderWith, objectOf } from "../support/engine";

const FILE = "slotlint-baseline.json";
const BAD = { a: { type: "int" }, b: { type: "integer", maximum: 3 } };
const toolWith = (properties) => envelope(objectOf(properties));

function adopted() {
  const folder = folderWith({
    "x/tool.json": toolWith(BAD),
    "y/tool.json": toolWith({ a: BAD.a }),
  });
  expect(slotlint(folder, ["check", "--update-baseline"]).status).toBe(0);
  return {
    folder,
    write: (name, text) => writeFileSync(join(folder, name), text),
    read: () => readFileSync(join(folder, FILE), "utf8"),
  };
}

test("a baseline outlives reformatting, and only a new finding fails", () => {
  const { folder, write } = adopted();
  write("x/tool.json", JSON.stringify(JSON.parse(toolWith({ b: BAD.b, a: BAD.a })), undefined, 4));
  expect(slotlintJson(join(folder, "x"), ["check"])).toMatchObject({
    findings: [],
    summary: { baseline: { findings: 2, stale: 0 } },
  });
  write("x/tool.json", toolWith({ b: BAD.b, c: BAD.a }));
  const { findings, summary } = slotlintJson(folder, ["check"]);
  expect(findings.map(({ pointer }) => pointer)).toEqual(["/properties/c/type"]);
  expect(summary).toMatchObject({ errors: 1, baseline: { findings: 2, stale: 1 } });
});

test("updating some paths, or past a syntax error, keeps the other entries", () => {
  const { folder, write, read } = adopted();
  const before = read();
  slotlint(folder, ["check", "x", "--update-baseline"]);
  write("y/tool.json", toolWith({ a: BAD.a }).slice(0, -2));
  expect(slotlint(folder, ["check", "--update-baseline"]).status).toBe(1);
  expect(read()).toBe(before);
});

test.each([
  '{ "version": 3, "findings": [] }',
  "<<<<<<< ours",
  '{ "version": 1, "findings": [3] }',
])("%s is an error, and is not written over", (text) => {
  const { folder, write, read } = adopted();
  write(FILE, text);
  expect(
    slotlintJson(folder, ["check", "x"]).findings.filter(({ file }) => file === FILE),
  ).toMatchObject([{ severity: "error" }]);
  expect(slotlint(folder, ["check", "--update-baseline"]).status).toBe(2);
  expect(read()).toBe(text);
});

test("`--quiet` shows errors only, and still counts the rest", () => {
  const { findings, summary } = slotlintJson(folderWith({ "tool.json": toolWith(BAD) }), [
    "check",
    "--quiet",
  ]);
  expect(findings.map(({ severity }) => severity)).toEqual(["error"]);
  expect(summary.warnings).toBe(1);
});

test("an entry holds one target's refusal, and not another's", () => {
  const folder = folderWith({
    "t.json": toolWith({ a: { oneOf: [{ type: "string" }, { type: "null" }] } }),
  });
  const refusals = (...args) =>
    slotlintJson(folder, ["check", "--target", "openai-strict", ...args]).findings.filter(
      ({ rule }) => rule === "refused-keyword",
    );
  expect(refusals("--update-baseline")).toEqual([]);
  expect(refusals("--target", "anthropic-strict")).toMatchObject([
    { targets: ["openai-strict", "anthropic-strict"] },
  ]);
});

test("an entry holds one sample's error, and not a new one in its place", () => {
  const folder = folderWith({
    "t.json": toolWith({ a: { type: "integer" } }),
    "search.args.json": '{ "a": "1" }',
  });
  expect(slotlint(folder, ["check", "--update-baseline"]).status).toBe(0);
  writeFileSync(join(folder, "search.args.json"), '[\n{"a":"1"}]');
  expect(slotlint(folder, ["check"]).status).toBe(0);
  writeFileSync(join(folder, "search.args.json"), '{ "a": "2" }');
  expect(slotlint(folder, ["check"]).status).toBe(1);
});

test("a server's list has one baseline, whether it is saved or piped", () => {
  const list = `{ "serverInfo": {}, "tools": [${toolWith(BAD)}] }`;
  const saved = folderWith({ "tools.json": list });
  slotlint(saved, ["check", "--update-baseline"]);
  expect(slotlint(saved, ["check", "-"], list).status).toBe(0);
  const { folder } = adopted();
  const other = list.replace("search", "other");
  slotlint(folder, ["check", "-", "--update-baseline"], other);
  slotlint(folder, ["check", "--update-baseline"]);
  expect(slotlint(folder, ["check", "-"], other).status).toBe(0);
});

test("a merge conflict is named", () => {
  const { folder, write, read } = adopted();
  write(FILE, read().replace("[\n", "[\n<<<<<<< HEAD\n"));
  expect(slotlint(folder, ["check"]).stdout).toContain("a merge conflict is not resolved");
});

test("updates at the same time lose nothing", async () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const folder = folderWith(
    Object.fromEntries(names.map((name) => [`${name}/t.json`, toolWith(BAD)])),
  );
  const update = (name) =>
    promisify(execFile)(
      process.execPath,
      [resolve("dist/cli.js"), "check", name, "--update-baseline"],
      { cwd: folder },
    );
  await Promise.all(names.map(update));
  expect(slotlintJson(folder, ["check"]).summary.baseline).toEqual({ findings: 12, stale: 0 });
});
