import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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
  '{ "version": 2, "findings": [] }',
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
