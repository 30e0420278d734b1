import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/engine";

const server = (parameter) => `from fastmcp import FastMCP
mcp = FastMCP("notes")
@mcp.tool
def find(${parameter}):
    return search(tag)
`;

function run(cwd, ...args) {
  const probe = join(
    folderWith({
      "probe.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache)));',
    }),
    "probe.cjs",
  );
  return spawnSync(process.execPath, ["-r", probe, resolve("dist/cli.js"), ...args], {
    cwd,
    encoding: "utf8",
  });
}

test.each([
  [
    {
      "tools.json": '{ "name": "a", "inputSchema": { "type": "object" } }',
      "build.py": "print(1)",
    },
    false,
  ],
  [{ "server.py": server("tag: str") }, true],
])("the parser is loaded only for Python that may hold tools", (files, isLoaded) => {
  const { status, stderr } = run(folderWith(files), "check");
  expect([status, stderr.includes("web-tree-sitter")]).toEqual([0, isLoaded]);
});

test("--fix allows None, also in a function that another file registers", () => {
  const tools = (type) => `def find(tag: ${type} = None):\n    return search(tag)\n`;
  const root = folderWith({
    "tools.py": tools("int"),
    "server.py":
      'from fastmcp import FastMCP\nfrom tools import find\nFastMCP("notes").add_tool(find)\n',
  });
  run(root, "check", "--fix");
  expect(readFileSync(join(root, "tools.py"), "utf8")).toBe(tools("int | None"));
});

test("diff compares two Python files", () => {
  const root = folderWith({ "old.py": server("tag: int = 1"), "new.py": server("tag: int") });
  expect(run(root, "diff", "old.py", "new.py")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/tag.*required/),
  });
});
