import { chmodSync, linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { scanFolder } from "../../server/src/cli/inputs";
import { slotlint, slotlintJson } from "../support/command";
import { at, envelope, folderWith, objectOf, open, ROOT } from "../support/engine";

const TYPO = envelope(objectOf({ n: { type: "int" } }));
const CLEAN = envelope(objectOf({ n: { type: "integer" } }));
const REPLY = `{"jsonrpc": "2.0", "id": 1, "result": {"tools": [${TYPO}]}}`;

test.each([
  ["t.json", "", 1, "is empty"],
  ["t.json", '{"jsonrpc": "2.0", "result": {"tools": []}}', 1, "list of tools is empty"],
  [
    "t.json",
    '{"jsonrpc": "2.0", "error": {"code": -1, "message": "No session"}}',
    1,
    "said: No session",
  ],
  [
    "t.txt",
    'data: {"jsonrpc": "2.0", "error": {"code": -1, "message": "No session"}}\n\n',
    1,
    "said: No session",
  ],
  ["t.txt", `event: message\r\ndata: ${REPLY}\r\n\r\n`, 1, "1 error,"],
  [
    "t.json",
    JSON.stringify({ name: "t", inputSchema: '{"type": "object"}' }),
    1,
    "JSON text in a string",
  ],
  ["server.go", "package main", 1, "Go is not supported"],
  ["package.json", '{"name": "a"}', 0, "holds no tools"],
  ["a.rs", "", 0, "holds no tools"],
])("%s with %j exits with %i", (name, text, status, message) => {
  const result = slotlint(folderWith({ [name]: text }), ["check", name]);
  expect([result.status, result.stdout + result.stderr]).toEqual([
    status,
    expect.stringContaining(message),
  ]);
});

test("reads standard input, which has to hold tools", () => {
  const check = (input) => slotlint(folderWith({}), ["check", "-", "--fix"], input);
  expect(check(REPLY)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^<stdin>:1:.*unknown-type/),
  });
  expect(check(CLEAN).status).toBe(0);
  expect(check("null")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("holds no tools"),
  });
});

test.each([
  [{ "server.go": "" }, "1 Go file"],
  [{ "tests/t.json": CLEAN }, "tests/t.json may hold some"],
  [
    { "package.json": '{ "dependencies": { "fastmcp": "4" } }', "a.ts": "" },
    "depends on `fastmcp`",
  ],
  [{ "requirements.txt": "fastmcp>=3\n", "a.py": "" }, "depends on `fastmcp`"],
  [{ "a.rs": "#[tool] fn find() {}" }, "No schema of the 1 tool"],
  [{}, "Nothing in its 0 source files"],
])("a scan of %j checks nothing, and fails with the cause", (files, cause) => {
  expect(slotlint(folderWith(files), ["check"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
});

test("a named file is checked with the tools that use it, and no others", () => {
  const tool = (name, field) =>
    `server.registerTool("${name}", { inputSchema: { a: ${field} } }, run);`;
  const root = folderWith({
    "package.json": '{ "dependencies": { "@modelcontextprotocol/sdk": "1.32.3", "zod": "4.6.7" } }',
    "schemas.ts": 'import { z } from "zod"; export const When = z.date();',
    "server.ts": `import { z } from "zod"; import { When } from "./schemas.js"; ${tool("a", "When")} ${tool("b", "z.bigint()")}`,
    "broken.json": CLEAN.slice(0, -2),
    "other.ts": "export const n = 1;",
  });
  const { findings, summary } = slotlintJson(root, ["check", "schemas.ts"]);
  expect([findings.map(({ file, tool }) => `${file} ${tool}`), summary.tools]).toEqual([
    ["schemas.ts a"],
    1,
  ]);
  expect(slotlint(root, ["check", "other.ts"]).status).toBe(0);
});

test("counts what it read and judged, with samples in tests and schemas of any extension", () => {
  const root = folderWith({
    "slotlint.json": '{ "schemaFiles": ["schemas"] }',
    "schemas/find.snap": '{ "type": "object", "properties": {} }',
    "schemas/README.md": "# Schemas",
    "a.ts":
      'const a = { name: "a", inputSchema: load() }, b = { name: "b", inputSchema: { type: "object", properties: load() } };',
    "tests/wrong.json": TYPO,
    "tests/calls.args.json": '[{ "name": "find" }, { "name": "a" }]',
  });
  const { findings, summary } = slotlintJson(root, ["check"]);
  expect(summary).toMatchObject({
    tools: 3,
    complete: 1,
    partial: 1,
    unreadable: 1,
    samples: 1,
    unchecked: 1,
  });
  expect(findings.map(({ rule }) => rule)).toEqual(["unchecked-call"]);
  expect(slotlint(root, ["validate", ".", "--args", "tests/calls.args.json"]).status).toBe(1);
});

test("a folder that cannot be read is an error", async () => {
  const workspace = open({});
  vi.spyOn(workspace, "scan").mockImplementation(function* (root, onError) {
    onError(join(root, "locked"), new Error("EACCES: permission denied, scandir"));
    yield root;
  });
  await scanFolder(workspace, ROOT);
  expect(workspace.findingsIn(at("locked"))).toMatchObject([
    { severity: "error", message: "This folder cannot be read: EACCES: permission denied." },
  ]);
});

test("--fix keeps hard links, and leaves alone what is read-only or excluded", () => {
  const root = folderWith({
    "slotlint.json": '{ "exclude": ["generated"] }',
    "linked.json": TYPO,
    "locked.json": TYPO,
    "generated/s.json": '{ "type": "object", "properties": { "n": { "type": "int" } } }',
    "a.rs": 'fn t() { Tool::new("t", "d", from_str(include_str!("generated/s.json"))) }',
  });
  linkSync(join(root, "linked.json"), join(root, "twin.txt"));
  chmodSync(join(root, "locked.json"), 0o444);
  expect(slotlint(root, ["check", "--fix"]).stderr).toContain(
    "locked.json as it is: it is read-only",
  );
  const read = (name) => readFileSync(join(root, name), "utf8");
  expect([read("twin.txt"), read("locked.json")]).toEqual([CLEAN, TYPO]);
  expect(read("generated/s.json")).toContain('"int"');
});

test("CI formats count paths from the repository, and SARIF keeps patterns and identities", () => {
  const text = envelope(objectOf({ n: { pattern: "^[a-z]{3}$" } }));
  const root = folderWith({ "pkg/t.json": text });
  mkdirSync(join(root, ".git"));
  const run = (format) => slotlint(join(root, "pkg"), ["check", "--format", format]).stdout;
  const [{ tool, results }] = JSON.parse(run("sarif")).runs;
  expect(run("github")).toContain("file=pkg/t.json,");
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("pkg/t.json");
  expect(results[0].message.text).toContain("`^[a-z]{3}$`");
  expect(tool.driver.rules[0].fullDescription.text).toContain("does not parse");
  writeFileSync(join(root, "pkg/t.json"), `\n\n${text}`);
  expect(JSON.parse(run("sarif")).runs[0].results[0].partialFingerprints).toEqual(
    results[0].partialFingerprints,
  );
});

const BORROWING = {
  "package.json": '{ "dependencies": { "@modelcontextprotocol/sdk": "1.32.3", "zod": "4.6.7" } }',
  "server.ts":
    'import { Q } from "./q.js"; server.registerTool("a", { inputSchema: { q: Q } }, run);',
};

test("a named file that only passes a schema on is checked with its tools", () => {
  const root = folderWith({
    ...BORROWING,
    "q.ts": 'export { Q } from "./real.js";',
    "real.ts": 'import { z } from "zod"; export const Q = z.date();',
  });
  expect(slotlint(root, ["check", "q.ts"]).status).toBe(1);
});

test("a named file that no longer has what its tools import fails the run", () => {
  const root = folderWith({ ...BORROWING, "q.ts": "export const Renamed = 1;" });
  const { status, stderr } = slotlint(root, ["check", "q.ts"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("nothing was checked")]);
});

test("a syntax error in a borrowed schema is named, and fails the run", () => {
  const root = folderWith({
    ...BORROWING,
    "q.ts": 'import { z } from "zod"; export const Q = z.string(;',
  });
  const { status, stderr } = slotlint(root, ["check", "q.ts"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("q.ts has a syntax error")]);
});

test.each([
  [
    "the streams of two sessions",
    [
      ["A", { type: "content_block_start", content_block: { type: "tool_use", name: "t" } }],
      ["B", { type: "content_block_start", content_block: { type: "tool_use", name: "t" } }],
      ["A", { type: "content_block_delta", delta: { partial_json: '{"n":1}' } }],
      ["B", { type: "content_block_delta", delta: { partial_json: '{"n":"x"}' } }],
    ].map(([session_id, event]) => ({ session_id, event: { ...event, index: 0 } })),
    "2 samples, 1 failed",
  ],
  [
    "a call that is logged while it grows, and again whole",
    ["input-streaming", "input-available"].map((state) => ({
      role: "assistant",
      parts: [{ type: "tool-t", toolCallId: "c", state, input: { n: 1 } }],
    })),
    "1 sample, 0 failed",
  ],
])("a log with %s", (_, lines, total) => {
  const root = folderWith({
    "t.json": JSON.stringify({ name: "t", inputSchema: objectOf({ n: { type: "integer" } }) }),
    "calls.log": lines.map((line) => JSON.stringify(line)).join("\n"),
  });
  expect(slotlint(root, ["validate", "t.json", "--args", "calls.log"]).stdout).toContain(total);
});

test("a sample goes on into the handler of a chain", () => {
  const call = (args) => ({ name: "t", arguments: args });
  const root = folderWith({
    "t.ts": `tool("t", "d").schema({ a: { type: "integer", maximum: 5 }, b: { type: "integer", maximum: 5 }, c: { type: "integer", maximum: 5 } }).build((args) => {
      if (args.a > 5) throw new Error("a is too large");
      return send(Math.min(args.b, 5), args.c);
    });`,
    "t.args.json": JSON.stringify(
      [{ a: 6 }, { b: 6 }, { c: 6 }].map((args) => call({ a: 1, b: 1, c: 1, ...args })),
    ),
  });
  const { samples } = slotlintJson(root, ["validate", "t.ts", "--args", "t.args.json"]);
  expect(
    samples.map(({ verdict, handler, slipped }) => [verdict, handler, slipped.length]),
  ).toEqual([
    ["passed", { outcome: "refuses", file: "t.ts", line: 2 }, 0],
    ["passed", { outcome: "accepts", file: "t.ts", line: 3 }, 0],
    ["passed", { outcome: "accepts", file: "t.ts", line: 3 }, 1],
  ]);
});
