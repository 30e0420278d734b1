import { describe, expect, test } from "vitest";
import { locate } from "../../server/src/model/span";
import { nameOf } from "../../server/src/model/tool";
import { at, brief, findingsIn, objectOf, open, schemasIn } from "../support/engine";

const Q = objectOf({ q: { type: "string" } });
const toolsOf = (data) => open({ "a.json": JSON.stringify(data) }).toolsIn(at("a.json"));

test.each([
  ["mcp", { result: { tools: [{ name: "t", inputSchema: Q }] } }],
  ["anthropic", { t: { name: "t", input_schema: Q } }],
  ["openai-chat", { tools: [{ type: "function", function: { name: "t", parameters: Q } }] }],
  ["openai-responses", [{ type: "function", parameters: Q, name: "t" }]],
  ["gemini", { functionDeclarations: [{ name: "t", parameters: Q }] }],
  ["gemini-json-schema", { name: "t", parametersJsonSchema: Q }],
  ["bedrock", { toolSpec: { name: "t", inputSchema: { json: Q } } }],
  ["vscode", { contributes: { languageModelTools: [{ name: "t", inputSchema: Q }] } }],
  ["plain", { name: "t", parameters: Q }],
])("reads the %s envelope", (flavour, data) => {
  expect(toolsOf(data).map((tool) => tool.envelope.flavour)).toEqual([flavour]);
  expect(schemasIn({ "a.json": JSON.stringify(data) })).toEqual({ t: Q });
});

test.each([
  [{ name: "t", parameters: [{ name: "q", in: "query" }] }],
  [{ name: "t", parameters: { city: "Oslo" } }],
  [{ properties: { name: { type: "string" }, parameters: { type: "object" } } }],
  [Q],
])("%j holds no tool", (data) => {
  expect(toolsOf(data)).toEqual([]);
});

test("an envelope inside a tool's examples is data", () => {
  expect(
    toolsOf({
      name: "t",
      inputSchema: { ...Q, examples: [{ name: "inner", inputSchema: Q }] },
    }).map(nameOf),
  ).toEqual(["t"]);
});

test("JSON Lines is read by any name, and a broken line costs only itself", () => {
  const line = (name) => JSON.stringify({ name, parameters: objectOf({ q: { type: "text" } }) });
  const text = [line("a"), line("b"), line("c").slice(0, -2), "", line("d")].join("\r\n");
  expect(findingsIn("log.json", text).map(({ rule }) => rule)).toEqual([
    "unknown-type",
    "unknown-type",
    "syntax-error",
    "unknown-type",
  ]);
});

describe("a file with no envelope", () => {
  test("is a schema where `schemaFiles` matches, named after the file", () => {
    expect(schemasIn({ "find.tool.json": JSON.stringify(Q) })).toEqual({ find: Q });
    expect(schemasIn({ "tools/deep/find.schema.jsonc": JSON.stringify(Q) })).toEqual({ find: Q });
    expect(schemasIn({ "find.schema.json": JSON.stringify(Q) })).toEqual({});
  });

  test("is shorthand where such a match is no schema", () => {
    expect(schemasIn({ "find.tool.json": '{ "q": "str" }' })).toEqual({
      find: { ...Q, required: ["q"] },
    });
  });
});

describe("half-typed JSON", () => {
  const tool = (name) => ({
    name,
    inputSchema: objectOf({ q: { type: "text", title: name } }, { required: ["q"] }),
  });
  const layouts = {
    list: ["a", "b", "c"].map(tool),
    map: { a: tool("a"), b: tool("b"), c: tool("c") },
  };

  describe.each(Object.entries(layouts))("in a %s", (_, data) => {
    test.each([
      ["a missing brace", /("title": "b"\s*)\}/, "$1"],
      ["an extra brace", /"title": "b"/, "$& }"],
      ["an open bracket", /"title": "b"/, '"enum": ['],
      ["an open quote", /"title": "b"/, '"title": "b'],
      ["a key alone", /"title": "b"/, '"ma"'],
    ])("%s costs the other tools nothing, and invents nothing", (_, pattern, replacement) => {
      const findings = findingsIn(
        "a.json",
        JSON.stringify(data, undefined, 2).replace(pattern, replacement),
      );
      const summary = new Set(
        findings.map(({ rule, tool }) => (tool ? `${rule} ${nameOf(tool)}` : rule)),
      );
      expect([...summary].sort()).toEqual(["syntax-error", "unknown-type a", "unknown-type c"]);
    });
  });

  test("an error between tools is found at its place", () => {
    const text = `[${JSON.stringify({ name: "a", inputSchema: Q })}, oops, ${JSON.stringify({ name: "b", inputSchema: Q })}]`;
    expect(brief(findingsIn("a.json", text))).toEqual(["syntax-error oops"]);
  });

  test.each([undefined, 2])("a Markdown fence is named, and its tool still read", (indent) => {
    const tool = { name: "a", inputSchema: objectOf({ q: { type: "text" } }) };
    const text = ["```json", JSON.stringify(tool, undefined, indent), "```"].join("\n");
    const [first, ...rest] = findingsIn("a.json", text);
    expect(first.message).toBe("This is not valid JSON: a Markdown fence is still around it.");
    expect(rest.map(({ rule }) => rule)).toContain("unknown-type");
  });

  test("a trailing comma is an error only outside JSONC", () => {
    const text = '{ "name": "a", /* fine */ "inputSchema": { "type": "object", }, }';
    expect(brief(findingsIn("a.json", text))).toEqual(["syntax-error ,"]);
    expect(findingsIn("a.jsonc", text)).toEqual([]);
  });
});

test.each([
  ["with CR alone", (tools) => tools.map((tool) => JSON.stringify(tool)).join("\r")],
  ["that holds a printed array", (tools) => JSON.stringify(tools, undefined, 2)],
])("a .jsonl file %s gives all its tools", (_, write) => {
  expect(
    schemasIn({ "a.jsonl": write(["a", "b"].map((name) => ({ name, inputSchema: Q }))) }),
  ).toEqual({ a: Q, b: Q });
});

test("a tool that stops inside a comment ends where the text does", () => {
  const text = '{ "name": "t", "inputSchema": { "type": "object" }, "a": { /*';
  const [tool] = open({ "t.jsonc": text }).toolsIn(at("t.jsonc"));
  expect(locate(tool.declaration).end).toBe(text.length);
});
