import { describe, expect, test } from "vitest";
import { verdictOf } from "../../server/src/features/verdict";
import { applyEdits } from "../../server/src/model/edit";
import { planSamples } from "../../server/src/workspace/sample-files";
import { at, brief, envelope, judged, lintSchema, objectOf, open } from "../support/engine";

const SCHEMA = objectOf(
  {
    query: { type: "string" },
    count: { type: "integer", enum: [2, 5] },
    name: { type: "string" },
    filter: {
      type: "object",
      properties: { tags: { type: "array", items: { type: "string", pattern: "^(a+)+$" } } },
    },
  },
  { required: ["query"] },
);
const withSamples = (text, name = "calls.args.jsonc", settings = {}) =>
  open({ "t.json": envelope(SCHEMA), [name]: text }, settings);
const judge = (text, name = "calls.args.jsonc", settings = {}) =>
  brief(withSamples(text, name, settings).findingsIn(at(name)));
const call = (args) => `{ "name": "search", "arguments": ${args} }`;

test.each([
  '{ "name": "search", "arguments": { "query": 7 } }',
  '{ "id": "1", "type": "function", "function": { "name": "search", "arguments": "{\\"query\\": 7}" } }',
  '{ "type": "tool_use", "name": "search", "input": { "query": 7 } }',
  '{ "name": "search", "args": { "query": 7 } }',
  '[{ "functionCall": { "name": "search", "args": { "query": 7 } } }]',
  '{ "jsonrpc": "2.0", "method": "tools/call", "params": { "name": "search", "arguments": { "query": 7 } } }',
])("a logged call works as it is: %s", (text) => {
  expect(judge(text)).toEqual(["slot-error 7"]);
});

test("bare arguments work in a file named after the tool, even with a `name`", () => {
  expect(judge('{ "name": "Ada", "query": 7 }', "search.args.json")).toEqual(["slot-error 7"]);
});

test.each([
  ["{}", ["slot-error {}"]],
  ['{ "query": "q", "count": 2.0 }', ["slot-error 2.0", "float-for-integer 2.0"]],
  ['{ "query": "q", "count": null }', ["slipped-value null", "slipped-value null"]],
  ['{ "query": "q", "filter": { "tags": ["a", "b"] } }', ['slipped-value "b"']],
  ['{ "query": "q", "cuont": 2 }', ['misspelt-argument "cuont"']],
  ['{ "query": 1e400 }', ["syntax-error 1e400"]],
  ['{ "query": "\\ud800" }', ['syntax-error "\\ud800"']],
  [`{ "query": "q", "x": ${"[".repeat(126)}${"]".repeat(126)} }`, []],
  [`{ "query": "q", "x": ${"[".repeat(127)}${"]".repeat(127)} }`, ["syntax-error []"]],
])("%s", (args, expected) => {
  expect(judge(call(args))).toEqual(expected);
});

test("the validator decides what is rejected and what slips", () => {
  const text = call('{ "query": "q", "filter": { "tags": [1] } }');
  expect(judge(text, undefined, { validator: "full" })).toEqual(["slot-error 1"]);
  expect(judge(call("{}"), undefined, { validator: "none" })).toEqual(["slipped-value {}"]);
});

test("a runaway pattern is stopped, and the verdict says so", () => {
  const [sample] = withSamples(
    call(`{ "query": "q", "filter": { "tags": ["${"a".repeat(60)}!"] } }`),
  ).samplesIn(at("calls.args.jsonc"));
  expect(verdictOf(sample)).toContain("ran for over 250 ms");
});

test("an unknown part rejects nothing, and the verdict says so", () => {
  const source =
    'tool("search", "d").schema(json!({ "type": "object", "properties": { "a": { "enum": ["x", more()] }, key(): {} }, "additionalProperties": false })).build(h)';
  const workspace = open({ "a.rs": source, "a.args.json": call('{ "a": "y", "b": 1 }') });
  expect(brief(workspace.findingsIn(at("a.args.json")))).toEqual(['unchecked-call "search"']);
  expect(verdictOf(workspace.samplesIn(at("a.args.json"))[0])).toContain(
    "part of the schema could not be read",
  );
});

test("a name goes to the same stem, then the nearest file; `source` settles a tie", () => {
  const fileFor = (sample, extra = "") => {
    const tools = {
      "a/one.json": envelope(SCHEMA),
      "a/two.json": envelope(SCHEMA),
      "b/c/far.json": envelope(SCHEMA),
    };
    const [{ candidates }] = open({ ...tools, [sample]: `{ "name": "search"${extra} }` }).samplesIn(
      at(sample),
    );
    return candidates.map(({ declaration }) => declaration.unit.file);
  };
  expect(fileFor("b/two.args.json")).toEqual([at("a/two.json")]);
  expect(fileFor("b/x.args.json")).toEqual([at("b/c/far.json")]);
  expect(fileFor("a/x.args.json")).toHaveLength(2);
  expect(fileFor("a/x.args.json", ', "source": "one.json:1"')).toEqual([at("a/one.json")]);
});

describe("a tool's sample file", () => {
  test.each([
    ["search.args.jsonc", undefined],
    ["search.args.json", "[]"],
    ["t.args.jsonc", '// mine\r\n[\r\n  { "name": "other" } // last\r\n]\r\n'],
    ["t.args.json", '{ "name": "other" }'],
    ["t.args.jsonc", '[\n  { "name": "other" } // from prod, 2 Jan\n]'],
    ["t.args.jsonc", '[{ "name": "other" } /* one, */ /* two\n, */ // three,\n]'],
    ["t.args.jsonc", '{ "name": "other" } // from prod, 2 Jan'],
    ["t.args.jsonc", "[ // none yet, ...\n]"],
    ["t.args.jsonl", '{ "name": "other" } // from prod, 2 Jan'],
    ["t.args.jsonl", '{ "name": "other" }'],
  ])("%s gets a passing call and a rejected one, and keeps what it had", (name, before) => {
    const workspace = open({ "t.json": envelope(SCHEMA), ...(before && { [name]: before }) });
    const { file, exists, edits } = planSamples(workspace, workspace.toolsIn(at("t.json"))[0]);
    expect([file, exists]).toEqual([at(name), before !== undefined]);
    expect(edits.every(({ start, end }) => start === end)).toBe(true);
    workspace.open(file, applyEdits(before ?? "", edits));
    expect(workspace.samplesIn(file).flatMap((sample) => verdictOf(sample) ?? [])).toEqual([
      "✓ Passes the slot validator",
      "✗ Rejected by the slot validator",
    ]);
    for (const comment of before?.match(/\/\/[^\r\n]*|\/\*[^]*?\*\//g) ?? [])
      expect(workspace.textOf(file)).toContain(comment);
  });

  test("does not get a call that it has already", () => {
    const workspace = open({
      "t.json": envelope(SCHEMA),
      "t.args.json": `[\n${call('{ "a": 1, "b": 2 }')}]`,
    });
    const plan = (args) => planSamples(workspace, workspace.toolsIn(at("t.json"))[0], [{ args }]);
    expect(plan('{"b":2,"a":1}')).toMatchObject({ edits: [], line: 1 });
    expect(plan('{"a":2}').edits).not.toHaveLength(0);
  });
});

test.each([
  [
    "a.rs",
    (owner, type) =>
      `impl Tool for ${owner} { fn name() { "find" } fn parameters() { json!({ "properties": { "n": { "type": "${type}" } } }) } }\n`,
    "a.rs#Remote",
  ],
  [
    "a.ts",
    (owner, type) =>
      `const ${owner} = { name: "find", inputSchema: { properties: { n: { type: "${type}" } } } };\n`,
    "a.ts#Remote",
  ],
  [
    "a.jsonl",
    (_, type) =>
      `{ "name": "find", "inputSchema": { "properties": { "n": { "type": "${type}" } } } }\n`,
    "a.jsonl#~2",
  ],
])("a sample stays with its namesake in %s when lines are inserted", (name, declare, source) => {
  const text = declare("Local", "string") + declare("Remote", "integer");
  const workspace = open({ [name]: text });
  const { file, edits } = planSamples(workspace, workspace.toolsIn(at(name))[1], [
    { args: '{"n": 1}' },
  ]);
  workspace.open(file, applyEdits("", edits));
  workspace.open(at(name), "\n".repeat(80) + text);
  expect(workspace.textOf(file)).toContain(`"source": "${source}"`);
  expect(workspace.samplesIn(file).map(verdictOf)).toEqual(["✓ Passes the slot validator"]);
});

test.each([
  [{ type: "string", pattern: "^https://" }, "x"],
  [{ type: "integer", exclusiveMinimum: 0 }, 0],
  [{ type: "array", items: { type: "object", required: ["id"] } }, ["x"]],
  [{ type: "object", required: ["id"] }, {}],
  [{ type: "array", items: {}, uniqueItems: true }, ["x", "x"]],
  [{ anyOf: [{ type: "string" }, { type: "boolean" }] }, 1],
  [{ type: "string", format: "made-up" }, undefined],
  [{ type: ["string", "null"] }, null],
])("the counterexample for %j is %j", (schema, value) => {
  const [finding] = lintSchema(
    objectOf({ a: schema, b: { type: "string" } }, { required: ["a"] }),
  ).filter(({ example }) => example);
  expect(finding.example()).toEqual(value === undefined ? undefined : { a: value });
});

test("a schema that would take too long to prove gets no counterexample", () => {
  const doubling = Array.from({ length: 40 }, (_, index) => [
    `d${index}`,
    { allOf: Array(2).fill({ $ref: `#/$defs/d${index + 1}` }) },
  ]);
  const $defs = { ...Object.fromEntries(doubling), d40: { type: "string" } };
  const [finding] = lintSchema(objectOf({ a: { $ref: "#/$defs/d0" } }, { $defs }));
  expect([finding.rule, finding.example()]).toEqual(["ignored-keyword", undefined]);
});

describe("a value that only the handler checks", () => {
  const tool = (body) => `impl Tool for T {
    fn name(&self) -> &str { "t" }
    fn input_schema(&self) -> Value { json!({ "type": "object", "properties": { "n": { "type": "integer", "maximum": 20 } }, "required": ["n"] }) }
    fn execute(&self, args: Value) -> Result<Out> { ${body} }
  }`;
  const rulesFor = (body, call) =>
    open({ "t.rs": tool(body), "t.args.json": JSON.stringify({ name: "t", ...call }) })
      .findingsIn(at("t.args.json"))
      .map(({ rule }) => rule);
  const CHECKS = 'let n = args["n"].as_i64().ok_or("n")?; if n > 20 { bail!() }';
  const USES = 'go(args["n"].as_i64().unwrap_or(1))';

  test("does not slip past a clamp, which rejects nothing either", () => {
    const clamps = 'go(args["n"].as_i64().ok_or("n")?.min(20))';
    expect(rulesFor(clamps, { arguments: { n: 21 } })).toEqual(["handled-value"]);
    expect(rulesFor(clamps, { arguments: { n: 21 }, expect: "reject" })).toEqual([
      "handled-value",
      "unexpected-pass",
    ]);
  });

  test.each([{ n: 21 }, {}])("does not slip, and may be expected to be rejected: %j", (args) => {
    expect(rulesFor(CHECKS, { arguments: args })).toEqual(["handled-value"]);
    expect(rulesFor(CHECKS, { arguments: args, expect: "reject" })).toEqual(["handled-value"]);
    expect(rulesFor(USES, { arguments: args })).toEqual(["slipped-value"]);
    expect(rulesFor(USES, { arguments: args, expect: "reject" })).toEqual(["unexpected-pass"]);
  });
});

test("a very wide schema judges a call as a narrow one does", () => {
  const slipped = (count) => {
    const properties = Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`p${index}`, { maximum: 5 }]),
    );
    const files = {
      "t.json": envelope(objectOf(properties, { required: ["p0"], additionalProperties: false })),
    };
    return judged(files, { p1: 6, p2: 5, other: 1 }, { validator: "none" }).slipped.map(
      ({ keyword }) => keyword,
    );
  };
  expect(slipped(3)).toEqual(["required", "maximum", "additionalProperties"]);
  expect(slipped(300)).toEqual(slipped(3));
});
