import { describe, expect, test, vi } from "vitest";
import { lintTool } from "../../server/src/rules/lint";
import { TOOL_RULES } from "../../server/src/rules/registry";
import { at, brief, envelope, findingsIn, lintSchema, objectOf, open } from "../support/engine";

const ofTargets = (findings) => findings.filter(({ category }) => category === "target");
const closed = (properties) =>
  objectOf(properties, { required: Object.keys(properties), additionalProperties: false });
const levels = (findings) =>
  ofTargets(findings).map(
    (finding) => `${finding.severity} ${brief([finding])[0].replace(/^\S+ /, "")}`,
  );
const inFile = (data, settings = {}) => findingsIn("t.json", JSON.stringify(data), settings);
const STRING = { type: "string" };
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test.each([
  ["openai", { type: "string", format: "uri", minLength: 1 }, []],
  ["openai-strict", { type: "string", format: "uri", minLength: 1 }, ['error "format"']],
  ["openai-strict", { type: "integer", format: "uint32", maximum: 3 }, []],
  ["openai-strict", { type: "string", pattern: "^(?!x)" }, ['error "pattern"']],
  ["openai-strict", { type: "string", pattern: String.raw`^\(?=[(?=]` }, []],
  ["openai-strict", { type: "string", enum: many(1001, String) }, ['error "enum"']],
  ["anthropic", { type: "array", items: [STRING] }, ['error "items"']],
  ["anthropic-strict", { type: "array", items: STRING, minItems: 1 }, []],
  ["anthropic-strict", { type: "array", items: STRING, minItems: 2 }, ['error "minItems"']],
  ["anthropic-strict", { type: "string", pattern: String.raw`\bx` }, ['error "pattern"']],
  ["anthropic-strict", { $ref: "#" }, ['error "$ref"']],
  ["llama.cpp", { type: "integer", maximum: 3 }, []],
  ["llama.cpp", { type: "number", maximum: 3 }, ['warning "maximum"']],
  ["llama.cpp", { type: "string", pattern: String.raw`^\d$` }, ['warning "pattern"']],
  ["mcp", { type: "number", "x-mcp-header": "Region" }, ['error "x-mcp-header"']],
  ["vscode", { type: "array" }, ['error "a"']],
])("%s on %j", (target, property, expected) => {
  expect(levels(lintSchema(closed({ a: property }), { targets: [target] }))).toEqual(expected);
});

test.each([
  ["gemini", { type: "integer", enum: [1] }, ['error "enum"']],
  ["gemini", { description: "Anything" }, ['error "a"']],
  ["gemini", { description: "Either", anyOf: [STRING, { type: "integer" }] }, ['error "anyOf"']],
  ["gemini", { type: "array" }, ['warning "a"']],
  ["gemini", { type: "string", "x-order": 1 }, ['error "x-order"']],
  ["ollama", { type: "array", title: "A", items: { maximum: 1 } }, []],
  ["ollama", { oneOf: [{ maximum: 1 }, { minimum: 3 }] }, ['warning "oneOf"']],
])("%s on %j in an open object", (target, property, expected) => {
  expect(levels(lintSchema(objectOf({ a: property }), { targets: [target] }))).toEqual(expected);
});

test("one finding names every target that shares it, and says which is only reported", () => {
  expect(
    lintSchema(objectOf({ a: { type: "array" } }), { targets: ["gemini", "openai", "vscode"] }),
  ).toMatchObject([
    {
      severity: "error",
      message:
        "`a`, an array without `items`, is refused by OpenAI and VS Code, and is reported to be refused by Gemini.",
    },
  ]);
});

describe("by default, the envelope decides", () => {
  const schema = objectOf({ a: STRING }, { anyOf: [{ required: ["a"] }] });

  test.each([
    [{ name: "t", input_schema: schema }, ["anthropic"]],
    [{ name: "t", input_schema: schema, strict: true }, ["anthropic-strict"]],
    [{ function: { name: "t", parameters: schema } }, ["openai"]],
    [{ type: "function", name: "t", parameters: schema, strict: true }, ["openai-strict"]],
    [{ type: "function", name: "t", parameters: schema }, []],
    [{ name: "t", parameters: schema }, []],
  ])("%j", (data, expected) => {
    expect([...new Set(ofTargets(inFile(data)).flatMap(({ targets }) => targets))]).toEqual(
      expected,
    );
  });
});

describe("across a list", () => {
  const strict = (index, schema = closed({})) => ({
    name: `t${index}`,
    strict: true,
    input_schema: schema,
  });
  const optional = objectOf({ a: STRING, b: STRING }, { additionalProperties: false });

  test.each([
    [many(20, strict), []],
    [many(22, strict), ['error "t20"']],
    [many(13, (index) => strict(index, optional)), ['error "a"']],
    [
      many(17, (index) => strict(index, closed({ u: { type: ["string", "integer"] } }))),
      ['error "u"'],
    ],
    [{ one: many(15, strict), two: many(15, strict) }, []],
  ])("case %#", (data, expected) => {
    expect(levels(inFile(data))).toEqual(expected);
  });
});

test("a finding on a root that the builder made marks just its brace", () => {
  const text = 'tool("t", "d").schema(json!({ "a": "string" })).build(h)';
  expect(brief(findingsIn("a.rs", text, { targets: ["openai-strict"] }))).toEqual([
    "refused-shape {",
  ]);
});

test("an output schema meets target rules only", () => {
  const outputSchema = {
    type: "object",
    properties: { n: { type: "int", maximum: 1, format: "uint32" } },
  };
  expect(brief(inFile({ name: "t", inputSchema: objectOf({}), outputSchema }))).toEqual([
    'refused-keyword "format"',
  ]);
});

test("a failure in one rule is logged, and costs only that rule's findings", () => {
  const workspace = open({ "t.json": envelope(objectOf({ a: { maximum: 1 } })) });
  const [tool] = workspace.toolsIn(at("t.json"));
  const logFailure = vi.fn();
  const broken = { ...TOOL_RULES[0], check: () => JSON.parse("{") };
  expect(
    brief(lintTool(tool, { ...workspace.contextOf(tool), logFailure }, [broken, ...TOOL_RULES])),
  ).toEqual(['ignored-keyword "maximum"']);
  expect(logFailure).toHaveBeenCalledExactlyOnceWith(
    `rule ${broken.name}`,
    expect.any(SyntaxError),
  );
});
