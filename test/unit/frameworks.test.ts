import { Type } from "@sinclair/typebox";
import { describe, expect, test } from "vitest";
import { at, judged, open, packageWith, plain, problemsIn, schemasIn } from "../support/engine";
import { asJson, outcomeOf, toolIn } from "../support/frameworks";

const FIELDS = `{
  city: z.string().min(2).describe("A city"),
  days: z.number().int().min(1).max(7),
  unit: z.enum(["c", "f"]),
  code: z.string().regex(/^[A-Z]+$/),
  geo: z.object({ lat: z.number() }),
  tags: z.array(z.string()).max(2),
  limit: z.number().int().default(10),
  nick: z.string().max(9).nullable(),
  OPTIONAL
}`;
const VALID = {
  city: "Oslo",
  days: 2,
  unit: "c",
  code: "NO",
  geo: { lat: 1 },
  tags: [],
  nick: null,
};
const CALLS = [
  {},
  { days: 0 },
  { unit: "k", city: "" },
  { geo: { lat: "1" } },
  { tags: ["a", 2] },
  { extra: 1 },
  { note: null },
  { limit: null },
];

describe.each([
  ["sdk", 3],
  ["sdk", 4],
  ["sdkTool", 3],
  ["sdkTool", 4],
  ["sdk2", 4],
  ["fastmcp", 3],
  ["fastmcp", 4],
  ["claude", 4],
  ["ai", 3],
  ["ai", 4],
  ["agents", 3],
  ["agents", 4],
  ["langchain", 3],
  ["langchain", 4],
  ["anthropic", 4],
])("%s with Zod %i", (name, major) => {
  test.each(["", "note: z.string().optional()"])(
    "publishes and judges as the real package does, with `%s`",
    async (optional) => {
      const shape = FIELDS.replace("OPTIONAL", optional);
      const tool = toolIn(name, major, /sdkTool|claude/.test(name) ? shape : `z.object(${shape})`);
      const real = await tool.start();
      expect(plain(tool.read().schema)).toEqual(asJson(await real.schema()));
      for (const change of CALLS) {
        const args = { ...VALID, ...change };
        expect(outcomeOf(judged(tool.files, args), args), JSON.stringify(change)).toEqual(
          asJson(await real.call(args)),
        );
      }
    },
  );
});

test.each([
  ["z.string()", []],
  ["z.string().nullish()", []],
  ["z.string().optional()", ["lost-constraints .optional()"]],
  ['z.string().default("a")', []],
  ["z.record(z.string(), z.string())", ["lost-constraints z.record"]],
])(
  "OpenAI Agents with Zod 3 loses its limits as the real package does, beside %s",
  async (field, expected) => {
    const tool = toolIn("agents", 3, `z.object({ a: z.number().min(2), b: ${field} })`);
    const { properties } = await (await tool.start()).schema();
    expect(properties.a.minimum).toBe(expected.length > 0 ? undefined : 2);
    expect(problemsIn(tool.files).filter((each) => each.startsWith("lost"))).toEqual(expected);
  },
);

// The versions at each boundary were read or run from their published packages.
test.each([
  ["fastmcp", "z.record(z.string(), z.string())", "4.3.0", "4.3.2", "closed-record"],
  ["fastmcp", "z.record(z.string(), z.string())", "^4.0.0", "~4.4.0", "closed-record"],
  ["fastmcp", "z.record(z.string(), z.string())", "4.36.7", "4.20.16", "closed-record"],
  ["ai", "z.record(z.string(), z.string())", "6.0.270", "6.0.250", "closed-record"],
])("%s takes %s well in %s, and not in %s", (name, field, older, newer, rule) => {
  const { files } = toolIn(name, 4, `z.object({ a: z.number().min(2), b: ${field} })`);
  const rulesIn = (version) =>
    problemsIn({
      ...files,
      ...packageWith({ [name === "agents" ? "@openai/agents" : name]: version, zod: "4.1.0" }),
    }).map((each) => each.split(" ")[0]);
  expect([rulesIn(older), rulesIn(newer)]).toEqual([[], [rule]]);
});

test.each([
  ["4.7.2", false],
  ["4.17.1", true],
])("in fastmcp %s, the advice names the JSON Schema adapter: %s", (version, isNamed) => {
  const { files } = toolIn("fastmcp", 4, '{ type: "object", properties: {} }');
  const [finding] = open({ ...files, ...packageWith({ fastmcp: version }) }).findingsIn(
    at("tool.ts"),
  );
  expect(finding.rule).toBe("wrong-schema-kind");
  expect(finding.message.includes("jsonSchemaAdapter")).toBe(isNamed);
});

const schemaOf = async (tool) => (await tool.start()).schema();
const hasNoParameters = async (tool) => expect((await schemaOf(tool)).properties).toEqual({});
const fails = (tool) => expect(schemaOf(tool)).rejects.toThrow();
const calling = (args, outcome) => async (tool) =>
  expect(await (await tool.start()).call(args)).toMatchObject(outcome);
const publishing = (a) => async (tool) => expect((await schemaOf(tool)).properties.a).toEqual(a);
const A = "z.object({ a: z.string() })";
const JSON_SCHEMA = '{ type: "object", properties: { a: { type: "string" } } }';

test.each([
  ["sdk", 3, `${A}.refine(() => true)`, "hidden-parameters .refine(() => true)", hasNoParameters],
  ["sdk", 4, `${A}.transform((x) => x)`, "hidden-parameters .transform((x) => x)", hasNoParameters],
  ["sdk", 4, `z.union([${A}, z.object({})])`, "hidden-parameters z.union", hasNoParameters],
  ["claude", 4, `z.union([${A}, z.object({})])`, "hidden-parameters z.union", hasNoParameters],
  ["aiOldKey", 4, A, "hidden-parameters parameters", hasNoParameters],
  ["sdk", 4, "{ a: z.date() }", "non-json-type z.date", fails],
  ["sdk2", 4, "z.object({ a: z.coerce.date() })", "non-json-type z.coerce.date", fails],
  [
    "fastmcp",
    4,
    "z.object({ a: z.bigint() })",
    "non-json-type z.bigint",
    async (tool) => expect(await schemaOf(tool)).toEqual({ type: "object" }),
  ],
  ["ai", 4, "z.object({ a: z.set(z.string()) })", "non-json-type z.set", fails],
  ["langchain", 4, "z.object({ a: z.custom() })", "non-json-type z.custom", fails],
  [
    "sdk",
    3,
    "{ a: z.date() }",
    "non-json-type z.date",
    calling({ a: "2020-01-01T00:00:00Z" }, { repair: expect.any(String) }),
  ],
  ["anthropic", 4, "z.object({ a: z.date() })", "non-json-type z.date", fails],
  [
    "anthropic",
    4,
    "z.object({ a: z.string().transform(Number) })",
    "non-json-type .transform(Number)",
    fails,
  ],
  ["anthropicJson", 3, A, "wrong-schema-kind z.object", fails],
  ["anthropicJson", 4, A, "wrong-schema-kind z.object", calling({ a: 1 }, { received: { a: 1 } })],
  ["anthropic", 3, A, "wrong-schema-kind z.object", fails],
  ["anthropic", 4, "{ a: z.string() }", "wrong-schema-kind {", fails],
  ["anthropic", 4, JSON_SCHEMA, "wrong-schema-kind {", fails],
  ["anthropic", 4, `z.union([${A}, z.object({})])`, "wrong-schema-kind z.union", fails],
  ["sdkTool", 4, A, "wrong-schema-kind z.object", fails],
  ["sdk", 4, JSON_SCHEMA, "wrong-schema-kind {", fails],
  ["sdk2", 4, JSON_SCHEMA, "wrong-schema-kind {", fails],
  ["sdk2", 3, A, "wrong-schema-kind z.object", fails],
  ["fastmcp", 4, "{ a: z.string() }", "wrong-schema-kind {", fails],
  ["fastmcp", 4, JSON_SCHEMA, "wrong-schema-kind {", fails],
  ["ai", 4, "{ a: z.string() }", "wrong-schema-kind {", fails],
  ["ai", 4, JSON_SCHEMA, "wrong-schema-kind {", fails],
  [
    "agents",
    4,
    "{ a: z.string() }",
    "wrong-schema-kind {",
    async (tool) => expect((await schemaOf(tool)).properties).toBeUndefined(),
  ],
  ["agents", 4, `z.union([${A}, z.object({})])`, "wrong-schema-kind z.union", fails],
  [
    "langchain",
    4,
    "{ a: z.string() }",
    "wrong-schema-kind {",
    calling({ a: 1 }, { received: { a: 1 } }),
  ],
  [
    "agents",
    4,
    "z.object({ a: z.number().min(1), b: z.string().optional() })",
    "lost-constraints .optional()",
    publishing({ type: "number" }),
  ],
  [
    "sdk",
    4,
    "{ a: z.coerce.boolean() }",
    "coerced-boolean z.coerce.boolean",
    calling({ a: "false" }, { received: { a: true } }),
  ],
  [
    "sdk",
    3,
    "{ a: z.string().regex(/^abc$/i) }",
    "lost-regex-flag .regex(/^abc$/i)",
    publishing({ type: "string", pattern: "^abc$" }),
  ],
  [
    "sdk",
    4,
    "{ a: z.number().min(5).default(1) }",
    "invalid-default .default(1)",
    calling({}, { received: { a: 1 } }),
  ],
  [
    "sdk",
    3,
    "{ a: z.number().min(5).default(1) }",
    "invalid-default .default(1)",
    calling({}, { repair: expect.any(String) }),
  ],
])("in %s with Zod %i, %s is a trap", async (name, major, schema, finding, showsItself) => {
  const tool = toolIn(name, major, schema);
  expect(problemsIn(tool.files, { rules: { "lost-regex-flag": "warning" } })).toEqual([finding]);
  await showsItself(tool);
});

test.each([
  ["sdk", 4, `${A}.refine(() => true)`],
  ["sdk2", 4, `z.union([${A}, z.object({ b: z.number() })])`],
  ["fastmcp", 3, `${A}.refine(() => true)`],
  ["anthropic", 4, `${A}.and(z.object({ b: z.number() }))`],
  ["agents", 4, "z.object({ a: z.number().min(1), b: z.string().nullish() })"],
  ["sdk", 4, "{ a: z.string().regex(/^[a-zA-Z]\\d+$/i).refine(() => true) }"],
  ["sdk", 3, "{ a: z.coerce.date(), b: z.number().min(5).default(1).optional() }"],
  ["ai", 4, "z.object({ a: z.record(z.string(), z.number()) })"],
])("in %s with Zod %i, %s is none", async (name, major, schema) => {
  const tool = toolIn(name, major, schema);
  expect(problemsIn(tool.files)).toEqual([]);
  expect(plain(tool.read().schema)).toEqual(asJson(await schemaOf(tool)));
});

test("the Anthropic SDK's `betaTool` runs no validator", async () => {
  const tool = toolIn("anthropicJson", 4, JSON_SCHEMA);
  expect(judged(tool.files, { a: 1 }).slipped).toMatchObject([{ keyword: "type" }]);
  await calling({ a: 1 }, { received: { a: 1 } })(tool);
});

test.each([
  ["ai", []],
  ["langchain", ["refused-keyword .positive()"]],
  ["sdk", ["refused-keyword z.object", "refused-keyword .positive()"]],
])("Gemini is held to what %s's own client sends it", (name, expected) => {
  const { files } = toolIn(name, 4, "z.object({ a: z.number().positive() })");
  expect(problemsIn(files, { targets: ["gemini"] })).toEqual(expected);
});

test("TypeBox's constructors give what the real ones do", () => {
  const schema = `Type.Object({
    a: Type.String({ minLength: 1 }), b: Type.Optional(Type.Integer()), c: Type.Array(Type.Boolean(), { maxItems: 2 }),
    d: Type.Union([Type.Literal("x"), Type.Null()]), e: Type.Record(Type.String(), Type.Number()), f: Type.Any(),
  }, { additionalProperties: false })`;
  const source = `import { Type } from "@sinclair/typebox"; export const t = { name: "t", description: "d", parameters: ${schema} };`;
  expect(schemasIn({ "a.ts": source }).t).toEqual(
    asJson(new Function("Type", `return ${schema}`)(Type)),
  );
});
