import assert from "node:assert/strict";
import { connect } from "../support/client";
import { callsOf, LANGUAGES, toolsOf } from "./inputs";
import { ENV, interleaved, milliseconds, residentMebibytes, versus } from "./measure";
import { TOOL_FILE_SCHEMA } from "./peers";

/** A server with one tool file open. Given `peer`, it is the JSON server. */
async function serve(language, count, peer?) {
  const client = await connect({ env: ENV, ...(peer && { args: [peer, "--stdio"] }) });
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
    actions(round) {
      const range = inTool(round, '"maximum"');
      return milliseconds(async () => assert.ok((await client.actions(path, range)).length > 0));
    },
  };
}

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
    for (const [name, language] of Object.entries(LANGUAGES))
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
    for (const name of Object.keys(LANGUAGES))
      versus(`edit to diagnostics, ${count} tools, ${name}`, "ms", edits[name], edits.peer, "0.5");

    const others = await interleaved(101, { peer: peer.hover, hover: ours.hover });
    versus(`hover, ${count} tools`, "ms", others.hover, others.peer, "1.0");
    if (count === 2000) {
      for (const name of Object.keys(LANGUAGES))
        versus(
          `memory after 20 edits, ${count} tools, ${name}`,
          "MiB",
          memory[name],
          memory.peer,
          "0.75",
        );
    }
    const { completion, actions, counterexample } = ours;
    const features = {
      completion,
      "code actions": actions,
      "hover with a counterexample": counterexample,
      "sample edit": await sampleEditor(ours),
    };
    for (const [name, time] of Object.entries(await interleaved(41, features))) {
      versus(`${name}, ${count} tools, against our own edit`, "ms", time, edits.JSON, "1.0");
    }
    for (const { client } of Object.values(servers)) client.stop();
  }

  const start = (peer?) => () =>
    milliseconds(async () => (await serve(LANGUAGES.JSON, 10, peer)).client.stop());
  const starts = await interleaved(21, { ours: start(), peer: start(peerPath) });
  versus("start to first diagnostics, 10 tools", "ms", starts.ours, starts.peer, "0.8");
}
