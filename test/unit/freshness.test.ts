import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { nameOf } from "../../server/src/model/tool";
import { Workspace } from "../../server/src/workspace/workspace";
import { at, brief, folderWith, open, packageWith, plain, schemasIn } from "../support/engine";

const server = (head, call) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
${head}
new McpServer(about).${call};`;
const USES_WHEN = server(
  'import { When } from "./shared/when.js";',
  'registerTool("t", { inputSchema: { when: When } }, run)',
);
const when = (type) => `import { z } from "zod"; export const When = z.${type}();`;

function scanned(files) {
  const root = folderWith(files);
  const workspace = new Workspace(vi.fn());
  workspace.roots = [root];
  Array.from(workspace.scan(root, vi.fn()));
  return { workspace, path: (name) => join(root, name) };
}

test.each([{}, { "shared/when.ts": when("number") }])(
  "a folder that is renamed into place is read, over %j",
  (old) => {
    const { workspace, path } = scanned({
      "a.ts": USES_WHEN,
      "next/when.ts": when("string"),
      ...old,
    });
    if (Object.keys(old).length > 0) renameSync(path("shared"), path("old"));
    renameSync(path("next"), path("shared"));
    workspace.folderChanged(path("shared"));
    expect(plain(workspace.tools()[0].schema).properties.when).toEqual({ type: "string" });
  },
);

test("an install is noticed, though nothing announces it", () => {
  const { workspace, path } = scanned({
    "a.ts": USES_WHEN,
    "shared/when.ts": when("date"),
    ...packageWith({ zod: "^3.25.0" }),
  });
  const message = () => workspace.findingsIn(path("shared/when.ts"))[0].message;
  expect([message(), workspace.rereadManifests()]).toEqual([
    expect.stringContaining("No JSON value"),
    [],
  ]);
  mkdirSync(path("node_modules/zod"), { recursive: true });
  writeFileSync(path("node_modules/zod/package.json"), '{ "version": "4.6.0" }');
  workspace.rereadManifests();
  expect(message()).toContain("Zod 4");
});

test("a module moves in and out of the tests with its declaration", () => {
  const { workspace, path } = scanned({
    "src/lib.rs": "mod a;",
    "src/a.rs": 'fn f() { tool("t", "d").build(h) }',
  });
  const namesWith = (text) => {
    workspace.open(path("src/lib.rs"), text);
    return workspace.tools().map(nameOf);
  };
  expect([namesWith("#[cfg(test)]\nmod a;"), namesWith("mod a;")]).toEqual([[], ["t"]]);
});

test("JavaScript is read though a declaration file stands beside it", () => {
  const files = {
    "a.ts": USES_WHEN,
    "shared/when.d.ts": "export const When: any;",
    "shared/when.js": when("string"),
  };
  expect(schemasIn(files).t.properties.when).toEqual({ type: "string" });
});

test("a definition and its registration in another file are one tool", () => {
  const workspace = open({
    "a.ts": server(
      'import { count } from "./count.js";',
      "tool(count.name, count.description, count.inputSchema?.shape ?? {}, count.execute)",
    ),
    "count.ts":
      'import { z } from "zod/v4"; export const count = { name: "count", description: "d", inputSchema: z.object({ a: z.date() }), execute };',
  });
  expect(workspace.tools().map(({ framework }) => framework.name)).toEqual(["mcp-sdk"]);
  expect(brief(workspace.findingsIn(at("count.ts")))).toEqual(["non-json-type z.date"]);
});

test.each([0, 400])(
  "a typo in a later function is not blamed on a tool's template, with %i lines after it",
  (lines) => {
    const text = `${server("", 'registerTool("t", { description: `Give ${1} of\n  { a: .. }\n  or so`, inputSchema: { a: z.string() } }, run)')}
function later() {
  if (a) b;
}
class Later {
  n = 1;
}
${"const filler = 1;\n".repeat(lines)}`;
    const workspace = open({ "a.ts": text });
    for (const typed of [
      text,
      text.replace("n = 1", "n = = 1"),
      text,
      text.replace("(a)", "(a"),
      text,
      text.replace("later()", "later("),
    ]) {
      workspace.open(at("a.ts"), typed);
      expect([
        workspace.findingsIn(at("a.ts")),
        workspace.tools().map(({ hasProblem }) => hasProblem),
      ]).toEqual([[], [undefined]]);
    }
  },
);
