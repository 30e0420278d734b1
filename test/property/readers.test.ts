import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { completionsAt } from "../../server/src/features/completion";
import { hoverAt } from "../../server/src/features/hover";
import { printJson } from "../../server/src/model/json";
import { locate, textOf } from "../../server/src/model/span";
import { childrenOf, entriesOf } from "../../server/src/model/value";
import { edited, edits, runs } from "../support/arbitraries";
import { actionsOn, at, open } from "../support/engine";

const example = (name) => readFileSync(`examples/${name}`, "utf8");

const SHARED_TYPESCRIPT = `const LIMIT = 5;
const paging = { limit: { type: "integer", maximum: LIMIT } };
export const tools = [
  { name: "a", inputSchema: { type: "object", properties: { ...paging } } },
  { name: "b", inputSchema: { type: "object", properties: paging }, execute: ({ limit }) => Math.min(limit, LIMIT) },
];
`;

const ZOD_TOOLS = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod/v4";
const days = z.number().max(7);
const server = new McpServer({ name: "s" });
server.registerTool("a", { inputSchema: { days, on: z.coerce.boolean() } }, async ({ on }) => run(on, [1, 2]));
server.registerTool("b", { inputSchema: z.object({ days }).or(z.object({})) }, async (args) => { await run(args.days); });
`;

const PYTHON_TOOLS = `from enum import Enum
from mcp.server.fastmcp import FastMCP
from pydantic import BaseModel, Field
mcp = FastMCP("s"); MOST = 7
class Unit(str, Enum):
    DAY = "day"
class Stay(BaseModel):
    days: int = Field(le=MOST, minimum=1)
    unit: Unit = None
@mcp.tool()
def a(note: str = None, days: int = MOST):
    """Books."""
    return keep(note)
@mcp.tool()
def b(stay: Stay, on: bool):
    return run(stay.days)
def keep(note): return run(note)
TOOLS = {"c": {"description": "d", "inputSchema": {"properties": {"n": {"maximum": MOST}}}}}
def call(name, args):
    if name == "c": return run(args["m"])
`;

const FILES = {
  ...Object.fromEntries(
    [
      "src/catalogue.rs",
      "src/loans.rs",
      "src/policy.rs",
      "src/reminders.ts",
      "tools/branches.jsonc",
      "src/catalogue.args.jsonc",
    ].map((name) => [name, example(name)]),
  ),
  "chains.rs": readFileSync("test/vectors/chains.rs", "utf8"),
  "shared.ts": SHARED_TYPESCRIPT,
  "zod.ts": ZOD_TOOLS,
  "server.py": PYTHON_TOOLS,
};

const spansOf = (value) => [
  value,
  ...entriesOf(value).map(({ key }) => key),
  ...childrenOf(value).flatMap(spansOf),
];

/** All that a user can see of the workspace. On the way, each span is checked against its text. */
function snapshot(workspace, names) {
  const place = (span) => {
    const { file, start, end } = locate(span);
    const text = workspace.textOf(file);
    if (start < 0 || start > end || end > text.length || text.slice(start, end) !== textOf(span)) {
      throw new Error(`${start}..${end} is not ${textOf(span)} in ${file}`);
    }
    return `${file} ${start} ${end}`;
  };
  return names.map(at).map((file) => ({
    tools: workspace
      .toolsIn(file)
      .map((tool) => [
        place(tool.declaration),
        place(tool.name),
        printJson(tool.schema),
        spansOf(tool.schema).map(place).join(),
      ]),
    findings: workspace
      .findingsIn(file)
      .map((finding) => [
        place(finding.at),
        finding.severity,
        finding.message,
        finding.related?.map((each) => place(each.at)),
      ]),
  }));
}

describe.each(Object.entries(FILES))("%s", (name, original) => {
  const neighbours =
    name.startsWith("src/") && !name.endsWith(".ts")
      ? Object.entries(FILES).filter(([other]) => /^src.*(rs|jsonc)$/.test(other))
      : [];
  const files = (text) => ({ ...Object.fromEntries(neighbours), [name]: text });
  const names = Object.keys(files(""));

  test("every prefix is read, with its spans inside the text", () => {
    for (let length = 0; length <= original.length; length += name === "chains.rs" ? 13 : 1) {
      expect(snapshot(open({ [name]: original.slice(0, length) }), [name])).toHaveLength(1);
    }
  });

  test("after any edits, a re-read equals a fresh read, and no feature throws", async () => {
    await fc.assert(
      fc.property(edits, (steps) => {
        const workspace = open(files(original));
        snapshot(workspace, names);
        let text = original;
        for (const step of steps) {
          const next = edited(text, step);
          workspace.open(at(name), next);
          expect(snapshot(workspace, names)).toEqual(snapshot(open(files(next)), names));
          const cursor = { file: at(name), offset: step.place % (next.length + 1) };
          hoverAt(workspace, cursor);
          completionsAt(workspace, cursor);
          for (const finding of workspace.findingsIn(at(name)).slice(0, 2))
            actionsOn(workspace, finding);
          if (!step.undo) text = next;
        }
      }),
      runs(name === "chains.rs" ? 40 : 120),
    );
  }, 0);
});

test.each([
  ["src/catalogue.rs", "Search the catalogue"],
  ["tools/branches.jsonc", "List the"],
  ["shared.ts", '"a"'],
  ["server.py", "Books."],
])("an edit in %s re-reads only the tool that it touches", (name, inFirstTool) => {
  const workspace = open({ [name]: FILES[name] });
  const before = workspace.toolsIn(at(name));
  workspace.open(at(name), FILES[name].replace(inFirstTool, `${inFirstTool} `));
  expect(workspace.toolsIn(at(name)).map((tool, index) => tool === before[index])).toEqual(
    before.map((_, index) => index > 0),
  );
});
