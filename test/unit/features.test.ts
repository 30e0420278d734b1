import { describe, expect, test } from "vitest";
import { completionsAt } from "../../server/src/features/completion";
import { definitionAt } from "../../server/src/features/definition";
import { hoverAt } from "../../server/src/features/hover";
import { STANDARD_KEYWORDS } from "../../server/src/schema/keywords";
import { at, envelope, objectOf, open, withCursor } from "../support/engine";

const hover = (...args: Parameters<typeof withCursor>) => hoverAt(...withCursor(...args))?.markdown;
const readable = (markdown) => markdown.replaceAll("\\", "");
const chain = (calls, handler = "run") =>
  `fn f() { tool("find", "Finds")${calls}.build(${handler}) }`;

describe("hover", () => {
  test.each([
    [chain('.param("n", "u|>32")'), 'published as `{"type": "integer"}`'],
    [chain('.param("n", "us|>ize")'), "not a name that the builder knows"],
    [chain('.par|>am("n", "u32")'), "Adds the required parameter `n`"],
    [chain('.par|>am("n", "u32").schema(json!({}))'), "discards this call"],
    [chain('.sch|>ema(json!({ "n": "int" }))'), "shorthand"],
    [chain('.param("n", "u32")').replace("build", "bu|>ild"), "requires `n`"],
    [chain("").replace("tool", "to|>ol"), "Starts the tool `find`"],
    [
      chain('.param("n", "u32")').replace("find", "fi|>nd"),
      "| `n` | integer | required | `required` and `type` |",
    ],
    [
      chain('.schema(json!({ "|>n": { "default": 1, "maximum": 5 } }))'),
      "optional (it has a `default`)",
    ],
    [chain('.schema(json!({ "n": { "en|>um": [1] } }))'), "**Enforced** by the slot validator"],
    [chain('.schema(json!({ "n": { "items": { "en|>um": [1] } } }))'), "This belongs to `items`"],
    [chain('.param("n", "int")', '|args| args["n"].as_|>u64()'), "`3.0` passes the validator"],
    [
      `const MAX: u8 = 1; fn s() -> Value { json!({ "n": { "max|>imum": MAX } }) } ${chain(".schema(s())")}`,
      '{"n": 2}',
    ],
    ["#[tool] fn fi|>nd() {}", "Check a running MCP server"],
  ])("%s", (text, expected) => {
    expect(readable(hover("a.rs", text))).toContain(expected);
  });

  test.each(STANDARD_KEYWORDS)("says what $name means", ({ name, meaning }) => {
    expect(hover("t.json", envelope(`{ "properties": { "a": { "|>${name}": {} } } }`))).toContain(
      meaning,
    );
  });

  test("has a row for the validator and for each target", () => {
    const text = envelope('{ "properties": { "a": { "|>maximum": 1 } } }');
    expect(readable(hover("t.json", text, {}, { targets: ["openai-strict", "ollama"] }))).toMatch(
      /\| Slot validator \| \*\*Not enforced.*\n\| OpenAI strict \| \*\*Enforced.*\n\| Ollama \| `maximum` is dropped/,
    );
    expect(hover("t.json", text, {}, { validator: "none" })).toContain("No validator runs");
  });

  test("keeps names and descriptions as text", () => {
    const description = "[x](command:evil) ![y](https://a.test) <img src=z> www.a.test";
    const text = JSON.stringify({
      name: "|>t",
      description,
      inputSchema: objectOf({ "a`|[b](c)": {} }),
    });
    const markdown = hover("t.json", text);
    expect(markdown).toContain(
      String.raw`\[x\]\(command\:evil\) \!\[y\]\(https\:\/\/a\.test\) \<img src\=z\> www\.a\.test`,
    );
    expect(markdown).toContain("| `` a`∣[b](c) `` |");
  });
});

describe("completion", () => {
  const labels = (...args: Parameters<typeof withCursor>) =>
    completionsAt(...withCursor(...args)).map(({ label }) => label);
  const TOOL = {
    "t.json": envelope(
      objectOf({ mode: { enum: ["fast", "slow"] }, query: {} }, { required: ["query"] }),
    ),
  };

  test.each([
    ["t.json", envelope('{ "properties": { "a": { "type": "integer", "|>" } } }')],
    [
      "a.rs",
      chain(
        '.schema(json!({ "type": "object", "properties": { "a": { "type": "integer", "m|>" } } }))',
      ),
    ],
    [
      "a.ts",
      'tool("t", "d").schema({ type: "object", properties: { a: { type: "integer", m|> } } }).build(h)',
    ],
  ])("in %s, keywords fit the place, with the enforced ones first", (name, text) => {
    const completions = completionsAt(...withCursor(name, text));
    expect(completions[0]).toMatchObject({
      label: "enum",
      detail: "enforced",
      text: name === "a.ts" ? "enum: " : '"enum": ',
    });
    expect(completions.find(({ label }) => label === "maximum").detail).toBe("not enforced");
    expect(completions.filter(({ label }) => label === "maxLength" || label === "type")).toEqual(
      [],
    );
  });

  test("type names and required names", () => {
    expect(labels("a.rs", chain('.param("n", "|>")'))).toContain("u32");
    expect(labels("t.json", envelope('{ "properties": { "a": { "type": "|>" } } }'))).toContain(
      "integer",
    );
    expect(
      labels("t.json", envelope('{ "properties": { "a": {}, "b": {} }, "required": ["a", "|>"] }')),
    ).toEqual(["b"]);
    expect(labels("t.json", envelope('{ "properties": { "|>": {} } }'))).toEqual([]);
  });

  test.each([
    ['{ "name": "|>" }', ["search"]],
    ['{ "name": "search", "arguments": {\n"mo|>"\n"query": "x" } }', ["query", "mode"]],
    ['{ "name": "search", "arguments": { "|>" } }', ["query", "mode"]],
    ['{ "name": "search", "arguments": { "mode": |> } }', ["fast", "slow"]],
  ])("in the sample %s", (text, expected) => {
    expect(labels("a.args.json", text, TOOL)).toEqual(expected);
  });
});

test("a handler's read leads to its parameter", () => {
  const text = chain('.param("n", "int")', '|args| args["|>n"]');
  expect(definitionAt(...withCursor("a.rs", text)).start).toBe(text.indexOf('"n"'));
});

test("an edit to the baseline changes which findings it holds", () => {
  const workspace = open({
    "tool.json":
      '{ "name": "t", "inputSchema": { "type": "object", "properties": { "n": { "type": "int" } } } }',
  });
  const held = () => workspace.findingsIn(at("tool.json")).map(({ isInBaseline }) => isInBaseline);
  expect(held()).toEqual([undefined]);
  const entry = {
    file: "tool.json",
    tool: "t",
    rule: "unknown-type",
    pointer: "/properties/n/type",
    count: 1,
  };
  workspace.open(at("slotlint-baseline.json"), JSON.stringify({ version: 1, findings: [entry] }));
  expect(held()).toEqual([true]);
});
