import assert from "node:assert/strict";
import { connect } from "../support/client";
import { callsOf, DERIVED, LANGUAGES, toolsOf } from "./inputs";
import { installed } from "./installed";
import {
  EDITOR_NODE,
  ENV,
  heading,
  interleaved,
  milliseconds,
  residentMebibytes,
  row,
  versus,
} from "./measure";
import { TOOL_FILE_SCHEMA } from "./peers";

/** A server with one tool file open. Given `peer`, it is the JSON server. */
async function serve(language, count, peer?) {
  const client = await connect({
    env: ENV,
    node: EDITOR_NODE,
    args: [peer ?? installed("server.js"), "--stdio"],
  });
  if (peer) {
    const json = {
      validate: { enable: true },
      schemas: [{ fileMatch: ["tools.json"], schema: TOOL_FILE_SCHEMA }],
    };
    await client.tell("workspace/didChangeConfiguration", { settings: { json } });
  }
  const path = `/bench/${language.name}`;
  await client.open(path, textOf(language, count), language.id);
  const expectFindings = async () =>
    assert.equal((await client.diagnostics(path)).length, Math.ceil(count / 4));
  await expectFindings();

  /** Each round works in another tool, and always in one that has a finding. */
  const inTool = (round, text) => client.rangeOf(path, text, `"search_${(round * 148) % count}"`);
  const timed = (method, text) => (round) => {
    const { line, character } = inTool(round, text).start;
    return milliseconds(async () =>
      assert.ok(await client.about(method, path, { position: { line, character: character + 1 } })),
    );
  };
  return {
    client,
    hover: timed("hover", '"type": "integer"'),
    completion: timed("completion", '"type": "integer"'),
    counterexample: timed("hover", '"maximum"'),
    edit(round) {
      const { end } = inTool(round, "What to look for");
      return milliseconds(() =>
        Promise.all([client.replace(path, { start: end, end }, "x"), expectFindings()]),
      );
    },
    /** Opens a bracket in one tool, and then goes on typing there. */
    halfTyped(round) {
      const { start } = inTool(1, "limit");
      const at = { ...start, character: start.character - 1 };
      return milliseconds(() =>
        Promise.all([
          client.replace(path, { start: at, end: at }, round === 0 ? "(" : " "),
          client.diagnostics(path),
        ]),
      );
    },
    actions(round) {
      const range = inTool(round, '"maximum"');
      return milliseconds(async () => assert.ok((await client.actions(path, range)).length > 0));
    },
  };
}

const ALL = { ...LANGUAGES, ...DERIVED };
const texts = new Map();

function textOf(language, count) {
  const key = `${language.name} ${count}`;
  if (!texts.has(key)) texts.set(key, language.write(toolsOf(count)));
  return texts.get(key);
}

async function sampleEditor({ client }) {
  const path = "/bench/calls.args.json";
  await client.open(path, JSON.stringify(callsOf(20, 20), undefined, 2));
  return () => {
    const { end } = client.rangeOf(path, "tide");
    return milliseconds(() =>
      Promise.all([client.replace(path, { start: end, end }, "x"), client.diagnostics(path)]),
    );
  };
}

export async function benchServers(peerPath) {
  for (const count of [200, 2000]) {
    const servers = { peer: await serve(LANGUAGES.JSON, count, peerPath) };
    for (const [name, language] of Object.entries(ALL))
      servers[name] = await serve(language, count);
    const { peer, JSON: ours } = servers as Record<string, typeof servers.peer>;
    const editors = Object.fromEntries(
      Object.entries(servers).map(([name, { edit }]) => [name, edit]),
    );

    await interleaved(20, editors);
    const memory = Object.fromEntries(
      Object.entries(servers).map(([name, { client }]) => [name, residentMebibytes(client.pid)]),
    );
    const edits = await interleaved(41, editors);
    for (const name of Object.keys(ALL))
      versus(`edit to diagnostics, ${count} tools, ${name}`, "ms", edits[name], edits.peer);

    const others = await interleaved(101, { peer: peer.hover, hover: ours.hover });
    versus(`hover, ${count} tools`, "ms", others.hover, others.peer);
    if (count === 2000) {
      for (const name of Object.keys(ALL))
        versus(`memory after 20 edits, ${count} tools, ${name}`, "MiB", memory[name], memory.peer);
    }
    const { completion, actions, counterexample } = ours;
    const features = {
      completion,
      "code actions": actions,
      "hover with a counterexample": counterexample,
      "sample edit": await sampleEditor(ours),
    };
    for (const [name, time] of Object.entries(await interleaved(41, features))) {
      versus(`${name}, ${count} tools, against our own edit`, "ms", time, edits.JSON);
    }
    const broken = await interleaved(
      11,
      Object.fromEntries(Object.entries(servers).map(([name, { halfTyped }]) => [name, halfTyped])),
    );
    for (const name of Object.keys(ALL))
      versus(
        `edit in a tool with an open bracket, ${count} tools, ${name}`,
        "ms",
        broken[name],
        broken.peer,
      );
    for (const { client } of Object.values(servers)) client.stop();
  }

  const start = (language, peer?) => () =>
    milliseconds(async () => (await serve(language, 10, peer)).client.stop());
  const { peer, ...ours } = await interleaved(11, {
    peer: start(LANGUAGES.JSON, peerPath),
    JSON: start(LANGUAGES.JSON),
    Rust: start(LANGUAGES.Rust),
    Zod: start(DERIVED.Zod),
    Python: start(DERIVED.Python),
  });
  for (const [name, time] of Object.entries(ours))
    versus(`start to first diagnostics, 10 tools, ${name}`, "ms", time, peer);
  await benchSharedFile();
}

/** The edit counts as done when the edited file has the findings of all its users. */
async function benchSharedFile() {
  const client = await connect({
    args: [installed("server.js"), "--stdio"],
    env: ENV,
    node: EDITOR_NODE,
    folders: ["/bench"],
  });
  const path = "/bench/fields.ts";
  await client.open(
    path,
    'import { z } from "zod/v4";\nexport const exact = z.coerce.boolean().describe("Whole words");',
    "typescript",
  );
  for (const [index, tool] of toolsOf(200).entries()) {
    const text = DERIVED.Zod.write([tool]).replace(/exact: .*/, "exact,");
    await client.open(
      `/bench/tool${index}.ts`,
      `import { exact } from "./fields";\n${text}`,
      "typescript",
    );
  }
  const { edit } = await interleaved(11, {
    edit() {
      const { end } = client.rangeOf(path, "Whole");
      return milliseconds(async () => {
        await client.replace(path, { start: end, end }, "x");
        assert.equal((await client.diagnostics(path)).length, 1);
      });
    },
  });
  client.stop();
  heading("Through the editor protocol", "Time");
  row("edit to a Zod field that 200 files import", "ms", edit);
}
