import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { modelled, parseExactly } from "../support/python";

const LINES = readFileSync("test/vectors/python.jsonl", "utf8").trim().split("\n");

test.each(LINES.map((line) => [JSON.parse(line).id, line]))(
  "%s is as its framework has it",
  (_, line) => {
    const { source, requirements, schema, calls } = JSON.parse(line);
    const sent = parseExactly(line).calls.map((call) => JSON.stringify(call.arguments));
    const said = modelled(source, requirements, sent);
    expect(said.schema).toEqual(schema);
    expect(said.outcomes).toEqual(calls.map(({ error, received }) => ({ error, received })));
    expect(said.tool.fault?.effect).not.toBe("refused");
  },
);
