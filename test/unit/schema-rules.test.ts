import { describe, expect, test } from "vitest";
import { brief, findingsIn, lintSchema, objectOf } from "../support/engine";
import { DECLARATIONS, rustChain } from "../support/languages";

const param = (schema, rest = {}) => objectOf({ a: schema }, rest);
const REQUIRED = { required: ["a"] };

describe("fail-open", () => {
  test.each([
    [
      param({ type: "string", pattern: "^a", format: "uri" }),
      ['ignored-keyword "pattern"', 'ignored-keyword "format"'],
    ],
    [
      param({ type: "object", properties: { b: { type: "string", minLength: 1 } } }),
      ['ignored-keyword "properties"'],
    ],
    [param({ type: "array", items: { type: "string" } }), ['unchecked-items "items"']],
    [param({ type: "array", items: { type: "string", enum: ["x"] } }), ['ignored-keyword "items"']],
    [param({ if: { const: 1 }, then: { const: 2 }, else: { const: 3 } }), ['ignored-keyword "if"']],
    [param({ contains: true, minContains: 2 }), ['ignored-keyword "contains"']],
    [param({}, { enum: [{}] }), ['ignored-keyword "enum"']],
    [param({ maximum: 1 }, { type: "string" }), ['skipped-schema "string"']],
    [param({}, { type: ["string"] }), ['ignored-keyword "type"']],
    [{ type: "object", additionalProperties: false }, ['ignored-keyword "additionalProperties"']],
    [
      param({}, { additionalProperties: { type: "string" } }),
      ['ignored-keyword "additionalProperties"'],
    ],
    [param(false), ["forbidden-property false"]],
    [param({ enum: ["a", "bb"], maxLength: 1 }), ['ignored-keyword "maxLength"']],
    [param({ $ref: "#/$defs/n" }, { $defs: { n: { minimum: 1 } } }), ['ignored-keyword "$ref"']],
    [param({ type: "integer", format: "uint8" }), ['ignored-keyword "format"']],
  ])("%j", (schema, expected) => {
    expect(brief(lintSchema(schema))).toEqual(expected);
  });

  test("says what will happen, in one sentence", () => {
    expect(lintSchema(objectOf({ limit: { type: "integer", maximum: 100 } }))).toMatchObject([
      {
        message:
          "`maximum` is not enforced by the slot validator: `limit` can reach the handler above 100.",
        pointer: "/properties/limit/maximum",
        severity: "warning",
        faded: true,
      },
    ]);
  });
});

describe("an invalid schema has one finding for each cause", () => {
  test.each([
    [param({ type: ["string", "text"] }), ['unknown-type "text"']],
    [{ type: "dict", properties: { a: { maximum: 1 } } }, ['unknown-type "dict"']],
    [param({ type: [] }), ["malformed-keyword []"]],
    [param({ enum: "a" }), ['malformed-keyword "a"']],
    [
      { type: "object", properties: [], required: ["a"], additionalProperties: false },
      ["malformed-keyword []"],
    ],
    [
      { type: "object", propertes: { a: {} }, required: ["a"], additionalProperties: false },
      ['misspelt-keyword "propertes"'],
    ],
    [param({ type: "array", item: { type: "string" } }), ['misspelt-keyword "item"']],
    [param({ type: "string", required: true }), ["malformed-keyword true"]],
    [param({ type: "string", minLength: -1 }), ["malformed-keyword -1"]],
    [param({ $ref: "#/$defs/gone" }), ['unresolved-ref "#/$defs/gone"']],
    [param({ type: "integer", default: 0.5 }), ["mistyped-value 0.5"]],
  ])("%j", (schema, expected) => {
    expect(brief(lintSchema(schema))).toEqual(expected);
  });
});

describe("fail-closed", () => {
  test.each([
    [{ type: ["string", "null"] }],
    [{ enum: ["x", null] }],
    [{ const: null }],
    [{ anyOf: [{ type: "string" }, { type: "null" }] }],
    [{ type: "string", nullable: true }],
  ])("a required %j allows null", (schema) => {
    expect(brief(lintSchema(param(schema, REQUIRED)))).toContain('required-nullable "a"');
    expect(brief(lintSchema(param(schema)))).not.toContain('required-nullable "a"');
  });

  test.each([
    [
      param({}, { patternProperties: { "^x-": { type: "string" } }, additionalProperties: false }),
      'rejected-pattern-properties "patternProperties"',
    ],
    [param({}, { required: ["b"], additionalProperties: false }), 'unsatisfiable-schema "b"'],
    [param({ enum: [] }, REQUIRED), 'unsatisfiable-schema "enum"'],
    [param({ type: "string", enum: [1] }, REQUIRED), 'unsatisfiable-schema "enum"'],
  ])("%j", (schema, expected) => {
    expect(brief(lintSchema(schema))).toEqual([expected]);
  });
});

describe("what is valid, though it may look wrong, has no finding", () => {
  test.each([
    [param({ type: "string", default: null })],
    [
      objectOf({
        pattern: { type: "string" },
        format: { type: "string" },
        type: { type: "string" },
      }),
    ],
    [
      param({
        default: { requried: 1, maximum: 1 },
        examples: [{ type: "nope" }],
        enum: [{ pattern: "x" }],
      }),
    ],
    [
      param(
        { "x-order": 1, title: "A", deprecated: true, $comment: "c", example: 1 },
        { $schema: "s", propertyOrdering: ["a"] },
      ),
    ],
    [
      param(
        { type: "array", items: {}, minItems: 0, uniqueItems: false },
        { additionalProperties: true },
      ),
    ],
    [param({ type: "string", minLength: 0, minimum: 3 })],
    [param({ type: "string", enum: ["ab", "cd"], maxLength: 2, pattern: "^[a-d]+$" })],
    [param({ type: ["string", "null"], enum: ["x"] }, REQUIRED)],
    [param({ type: "number", format: "double", enum: [1, 0.5] })],
    [
      param(
        {},
        {
          ...REQUIRED,
          minProperties: 1,
          type: ["object", "null"],
          $defs: { unused: { maximum: 1 } },
        },
      ),
    ],
    [{ type: "object" }],
  ])("%j", (schema) => {
    expect(brief(lintSchema(schema))).toEqual([]);
  });

  test.each(["anyOf", "oneOf", "allOf", "not", "if"])(
    "`required` under %s may name an outer property",
    (keyword) => {
      const branch = { required: ["a"] };
      const schema = param({}, { [keyword]: keyword.endsWith("Of") ? [branch] : branch });
      expect(lintSchema(schema).filter(({ category }) => category === "schema")).toEqual([]);
    },
  );

  test("a condition may refine a property that is declared outside it", () => {
    const list = { type: "array", items: {} };
    const then = {
      properties: { a: { required: ["street"] }, list: { type: "array", minItems: 1 } },
    };
    const schema = objectOf(
      { a: objectOf({ street: {} }), list },
      { if: { required: ["a"] }, then },
    );
    expect(lintSchema(schema).filter(({ category }) => category === "schema")).toEqual([]);
  });

  test("Gemini's dialect has one finding, at the root that is skipped", () => {
    const parameters = {
      type: "OBJECT",
      properties: { a: { type: "STRING", nullable: true, minLength: "1" } },
      required: ["a"],
    };
    const text = JSON.stringify({ functionDeclarations: [{ name: "find", parameters }] });
    expect(brief(findingsIn("request.json", text))).toEqual(['skipped-schema "OBJECT"']);
  });

  test.each([
    { uiWidget: "slider" },
    { note: { by: "x" } },
    { formats: ["png"] },
    { comment: "x" },
  ])("a vendor's %j is a warning at most", (schema) => {
    expect(lintSchema(param(schema))).toMatchObject([
      { rule: "unknown-keyword", severity: "warning" },
    ]);
  });

  test.each([
    '.param("description", "string")',
    '.schema(json!({ "properties": { "type": "object", "title": "Extra" } }))',
    '.param("type", "string")',
  ])("%s is a parameter", (calls) => {
    expect(brief(findingsIn("a.rs", rustChain(calls)))).toEqual([]);
  });
});

describe("configuration", () => {
  const schema = param({ type: ["integer", "null"], maximum: 1, default: "x" }, REQUIRED);
  const rules = (settings) =>
    lintSchema(schema, settings).map(({ rule, severity }) => `${rule} ${severity}`);

  test("a full validator leaves no gaps, and with none there is one finding for the tool", () => {
    expect(rules({ validator: "full" })).toEqual(["mistyped-value error"]);
    expect(rules({ validator: "none" })).toEqual([
      "unvalidated-tool warning",
      "mistyped-value error",
    ]);
  });

  test("a rule's severity wins over its category's, and `allow` drops a keyword", () => {
    expect(
      rules({
        allow: ["maximum"],
        rules: { schema: "off", "fail-closed": "hint", "required-nullable": "error" },
      }),
    ).toEqual(["required-nullable error"]);
  });
});

test("one tool has the same findings in every language and form", () => {
  const schema = objectOf(
    {
      limit: { type: "int", maximum: 100 },
      tags: { type: "array" },
      note: { type: ["string", "null"], maxLenght: 3, default: 1 },
      filter: { type: "object", properties: { on: { type: "boolean" } } },
    },
    { required: ["note", "gone"] },
  );
  const [first, ...others] = Object.entries(DECLARATIONS).map(([name, declare]) =>
    findingsIn(name, declare(JSON.stringify(schema, undefined, 2)), {
      targets: [],
      validator: "slots",
    }).map(({ rule, severity, pointer }) => [rule, severity, pointer]),
  );
  expect(first).toHaveLength(8);
  for (const findings of others) expect(findings).toEqual(first);
});
