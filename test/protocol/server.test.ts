import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { connect, PULL, uriOf } from "../support/client";
import { envelope, folderWith, objectOf } from "../support/engine";

const CHAIN = 'fn f() { tool("find", "d").param("limit", "usize").build(h) }';
const LIMITED = envelope(objectOf({ limit: { type: "integer", maximum: 100 } }));

async function start(files = {}, options = {}) {
  const root = folderWith(files);
  const client = await connect({ folders: [root], ...options });
  onTestFinished(() => client.stop());
  return { client, root, path: (name) => join(root, name) };
}

const rules = (diagnostics) => diagnostics.map(({ code }) => code);
const toolNames = async (client) =>
  (await client.ask("slotlint/tools", {})).map(({ name }) => name).sort();
const changed = (client, type, ...paths) =>
  client.tell("workspace/didChangeWatchedFiles", {
    changes: paths.map((path) => ({ uri: uriOf(path), type })),
  });

test("pushes diagnostics to a client that does not pull, through `slotlint lsp`", async () => {
  const { client, path } = await start(
    {},
    { capabilities: {}, args: ["dist/cli.js", "lsp", "--stdio"] },
  );
  const last = () =>
    client.received.findLast(({ method }) => method === "textDocument/publishDiagnostics").params;
  await client.open(path("a.rs"), CHAIN, "rust");
  await vi.waitFor(() => expect(rules(last().diagnostics)).toEqual(["unknown-param-type"]), 10_000);
  await client.replace(path("a.rs"), client.rangeOf(path("a.rs"), "usize"), "u64");
  await vi.waitFor(() => expect(last()).toMatchObject({ version: 2, diagnostics: [] }), 10_000);
});

test("places findings after a byte-order mark, CRLF, tabs, emoji and CJK", async () => {
  const { client, path } = await start();
  for (const [name, text] of [
    ["a b.rs", `\uFEFF// 😀\r\n\t/* 日本 😀 */ ${CHAIN}`],
    ["a b.ts", `\uFEFF/* 日本 😀 */\ttool("t", "d").param("n", "usize").build(h)`],
    ["a b.json", `\uFEFF{"title": "日本 😀",\t"name": "t", "parameters": {"type": "usize"}}`],
  ]) {
    await client.open(path(name), text);
    expect((await client.diagnostics(path(name))).map(({ range }) => range)).toEqual([
      client.rangeOf(path(name), '"usize"'),
    ]);
  }
});

test("follows files that are created, renamed and deleted, in each root", async () => {
  const second = folderWith({ "deep/b.json": LIMITED });
  const { client, path } = await start(
    { "a.rs": CHAIN, "tests/t.rs": CHAIN.replace("find", "hidden") },
    { capabilities: { workspace: { workspaceFolders: true } } },
  );
  await client.tell("workspace/didChangeWorkspaceFolders", {
    event: { added: [{ uri: uriOf(second), name: "b" }], removed: [] },
  });
  await vi.waitFor(async () => expect(await toolNames(client)).toEqual(["find", "search"]), 10_000);

  writeFileSync(path("c.rs"), CHAIN.replace("find", "new"));
  rmSync(path("a.rs"));
  await changed(client, 1, path("c.rs"));
  await changed(client, 3, path("a.rs"));
  expect(await toolNames(client)).toEqual(["new", "search"]);

  renameSync(join(second, "deep"), join(second, "moved"));
  await changed(client, 3, join(second, "deep"));
  await changed(client, 1, join(second, "moved"));
  await toolNames(client);
  expect(await client.ask("workspace/symbol", { query: "srch" })).toMatchObject([
    { location: { uri: uriOf(join(second, "moved/b.json")) } },
  ]);
});

test("a scan that is cancelled stops, and open files are still checked", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 3000 }, (_, index) => [`f${index}.json`, LIMITED]),
  );
  const capabilities = { ...PULL, window: { workDoneProgress: true } };
  const { client, path } = await start(files, { capabilities, cancelsProgress: true });
  expect((await toolNames(client)).length).toBeLessThan(3000);
  await client.open(path("a.rs"), CHAIN, "rust");
  expect(rules(await client.diagnostics(path("a.rs")))).toEqual(["unknown-param-type"]);
});

test("applies settings and slotlint.json without a restart, and never half of a bad one", async () => {
  const { client, path } = await start();
  const found = async () => rules(await client.diagnostics(path("t.json")));
  await client.open(path("t.json"), LIMITED);
  await client.tell("workspace/didChangeConfiguration", {
    settings: { slotlint: { allow: ["maximum"] } },
  });
  await vi.waitFor(async () => expect(await found()).toEqual([]));

  await client.open(path("slotlint.json"), '{ "validator": "full", "targets": ["nobody"] }');
  expect(await found()).toEqual(["ignored-keyword"]);
  expect(await client.diagnostics(path("slotlint.json"))).toMatchObject([
    { code: "invalid-config", message: expect.stringContaining("`llama.cpp`") },
  ]);
  await client.replace(
    path("slotlint.json"),
    client.rangeOf(path("slotlint.json"), "nobody"),
    "mcp",
  );
  expect(await found()).toEqual([]);
});

test("offers to add a counterexample as a sample, and to create the configuration", async () => {
  const { client, path } = await start();
  await client.open(path("t.json"), LIMITED);
  const actions = await client.actions(path("t.json"), client.rangeOf(path("t.json"), "maximum"));
  const created = (title) => {
    const [{ uri }, { edits }] = actions.find((action) => action.title.startsWith(title)).edit
      .documentChanges;
    return [uri, JSON.parse(edits[0].newText)];
  };
  expect(created("Add as sample")).toEqual([
    uriOf(path("search.args.jsonc")),
    [{ name: "search", source: "t.json:1", arguments: { limit: 101 } }],
  ]);
  expect(created("Allow")).toEqual([uriOf(path("slotlint.json")), { allow: ["maximum"] }]);
});

test("source.fixAll gives the safe fixes as one edit, and changes nothing itself", async () => {
  const { client, path } = await start();
  await client.open(path("a.rs"), CHAIN, "rust");
  const [{ edit }] = await client.actions(path("a.rs"), client.rangeOf(path("a.rs"), "fn"), [
    "source.fixAll",
  ]);
  expect(
    TextDocument.applyEdits(
      TextDocument.create("", "", 0, CHAIN),
      edit.changes[uriOf(path("a.rs"))],
    ),
  ).toBe(CHAIN.replace("usize", "integer"));
  expect(rules(await client.diagnostics(path("a.rs")))).toEqual(["unknown-param-type"]);
});

test("gives lenses, symbols and definitions", async () => {
  const { client, path } = await start({ "t.json": LIMITED });

  const titles = async (name) =>
    (await client.about("codeLens", path(name))).map(({ command }) => command.title);
  await client.open(path("t.json"), LIMITED);
  expect(await titles("t.json")).toEqual([
    "Validate sample args",
    "1 of 2 constraints enforced · validator: slots",
  ]);
  expect(await client.about("documentSymbol", path("t.json"))).toMatchObject([
    { name: "search", children: [{ name: "limit" }] },
  ]);

  await client.open(path("search.args.json"), '{ "limit": 5 }');
  expect(
    await client.about("definition", path("search.args.json"), {
      position: { line: 0, character: 4 },
    }),
  ).toEqual({ uri: uriOf(path("t.json")), range: client.rangeOf(path("t.json"), '"limit"') });

  await client.open(path("x.schema.json"), JSON.stringify(objectOf({})));
  expect(await titles("x.schema.json")).toEqual(["Check as a tool schema"]);
  await client.ask("slotlint/checkAsSchema", { uri: uriOf(path("x.schema.json")) });
  expect(await titles("x.schema.json")).toContain("Validate sample args");
});

test("says what is past a limit, and lives on", async () => {
  const { client, path } = await start();
  const messageFor = async (name, text) => {
    await client.open(path(name), text);
    return (await client.diagnostics(path(name))).at(-1).message;
  };
  const deep = `${'{"not":'.repeat(50_000)}{}${"}".repeat(50_000)}`;
  expect(await messageFor("big.json", LIMITED + " ".repeat(21 * 1024 * 1024))).toContain(
    "over 20 MB",
  );
  expect(await messageFor("deep.json", envelope(deep))).toContain("256 levels");
  expect(await messageFor("deep.rs", `tool("t", "d").schema(json!(${deep})).build(h)`)).toContain(
    "256 levels",
  );
  const many = Object.fromEntries(
    Array.from({ length: 5010 }, (_, index) => [`p${index}`, { maximum: 1 }]),
  );
  expect(await messageFor("many.json", envelope(objectOf(many)))).toBe(
    "10 more findings from here on are not shown.",
  );
  expect(await messageFor("a.rs", CHAIN)).toContain("`usize`");
});
