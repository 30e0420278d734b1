import { expect, test } from "vitest";
import { slotlint, slotlintJson } from "../support/command";
import { envelope, folderWith, objectOf } from "../support/engine";

const TOOL = envelope(
  objectOf(
    { city: { type: "string" }, days: { type: "integer", maximum: 7 } },
    { required: ["city"] },
  ),
);
const KINDS = [
  { city: "Oslo" },
  { town: "Oslo" },
  { town: "Oslo" },
  { city: "Oslo", days: "2" },
  { city: "Oslo", days: 9 },
  { town: "Oslo" },
];
const calls = Array.from({ length: 6000 }, (_, index) => ({
  name: "search",
  arguments: KINDS[index % KINDS.length],
}));

test.each([
  ["JSON Lines", calls.map((call) => JSON.stringify(call)).join("\n"), 1],
  [
    "a text log with CRLF",
    calls.map((call) => `12:00 INFO call ${JSON.stringify(call)}\r\n`).join(""),
    1,
  ],
  [
    "pretty entries",
    calls
      .map((call) =>
        JSON.stringify(call, undefined, 1)
          .replace(/\n {2}| (?=\},?\n)/g, "")
          .replace(/\n(?=\}\n)/, ""),
      )
      .join("\n"),
    4,
  ],
  ["one array", `[${calls.map((call) => JSON.stringify(call)).join(",\n")}]`, 1],
])("%s is summarised whole, worst first", (_, log, linesEach) => {
  const folder = folderWith({ "tool.json": TOOL, "calls.log": log });
  const { problems, summary } = slotlintJson(folder, [
    "validate",
    "tool.json",
    "--args",
    "calls.log",
    "--summary",
  ]);
  expect(summary).toMatchObject({ calls: 6000, failed: 4000, unchecked: 0 });
  expect(problems).toMatchObject([
    {
      tool: "search",
      parameter: "city",
      problem: "missing",
      count: 3000,
      likelyCause: "town",
      line: 1 + linesEach,
      example: { town: "Oslo" },
    },
    { parameter: "days", problem: "type_mismatch", outcome: "rejected", count: 1000 },
    { parameter: "days", problem: "maximum", outcome: "slipped", count: 1000 },
  ]);
});

test("lines count from the start of a piped log", () => {
  const log = calls
    .slice(0, 3000)
    .map((call) => JSON.stringify(call))
    .join("\n");
  const { stdout } = slotlint(
    folderWith({ "tool.json": TOOL }),
    ["validate", "tool.json", "--args", "-"],
    log,
  );
  expect(stdout).toMatch(
    /stdin:3000: search: ✗ Rejected.*\n.*\n3000 samples, 2000 failed, 500 broke the schema and got through\.\n$/,
  );
});

test("a key that Zod strips does not count as reaching the handler", () => {
  const folder = folderWith({
    "a.ts":
      'import { z } from "zod/v4"; server.registerTool("t", { inputSchema: { n: z.number() } }, run);',
  });
  const { problems } = slotlintJson(
    folder,
    ["validate", "a.ts", "--args", "-", "--summary"],
    '{ "n": 1, "extra": 2 }',
  );
  expect(problems).toMatchObject([
    { parameter: "extra", problem: "unexpected", outcome: "dropped" },
  ]);
});
