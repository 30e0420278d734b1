import { describe, expect, test, vi } from "vitest";
import { judgeCalls, judgeSamples, outcomeOf } from "../../server/src/samples/judge";
import { readPasted } from "../../server/src/samples/pasted";
import { CallReader } from "../../server/src/samples/read-calls";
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
    "an OpenInference span": {
      name,
      attributes: { "openinference.span.kind": "TOOL", "input.value": text },
    },
    "an OpenInference span in OTLP": span({ "tool.name": name, "input.value": text }),
    "a nested OpenInference span": { name, attributes: { tool: { name }, input: { value: text } } },
    "a UI message whose input was refused": {
      parts: [{ type: "tool-weather", toolCallId: "c1", state: "output-error", rawInput: BAD }],
    },
    "requests that repeat their history": [1, 2].map(() => ({
      messages: [{ tool_calls: [chatCall] }],
    })),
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
  [{ name }, ["weather passed"]],
  [{ name, payload: BAD }, ["weather unchecked"]],
  [
    { parts: [{ type: "tool-weather", state: "input-streaming", input: {} }] },
    ["weather unchecked"],
  ],
  [{ method: "tools/call", params: { name, arguments: '{"days": 5}' } }, ["weather rejected"]],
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

const PARTS = ['{"da', 'ys":"5"}'];
const chunk = (delta, finish_reason = null) => ({
  id: "r",
  choices: [{ index: 0, delta, finish_reason }],
});
const responseItem = { type: "function_call", id: "fc", call_id: "c1", name };

/** One call as each kind of stream has it. */
const STREAMS = {
  Anthropic: (parts) => [
    { type: "message_start", message: { content: [] } },
    {
      type: "content_block_start",
      index: 0,
      content_block: { type: "server_tool_use", id: "s", name: "web" },
    },
    { type: "content_block_delta", index: 0, delta: { partial_json: "{}" } },
    { type: "content_block_stop", index: 0 },
    {
      type: "content_block_start",
      index: 1,
      content_block: { type: "tool_use", id: "c1", name, input: {} },
    },
    ...parts.map((partial_json) => ({
      type: "content_block_delta",
      index: 1,
      delta: { partial_json },
    })),
    { type: "content_block_stop", index: 1 },
  ],
  "chat completions": (parts) => [
    chunk({ role: "assistant", content: "" }),
    chunk({ tool_calls: [{ index: 0, id: "c1", function: { name, arguments: "" } }] }),
    ...parts.map((part) => chunk({ tool_calls: [{ index: 0, function: { arguments: part } }] })),
    chunk({}, "tool_calls"),
  ],
  Responses: (parts) => [
    { type: "response.output_item.added", item: { ...responseItem, arguments: "" } },
    ...parts.map((delta) => ({
      type: "response.function_call_arguments.delta",
      item_id: "fc",
      delta,
    })),
    {
      type: "response.function_call_arguments.done",
      item_id: "fc",
      name,
      arguments: parts.join(""),
    },
    { type: "response.output_item.done", item: { ...responseItem, arguments: parts.join("") } },
    {
      type: "response.completed",
      response: { output: [{ ...responseItem, arguments: parts.join("") }] },
    },
  ],
  Bedrock: (parts) => [
    { contentBlockStart: { contentBlockIndex: 1, start: { toolUse: { toolUseId: "c1", name } } } },
    ...parts.map((input) => ({
      contentBlockDelta: { contentBlockIndex: 1, delta: { toolUse: { input } } },
    })),
    { contentBlockStop: { contentBlockIndex: 1 } },
  ],
  "the AI SDK": (parts) => [
    { type: "tool-input-start", id: "c1", toolName: name },
    ...parts.map((delta) => ({ type: "tool-input-delta", id: "c1", delta })),
    { type: "tool-input-end", id: "c1" },
    { ...sdkCall, input: JSON.parse(parts.join("")) },
  ],
  "the AI SDK's UI": (parts) => [
    { type: "tool-input-start", toolCallId: "c1", toolName: name },
    ...parts.map((inputTextDelta) => ({
      type: "tool-input-delta",
      toolCallId: "c1",
      inputTextDelta,
    })),
    { ...sdkCall, type: "tool-input-available", input: JSON.parse(parts.join("")) },
    { type: "tool-output-available", toolCallId: "c1", output: "ok" },
  ],
  LangChain: (parts) =>
    ["", ...parts].map((args, at) => ({
      tool_calls: [{ name, args: {} }],
      tool_call_chunks: [{ index: 0, args, ...(at === 0 && { name, id: "c1" }) }],
    })),
};

const NEEDS_DAYS = {
  name,
  inputSchema: objectOf(
    { days: { type: "integer" }, message: {}, type: {} },
    { required: ["days"] },
  ),
};
const asLines = (events, lead = "") =>
  events.map((each) => `${lead}${JSON.stringify(each)}\n`).join("");

describe.each(Object.entries(STREAMS))("a stream of %s", (_, eventsOf) => {
  test.each(["", "event: x\ndata: "])(
    "is judged once and whole, with lines that start %j",
    (lead) => {
      expect(outcomes(asLines(eventsOf(PARTS), lead), NEEDS_DAYS)).toEqual(["weather rejected"]);
      expect(outcomes(asLines(eventsOf(['{"da', 'ys":5}']), lead), NEEDS_DAYS)).toEqual([
        "weather passed",
      ]);
    },
  );

  test("gets no verdict when it is cut off", () => {
    const events = eventsOf(PARTS);
    const cut = events.findIndex((event) => JSON.stringify(event).includes('"ys'));
    expect(outcomes(asLines(events.slice(0, cut)), NEEDS_DAYS)).toEqual(["weather unchecked"]);
  });

  test("is joined across the parts that a long log is read in", () => {
    const workspace = open({ "t.json": JSON.stringify(NEEDS_DAYS) });
    const directory = directoryFor(at("log"), workspace);
    const reader = new CallReader(directory);
    const calls = eventsOf(PARTS).flatMap((event, index, all) =>
      reader.read(
        { file: at("log"), text: JSON.stringify(event), start: 0 },
        index === all.length - 1,
      ),
    );
    expect(
      judgeCalls(calls, directory)
        .filter(({ call }) => call)
        .map(outcomeOf),
    ).toEqual(["rejected"]);
  });
});

test("calls that are streamed at once are kept apart", () => {
  const part = (index, fields) => chunk({ tool_calls: [{ index, ...fields }] });
  const events = [
    ...[0, 1].map((index) =>
      part(index, { id: `c${index}`, function: { name, arguments: '{"days":' } }),
    ),
    part(1, { function: { arguments: "1}" } }),
    part(0, { function: { arguments: '"1"}' } }),
  ];
  expect(outcomes(asLines(events))).toEqual(["weather rejected", "weather passed"]);
});

test("a selection with a line that is cut off keeps its whole calls", () => {
  const directory = directoryFor(at("log"), open({ "t.json": JSON.stringify(WEATHER) }));
  const { samples, trouble } = readPasted(
    `${JSON.stringify(chatCall)}\n{"name": "weather", "argu`,
    directory,
  );
  expect([samples.map(outcomeOf), trouble]).toEqual([
    ["rejected"],
    expect.stringMatching(/^Line 2: /),
  ]);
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
