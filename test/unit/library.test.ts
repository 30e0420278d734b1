import { describe, expect, test } from "vitest";
import { renderSlots, tool, validate } from "../../server/src/runtime/library";
import { printFloat, printNumberLiteral } from "../../server/src/runtime/serde";
import { objectOf } from "../support/engine";

const NOTE = objectOf(
  {
    slug: { type: "string" },
    body: { type: "string" },
    count: { type: "integer" },
    mode: { type: "string", enum: ["fast", "slow"] },
  },
  { required: ["slug", "body"] },
);
const GOOD = { slug: "a", body: "b" };
const line = (schema, args) => renderSlots(validate(schema, args));

describe("validate", () => {
  test.each([
    ["valid arguments", GOOD, ""],
    ["empty strings", { slug: "", body: "" }, ""],
    ["an undeclared field of an open object", { ...GOOD, extra: 1 }, ""],
    ["null for an optional field", { ...GOOD, mode: null }, ""],
    [
      "every missing field at once",
      {},
      "missing required field `slug` (string); missing required field `body` (string)",
    ],
    [
      "null as missing, and only as that",
      { slug: "a", body: null },
      "missing required field `body` (string)",
    ],
    [
      "undefined as absent",
      { slug: "a", body: undefined },
      "missing required field `body` (string)",
    ],
    ["a wrong type", { ...GOOD, slug: 7 }, "field `slug` must be string, got number"],
    [
      "a fraction for an integer",
      { ...GOOD, count: 3.5 },
      "field `count` must be integer, got number",
    ],
    [
      "a value outside the enum",
      { ...GOOD, mode: "sideways" },
      "field `mode` must be one of: fast, slow",
    ],
    ["arguments that are no object", "text", "field `(arguments)` must be object, got string"],
  ])("%s", (_, args, expected) => {
    expect(line(NOTE, args)).toBe(expected);
  });

  test("gives the reference's JSON", () => {
    expect(
      validate({ ...NOTE, additionalProperties: false }, { slug: 1, mode: "x", extra: 1 }),
    ).toEqual([
      { field: "body", problem: { problem: "missing", expected: "string" } },
      { field: "mode", problem: { problem: "not_in_enum", allowed: ["fast", "slow"] } },
      {
        field: "slug",
        problem: { problem: "type_mismatch", expected: "string", actual: "number" },
      },
      { field: "extra", problem: { problem: "unexpected" } },
    ]);
  });

  test.each([[objectOf({})], [{}], [null]])("%j accepts anything", (schema) => {
    expect(validate(schema, { anything: 1 })).toEqual([]);
  });

  test("lets unsupported keywords through, and still enforces what is beside them", () => {
    const schema = objectOf(
      { a: { type: "string", pattern: "^z" } },
      { required: ["a"], oneOf: [{ required: ["b"] }] },
    );
    expect(line(schema, { a: "no" })).toBe("");
    expect(line(schema, {})).toBe("missing required field `a` (string)");
  });

  test("reports a union as written", () => {
    const schema = objectOf({ a: { type: ["string", "null"] } });
    expect(line(schema, { a: "x" })).toBe("");
    expect(line(schema, { a: 1 })).toBe("field `a` must be string or null, got number");
  });

  test("sorts by UTF-8, and knows nothing of prototypes", () => {
    const args = JSON.parse('{"😀": 1, "～": 1, "__proto__": 1, "10": 1, "9": 1}');
    const closed = objectOf({}, { additionalProperties: false, required: ["toString"] });
    expect(validate(closed, args).map(({ field }) => field)).toEqual([
      "toString",
      "10",
      "9",
      "__proto__",
      "～",
      "😀",
    ]);
  });
});

test.each([
  ["1.0", "1.0"],
  ["1e2", "100.0"],
  ["-0", "-0.0"],
  ["18446744073709551615", "18446744073709551615"],
  ["18446744073709551616", printFloat(2 ** 64)],
  ["1e-7", "1e-7"],
])("serde_json prints %s as %s", (literal, printed) => {
  expect(printNumberLiteral(literal)).toBe(printed);
});

describe("tool", () => {
  const base = tool("search", "Search").param("query", "str");
  const search = base.param("limit", "u32").build(({ query, limit }) => query.repeat(limit));
  const schema = objectOf(
    { query: { type: "string" }, limit: { type: "integer" } },
    { required: ["limit", "query"] },
  );

  test("publishes the schema and its OpenAI form", () => {
    expect(search.inputSchema).toEqual(schema);
    expect(search.toOpenAI()).toEqual({
      type: "function",
      function: { name: "search", description: "Search", parameters: schema },
    });
  });

  test("runs the handler on valid arguments", async () => {
    expect(await search.call({ query: "a", limit: 2 })).toEqual({ ok: true, value: "aa" });
  });

  test("gives slot errors in place of running it", async () => {
    expect(await search.call({ limit: 2 })).toEqual({
      ok: false,
      slots: [{ field: "query", problem: { problem: "missing", expected: "string" } }],
      repair: "missing required field `query` (string)",
    });
  });

  test("leaves a builder unchanged by later calls", () => {
    expect(base.build(() => 0).inputSchema.required).toEqual(["query"]);
  });

  test("has the crate's traps", () => {
    const published = (value) =>
      tool("t", "")
        .param("lost", "int")
        .schema(value)
        .build(() => 0).inputSchema;
    expect(published({ a: "usize", b: { type: "int", optional: true }, c: 3 })).toEqual(
      objectOf({ a: { type: "string" }, b: { type: "int" } }, { required: ["a"] }),
    );
    expect(published({ type: "object", title: "t" })).toEqual({ type: "object", title: "t" });
    expect(published("text")).toEqual(objectOf({}, { required: [] }));
  });
});
