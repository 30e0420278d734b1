import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { slotlint, slotlintJson } from "../support/command";
import { envelope, folderWith, objectOf } from "../support/engine";

const STRING = { type: "string" };
const one = (n, rest = {}) => objectOf({ n }, rest);
const between = (before, after) =>
  folderWith({ "old.json": envelope(before), "new.json": envelope(after) });

test.each([
  [
    one({ type: "integer", maximum: 9 }),
    one({ type: "integer", maximum: 5 }),
    "breaking",
    "`maximum` of `n` changes from `9` to `5`.",
    { n: 6 },
  ],
  [
    one({ enum: ["a", "b"] }),
    one({ enum: ["a"] }),
    "breaking",
    '`enum` of `n` changes from `["a", "b"]` to `["a"]`.',
    { n: "b" },
  ],
  [
    one({ type: "number" }),
    one({ type: "integer" }),
    "breaking",
    '`type` of `n` changes from `"number"` to `"integer"`.',
    { n: 0.5 },
  ],
  [one(STRING), one(STRING, { required: ["n"] }), "breaking", "`n` is now required.", {}],
  [objectOf({}), one(STRING, { required: ["n"] }), "breaking", "`n` is new and required.", {}],
  [one(STRING), objectOf({}), "breaking", "`n` is removed.", undefined],
  [
    one({ type: "array", items: one(STRING) }),
    one({ type: "array", items: one({ ...STRING, maxLength: 1 }) }),
    "breaking",
    "`maxLength` of `n[].n` is now `1`.",
    { n: [{ n: "xx" }] },
  ],
  [objectOf({}), one(STRING), "compatible", "`n` is new, and optional.", undefined],
  [
    one({ enum: ["a"] }),
    one({ enum: ["a", "b"] }),
    "compatible",
    "`enum` of `n` is wider.",
    undefined,
  ],
  [
    one(STRING),
    one({ anyOf: [STRING, { type: "null" }] }),
    "compatible",
    "`type` of `n` is wider.",
    undefined,
  ],
  [
    one({ ...STRING, pattern: "^a+$" }),
    one({ ...STRING, pattern: "^a*$" }),
    "undecided",
    expect.stringContaining("`pattern` of `n`"),
    undefined,
  ],
])("%j to %j is %s", (before, after, effect, message, example) => {
  const folder = between(before, after);
  const { changes } = slotlintJson(folder, ["diff", "old.json", "new.json"]);
  expect(changes.map((each) => [each.effect, each.message, each.example])).toEqual([
    [effect, message, example],
  ]);
  expect(slotlint(folder, ["diff", "old.json", "new.json"]).status).toBe(
    effect === "breaking" ? 1 : 0,
  );
});

test("a tool whose name is computed is compared too", () => {
  const tool = (type) =>
    `import { z } from "zod/v4"; for (const kind of kinds) server.registerTool(\`get_\${kind}\`, { inputSchema: { id: z.${type}() } }, run);`;
  expect(
    slotlint(folderWith({ "old.ts": tool("number"), "new.ts": tool("string") }), [
      "diff",
      "old.ts",
      "new.ts",
    ]).status,
  ).toBe(1);
});

test("a file that does not parse is no removal of its tools", () => {
  const folder = folderWith({
    "old.json": envelope(one(STRING)),
    "new.json": envelope(one(STRING)).slice(0, -3),
  });
  expect(slotlint(folder, ["diff", "old.json", "new.json"])).toMatchObject({
    status: 2,
    stdout: "",
  });
});

test("`--base` reads the old side from git, through imports, and touches nothing", () => {
  const tool = (name) =>
    `import { z } from "zod/v4"; import { MOST } from "../limits"; server.registerTool("${name}", { inputSchema: { n: z.number().max(MOST) } }, run);`;
  const folder = folderWith({
    "limits.ts": "export const MOST = 9;",
    "src/a.ts": tool("a"),
    "src/b.ts": tool("b"),
  });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: folder,
      encoding: "utf8",
    });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "first");
  writeFileSync(join(folder, "limits.ts"), "export const MOST = 5;");
  rmSync(join(folder, "src/b.ts"));
  const status = git("status", "--porcelain");
  expect(slotlint(join(folder, "src"), ["diff", "--base", "HEAD"])).toMatchObject({
    status: 1,
    stdout: `a.ts:1: breaking: a: \`maximum\` of \`n\` changes from \`9\` to \`5\`.
    Valid before, refused now: {"n":6}
b.ts:1: breaking: b: The tool is removed.
2 breaking changes, 0 undecided, 0 compatible.
`,
  });
  expect(git("status", "--porcelain")).toBe(status);
  expect(slotlint(folder, ["diff", "--base", "HEAD", "--format", "github"]).stdout).toMatch(
    /^::error file=src\/a.ts,line=1,/,
  );
  expect(slotlint(folder, ["diff", "--base", "nowhere"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`nowhere` is no commit"),
  });
});
