import { expect, test } from "vitest";
import { textOf } from "../../server/src/model/span";
import { findingsIn, objectOf } from "../support/engine";

const EMPTY = objectOf({});
const closed = (a) => objectOf({ a }, { required: ["a"], additionalProperties: false });
const strict = (a) => ({ type: "function", name: "t", strict: true, parameters: closed(a) });
const gemini = (parameters) => ({ function_declarations: [{ name: "t", parameters }] });
const mcp = (inputSchema, rest = {}) => ({ name: "t", inputSchema, ...rest });
const contribution = (fields, rest = {}) => ({
  ...rest,
  contributes: {
    languageModelTools: [
      { name: "t", displayName: "T", modelDescription: "d", inputSchema: EMPTY, ...fields },
    ],
  },
});
const bedrock = (json, rest = {}) => ({ toolSpec: { name: "t", inputSchema: { json }, ...rest } });

const objections = (name, text, targets = null) =>
  findingsIn(name, text, { targets, validator: "full" })
    .filter(({ rule }) => rule !== "missing-items")
    .map(({ severity, at }) => `${severity} ${textOf(at).slice(0, 20)}`);

test.each([
  [
    gemini(
      objectOf(
        {
          a: {
            any_of: [
              { type: "string" },
              { type: "array", items: { type: "string" }, max_items: 3 },
            ],
          },
        },
        { property_ordering: ["a"] },
      ),
    ),
    [],
  ],
  [
    gemini(
      objectOf({
        a: { type: "INTEGER", format: "enum", enum: ["1"] },
        b: { type: "STRING", format: "date" },
      }),
    ),
    [],
  ],
  [{ function_declarations: [{ name: "a b", parameters_json_schema: EMPTY }] }, ['error "a b"']],
  [
    contribution({ name: "copilot_a", tags: ["vscode_a"] }),
    ['error "copilot_a"', 'error "vscode_a"'],
  ],
  [
    contribution(
      { name: "copilot_a", tags: ["vscode_a"] },
      { enabledApiProposals: ["chatParticipantPrivate@9"] },
    ),
    [],
  ],
  [contribution({ displayName: "" }), ['error "t"']],
  [mcp(objectOf({}, { $defs: { a: { type: "array" } } }), { name: "a.b" }), [], ["vscode"]],
  [bedrock(closed({ type: "integer", minimum: 1 }), { strict: true }), ['error "minimum"']],
  [
    bedrock(objectOf({ a: { type: "integer", minimum: 1 } }, { oneOf: [{ required: ["a"] }] })),
    ['warning "oneOf"'],
  ],
  [strict({ type: "string", minLength: 1, maxLength: 9 }), []],
  [strict({ description: "anything" }), ['error "a"']],
  [strict({ type: "array", items: {} }), ['error "items"']],
  [
    { ...strict({ type: "string" }), description: "x".repeat(1025) },
    [`information "${"x".repeat(19)}`],
  ],
  [{ ...strict({ type: "string" }), name: "x".repeat(129) }, [`error "${"x".repeat(19)}`]],
  [{ type: "function", name: "a b", parameters: EMPTY }, ['error "a b"']],
  [{ type: "function", name: "a.b", parameters: EMPTY }, []],
  [{ name: "a.b", title: "T", input_schema: objectOf({}, { anyOf: [{}] }) }, []],
  [
    { name: "t", strict: true, input_schema: { ...closed({}), minProperties: 1 } },
    ['warning "minProperties"'],
  ],
  [Array(2).fill({ name: "t", input_schema: EMPTY }), ['error "t"']],
  [
    mcp(objectOf({ a: { type: "integer", format: "uint32" }, b: objectOf({ c: true }) })),
    ['information "format"'],
  ],
  [mcp(EMPTY, { outputSchema: objectOf({ a: true }) }), ['warning "a"']],
  [mcp(objectOf({ a: { type: "array", items: true } })), ['error "items"'], ["llama.cpp"]],
  [
    mcp(
      objectOf(
        { a: { maxLength: 3, anyOf: [{ type: "string" }] } },
        { allOf: [{ required: ["a"] }] },
      ),
    ),
    ['warning "maxLength"', 'warning "allOf"'],
    ["llama.cpp"],
  ],
])("case %#", (declared, expected, targets = null) => {
  expect(objections("t.json", JSON.stringify(declared), targets)).toEqual(expected);
});

test("what Google's SDK rewrites is not refused", () => {
  const parameters = objectOf({ a: { type: ["string", "null"] } }, { additionalProperties: false });
  const text = `send({ functionDeclarations: [${JSON.stringify({ name: "t", parameters })}] });`;
  expect(objections("a.ts", text)).toEqual(['error "type"', 'error "additionalPropertie']);
  expect(objections("a.ts", `import { GoogleGenAI } from "@google/genai";\n${text}`)).toEqual([]);
});

test("a name that several targets refuse comes with the rule of each", () => {
  const text = JSON.stringify({ ...mcp(objectOf({ a: { type: "string" } })), name: "a b" });
  const [{ message }] = findingsIn("t.json", text, { targets: ["gemini", "openai"] });
  expect(message).toMatch(
    /Gemini: Names start with .* OpenAI: Names take letters, digits, `_` and `-`\.$/,
  );
});
