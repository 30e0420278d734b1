import { describe, expect, test, vi } from "vitest";
import { judgeSamples, outcomeOf } from "../../server/src/samples/judge";
import { directoryFor } from "../../server/src/workspace/sample-directory";
import { at, objectOf, open } from "../support/engine";

const WEATHER = { name: "weather", inputSchema: objectOf({ days: { type: "integer" } }) };

function judged(log, tool: object = WEATHER, settings = {}) {
  const workspace = open({ "t.json": JSON.stringify(tool) }, settings);
  const directory = { ...directoryFor(at("log"), workspace), bound: workspace.tools()[0] };
  const text = typeof log === "string" ? log : JSON.stringify(log);
  return judgeSamples({ file: at("log"), text }, directory);
}

const outcomes = (...args: Parameters<typeof judged>) =>
  judged(...args).map((sample) => `${sample.call?.name?.value ?? "bare"} ${outcomeOf(sample)}`);

const BAD = { days: "5" };
const [name, text] = ["weather", JSON.stringify(BAD)];
const chatCall = { id: "c1", type: "function", function: { name, arguments: text } };
const sdkCall = { type: "tool-call", toolCallId: "c1", toolName: name, input: BAD };
const attributes = (object) =>
  Object.entries(object).map(([key, stringValue]) => ({ key, value: { stringValue } }));
const span = (object) => ({
  resourceSpans: [{ scopeSpans: [{ spans: [{ name: "chat", attributes: attributes(object) }] }] }],
});

test.each(
  Object.entries({
    "a chat completion": { choices: [{ message: { role: "assistant", tool_calls: [chatCall] } }] },
    "a chat request, with definitions and results": {
      tools: [{ type: "function", function: { name, parameters: WEATHER.inputSchema } }],
      tool_choice: { type: "function", function: { name } },
      messages: [
        { role: "user", name: "ann", content: "hi" },
        { role: "assistant", tool_calls: [chatCall] },
        { role: "tool", name, content: JSON.stringify({ name, arguments: {} }) },
      ],
    },
    "a Responses transcript": [
      { type: "function_call", call_id: "c1", name, arguments: text },
      { type: "function_call_output", call_id: "c1", output: "ok" },
    ],
    Anthropic: {
      role: "assistant",
      content: [
        { type: "server_tool_use", name: "web_search", input: {} },
        { type: "tool_use", id: "1", name, input: BAD },
      ],
    },
    Gemini: {
      contents: [
        { role: "model", parts: [{ functionCall: { name, args: BAD } }] },
        { role: "user", parts: [{ functionResponse: { name, response: {} } }] },
      ],
    },
    Bedrock: {
      output: { message: { content: [{ toolUse: { toolUseId: "1", name, input: BAD } }] } },
    },
    "an MCP session": [
      { jsonrpc: "2.0", id: 0, result: { tools: [WEATHER] } },
      { jsonrpc: "2.0", id: 1, method: "prompts/get", params: { name: "plan", arguments: {} } },
      { jsonrpc: "2.0", id: 2, method: "tools/call", params: { name, arguments: BAD } },
    ],
    "an AI SDK step, which repeats itself": {
      content: [sdkCall, { ...sdkCall, type: "tool-result", output: 1 }],
      toolCalls: [sdkCall],
    },
    "an AI SDK UI message": {
      role: "assistant",
      parts: [{ type: "tool-weather", state: "output-available", input: BAD }],
    },
    "a tool span": span({ "gen_ai.tool.name": name, "gen_ai.tool.call.arguments": text }),
    "a model span": span({
      "gen_ai.output.messages": JSON.stringify([
        { role: "assistant", parts: [{ type: "tool_call", name, arguments: BAD }] },
      ]),
    }),
    "flat attributes": {
      attributes: {
        "gen_ai.completion.0.tool_calls.0.name": name,
        "gen_ai.completion.0.tool_calls.0.arguments": text,
      },
    },
    "a hook": { hook_event_name: "PreToolUse", tool_name: name, tool_input: BAD },
    "Llama's form": { name, parameters: BAD },
    "a run around the call": { name: "agent", input: { messages: [{ tool_calls: [chatCall] }] } },
    "a text log": `[2026-01-02] [7] started {pid}\nINFO config {"port": 1}\nINFO call ${JSON.stringify(chatCall)} in 3 ms\n`,
    "a structured log": `{"name":"app","level":30}\n{"name":"app","level":30,"call":${JSON.stringify(chatCall)}}\n`,
    "pretty-printed entries": `INFO ${JSON.stringify({ role: "user" }, null, 2)}\nINFO ${JSON.stringify(chatCall, null, 2)}\n`,
    "a selection with its comma": `${JSON.stringify(chatCall, null, 2)},`,
  }),
)("finds the one call in %s", (_, log) => {
  expect(outcomes(log)).toEqual(["weather rejected"]);
});

test.each([
  [{ name: "mcp__my__server__weather", input: BAD }, ["mcp__my__server__weather rejected"]],
  [{ tool: "other", arguments: {} }, ["other unchecked"]],
  [{ name, arguments: {}, expect: "rejected" }, ["weather unchecked"]],
  [
    { choices: [{ delta: { tool_calls: [{ function: { name, arguments: "" } }] } }] },
    ["weather unchecked"],
  ],
  [
    `{"name": "weather", "arguments": {"days":\n{"name": "weather", "arguments": {}}`,
    ["weather unchecked", "weather passed"],
  ],
  [`INFO {'name': 'weather', 'arguments': {}}`, ["bare unchecked"]],
  [{ choices: [{ message: { role: "assistant", content: "no call" } }] }, []],
  [BAD, ["bare rejected"]],
])("%j gives %j", (log, expected) => {
  expect(outcomes(log)).toEqual(expected);
});

test.each([
  { name: "build", input: { a: 1 } },
  { name: "build" },
  { role: "admin" },
  { steps: [{ name: "build", args: {} }] },
])("%j stays bare arguments for a tool that declares those keys", (args) => {
  const properties = { name: {}, input: {}, role: {}, steps: {} };
  expect(outcomes(args, { name, inputSchema: objectOf(properties) })).toEqual(["bare passed"]);
});

describe("the time limit", () => {
  const tool = (q) => ({
    name,
    inputSchema: objectOf({ q, n: { type: "integer" } }, { required: ["n"] }),
  });
  const FULL = { validator: "full" };

  test("makes one call unchecked, and is not spent on it twice", () => {
    const slow = tool({ pattern: "^(\\w+\\s?)*$" });
    const calls = [
      { n: 1, q: "a" },
      { n: 1, q: "a sentence that is long enough to never come to an end?" },
      {},
    ];
    const expected = ["bare passed", "bare unchecked", "bare rejected"];
    expect(outcomes(calls, slow, FULL)).toEqual(expected);
    const matching = vi.spyOn(RegExp.prototype, "test");
    expect(outcomes(calls.with(1, { ...calls[1], n: 2 }), slow, FULL)).toEqual(expected);
    const patterns = matching.mock.contexts.map(String);
    matching.mockRestore();
    expect(patterns.filter((pattern) => pattern.includes("(\\w+\\s?)*"))).toHaveLength(1);
  });

  test("is for each call, however many large ones there are", () => {
    const calls = Array(200).fill({ q: Array(500).fill("2026-01-02T10:00:00Z") });
    expect(new Set(outcomes(calls, tool({ items: { format: "date-time" } }), FULL))).toEqual(
      new Set(["bare rejected"]),
    );
  });
});
