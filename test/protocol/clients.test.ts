import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, PULL, uriOf } from "../support/client";
import { envelope, folderWith, objectOf } from "../support/engine";

const LIMITED = envelope(objectOf({ limit: { type: "integer", maximum: 100 } }));

async function start(files, options = {}, folder = "") {
  const root = folderWith(files);
  const client = await connect({ folders: [join(root, folder)], ...options });
  onTestFinished(() => client.stop());
  const sent = (method) =>
    client.received.filter((each) => each.method === method).map(({ params }) => params);
  const pushes = (name) =>
    sent("textDocument/publishDiagnostics").filter(({ uri }) => uri === uriOf(join(root, name)));
  const shows = (name, rules) =>
    vi.waitFor(
      () =>
        expect(
          pushes(name)
            .at(-1)
            ?.diagnostics.map(({ code }) => code),
        ).toEqual(rules),
      10_000,
    );
  return { client, path: (name) => join(root, name), sent, pushes, shows };
}

test("a finding in a closed file shows at the use, until that file is opened", async () => {
  const files = {
    "Cargo.toml": "",
    "src/a.rs": 'use crate::kinds::KIND;\nfn f() { tool("t", "d").param("n", KIND).build(h) }',
    "src/kinds.rs": 'pub const KIND: &str = "usize";',
  };
  const { client, path } = await start(files);
  const a = path("src/a.rs");
  await client.open(a, files["src/a.rs"], "rust");
  const range = client.rangeOf(a, "KIND", "param");
  expect(await client.diagnostics(a)).toMatchObject([
    {
      code: "unknown-param-type",
      range,
      relatedInformation: [{ location: { uri: uriOf(path("src/kinds.rs")) } }],
    },
  ]);
  expect(Object.keys((await client.actions(a, range))[0].edit.changes)).toEqual([
    uriOf(path("src/kinds.rs")),
  ]);
  await client.open(path("src/kinds.rs"), files["src/kinds.rs"], "rust");
  expect(await client.diagnostics(a)).toEqual([]);
});

test("a configuration above the folder is watched, reported while closed, and edited as it now is", async () => {
  const { client, path, sent, shows } = await start(
    { "slotlint.json": '{ "alow": [] }', "pkg/t.json": LIMITED },
    {},
    "pkg",
  );
  const uri = uriOf(path("pkg/t.json"));
  await client.open(path("pkg/t.json"), LIMITED);
  await shows("slotlint.json", ["invalid-config"]);
  expect((await client.ask("slotlint/status", { uri })).problem.location.uri).toBe(
    uriOf(path("slotlint.json")),
  );
  const watchers = sent("client/registerCapability").flatMap(
    ({ registrations }) => registrations[0].registerOptions.watchers,
  );
  expect(watchers).toContainEqual({
    globPattern: { baseUri: uriOf(path("")), pattern: "slotlint.json" },
  });

  const pulled = '{\n  // ours\n  "allow": ["format"]\n}\n';
  writeFileSync(path("slotlint.json"), pulled);
  const configure = () =>
    client.ask("workspace/executeCommand", {
      command: "slotlint.editElsewhere",
      arguments: [{ uri, change: { targets: [] } }],
    });
  await configure();
  const [{ edit }] = sent("workspace/applyEdit");
  expect(edit.changes[uriOf(path("slotlint.json"))].map(({ newText }) => newText)).toEqual([
    ",",
    '\n  "targets": []',
  ]);
  await client.open(path("slotlint.json"), pulled.replace("ours", "unsaved"));
  await shows("slotlint.json", []);
});

test("a client that pulls but cannot be refreshed is pushed to, after its settings, and needs no watcher", async () => {
  const capabilities = { textDocument: { diagnostic: {} }, workspace: { configuration: true } };
  const answers = {
    "workspace/configuration": ({ items }) =>
      sleep(200).then(() => items.map(() => ({ allow: ["maximum"] }))),
  };
  const { client, path, pushes, shows } = await start(
    { "t.json": LIMITED },
    { capabilities, answers },
  );
  const call = '{ "name": "search", "arguments": { "limit": "5" } }';
  await client.open(path("u.json"), LIMITED.replace("search", "other"));
  await client.open(path("a.args.json"), call);
  await shows("a.args.json", ["slot-error"]);
  expect(pushes("u.json").flatMap(({ diagnostics }) => diagnostics)).toEqual([]);

  writeFileSync(path("t.json"), LIMITED.replace("integer", "string"));
  writeFileSync(path("slotlint.json"), "{}");
  await client.tell("textDocument/didSave", { textDocument: { uri: uriOf(path("u.json")) } });
  await shows("a.args.json", []);
  await shows("u.json", ["ignored-keyword"]);
});

test("a client that declares nothing gets nothing optional", async () => {
  const { client, path, pushes, shows } = await start({}, { capabilities: {} });
  await client.open(path("t.json"), LIMITED);
  await shows("t.json", ["ignored-keyword"]);
  const range = client.rangeOf(path("t.json"), "maximum");
  expect(Object.keys(pushes("t.json").at(-1).diagnostics[0]).sort()).toEqual([
    "code",
    "message",
    "range",
    "severity",
    "source",
  ]);
  expect((await client.about("hover", path("t.json"), { position: range.start })).contents).toEqual(
    {
      kind: "plaintext",
      value: expect.stringMatching(/^`maximum`: The number/),
    },
  );
  expect(await client.actions(path("t.json"), range)).toEqual([]);
  expect(await client.about("documentSymbol", path("t.json"))).toMatchObject([{ location: {} }]);
  expect(new Set(client.received.map(({ method }) => method))).toEqual(
    new Set(["textDocument/publishDiagnostics"]),
  );
});

test("a burst of edits costs one check", async () => {
  const { client, path, pushes, shows } = await start({}, { capabilities: {} });
  await client.open(path("t.json"), LIMITED);
  await client.ask("slotlint/tools", {});
  await shows("t.json", ["ignored-keyword"]);
  const top = { line: 0, character: 0 };
  process.kill(client.pid, "SIGSTOP");
  for (let edit = 0; edit < 50; edit++)
    await client.replace(path("t.json"), { start: top, end: top }, " ");
  process.kill(client.pid, "SIGCONT");
  await vi.waitFor(() => expect(pushes("t.json").at(-1).version).toBe(51), 10_000);
  expect(pushes("t.json").filter(({ version }) => version > 1)).toHaveLength(1);
});

test("a `git:` document, a bad event and a refused progress cost nothing else", async () => {
  const capabilities = { ...PULL, window: { workDoneProgress: true } };
  const answers = { "window/workDoneProgress/create": () => Promise.reject(new Error("no")) };
  const { client, path } = await start({ "t.json": LIMITED }, { capabilities, answers });
  const uri = uriOf(path("t.json")).replace("file:", "git:");
  await client.tell("textDocument/didOpen", {
    textDocument: { uri, languageId: "json", version: 1, text: "{}" },
  });
  await client.ask("slotlint/tools", {});
  writeFileSync(path("u.json"), LIMITED.replace("search", "new"));
  const changes = ["t.json/below", "u.json"].map((name) => ({ uri: uriOf(path(name)), type: 1 }));
  await client.tell("workspace/didChangeWatchedFiles", { changes });
  expect((await client.ask("slotlint/tools", {})).map(({ name }) => name)).toEqual([
    "search",
    "new",
  ]);
});

test("an untitled document has the workspace's configuration and folder", async () => {
  const { client, path } = await start({ "slotlint.json": '{ "allow": ["maximum"] }' });
  const uri = "untitled:Untitled-1";
  await client.tell("textDocument/didOpen", {
    textDocument: { uri, languageId: "json", version: 1, text: LIMITED },
  });
  expect((await client.ask("textDocument/diagnostic", { textDocument: { uri } })).items).toEqual(
    [],
  );
  const plan = await client.ask("slotlint/sampleFile", { tool: { uri, name: "search", line: 0 } });
  expect(plan.uri).toBe(uriOf(path("search.args.jsonc")));
});

test("a pasted call goes to the namesake that was picked", async () => {
  const { client, path } = await start({ "a.json": LIMITED, "deep/b.json": LIMITED });
  const calls = 'INFO {"tool_name": "search", "tool_input": {"limit": 1}}';
  const ask = (text) => client.ask("slotlint/toolsCalled", { uri: uriOf(path("log")), text });
  const { tools } = await ask(calls);
  const { edits } = await client.ask("slotlint/sampleFile", { tool: tools[1], calls });
  expect(JSON.parse(edits[0].newText)).toEqual([
    { name: "search", source: "b.json:1", arguments: { limit: 1 } },
  ]);
  expect((await ask('{"name": "search", "arguments": {')).trouble).toContain("not valid JSON");
});
