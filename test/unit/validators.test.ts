import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { validatorNamesOf } from "../../server/src/features/summaries";
import { at, envelope, judged, objectOf, open, packageWith, remarksIn } from "../support/engine";

const LIMIT = '{ "type": "object", "properties": { "n": { "type": "integer", "maximum": 9 } } }';
const CRATE = { "Cargo.toml": '[package]\nname = "desk"' };
const SDK = packageWith({ "@modelcontextprotocol/sdk": "1.32.3" });

const rustTool = (rest, schema = LIMIT) => `
impl Tool for Count {
  fn name(&self) -> &str { "count" }
  fn parameters(&self) -> Value { json!(${schema}) }
  ${rest}
}`;
const rawTool = (body, schema?) =>
  rustTool(`fn call(&self, args: Value) -> Out { ${body} }`, schema);
const typedTool = (fields, body, schema?) =>
  `#[derive(Deserialize)] struct Args { ${fields} }` +
  rustTool(`type Args = Args; fn call(&self, args: Args) -> Out { ${body} }`, schema);
const LISTED = `export const tools = [{ name: "count", description: "d", inputSchema: ${LIMIT} }];`;

describe("a tool's validators", () => {
  test.each([
    [
      "a chain",
      { "a.rs": 'fn f() { tool("t", "d").param("n", "int").build(h) }', ...CRATE },
      ["slots"],
    ],
    ["JSON outside a project", { "a.json": envelope(LIMIT) }, ["slots"]],
    ["JSON in a project with no framework", { "a.json": envelope(LIMIT), ...CRATE }, ["slots"]],
    ["JSON in a project with one", { "a.json": envelope(LIMIT), ...SDK }, ["unknown"]],
    [
      "a reply",
      { "a.json": `{ "jsonrpc": "2.0", "id": 1, "result": { "tools": [${envelope(LIMIT)}] } }` },
      ["unknown"],
    ],
    ["`type Args`", { "a.rs": typedTool("n: Option<i64>", "run(args.n)"), ...CRATE }, ["serde"]],
    ["a raw handler", { "a.rs": rawTool('run(args["n"].as_i64())'), ...CRATE }, ["none"]],
    [
      "a raw handler beside a validator crate",
      {
        "a.rs": rawTool('run(args["n"].as_i64())'),
        "Cargo.toml": '[package]\nname = "d"\n[dependencies]\njsonschema = "1"',
      },
      ["none"],
    ],
    [
      "the same, where other code uses that crate",
      {
        "a.rs": rawTool('run(args["n"].as_i64())'),
        "gate.rs": "fn gate() { jsonschema::validate(&schema, &value) }",
        "Cargo.toml": '[package]\nname = "d"\n[dependencies]\njsonschema = "1"',
      },
      ["unknown"],
    ],
    [
      "a registry that runs that crate",
      {
        "a.rs": rawTool('run(args["n"].as_i64())'),
        "gate.rs":
          "fn gate(tool: &dyn Tool, args: Value) -> Out { jsonschema::validate(&tool.parameters(), &args)?; tool.call(args) }",
        ...CRATE,
      },
      ["full"],
    ],
    ["no handler", { "a.rs": rustTool(""), ...CRATE }, ["unknown"]],
    [
      "the low-level server",
      { "a.ts": `${LISTED} server.setRequestHandler(List, () => ({ tools }));`, ...SDK },
      ["none"],
    ],
    [
      "JSON Schema that is converted for `McpServer`",
      {
        "a.ts": `${LISTED} function call(name, args) { if (name === "count") return run(args.n); } for (const t of tools) (server as McpServer).registerTool(t.name, convert(t), call);`,
        ...SDK,
      },
      ["unknown"],
    ],
    [
      "a case that names its tool again",
      {
        "a.ts": `${LISTED} server.setRequestHandler(Call, ({ params: { name, arguments: args } }) => { switch (name) { case "count": case "sum": { const v = z.object({}).parse(args); return name === "count" ? v : 0; } } });`,
        ...SDK,
      },
      ["zod"],
    ],
    [
      "a schema that is handed to Ajv",
      {
        "a.ts": `import Ajv from "ajv"; ${LISTED} const check = new Ajv().compile(tools[0].inputSchema); function call(name, args) { if (!check(args)) throw bad; if (name === "count") run(args.n); }`,
        ...packageWith({ ajv: "8" }),
      },
      ["full"],
    ],
  ])("for %s", (_, files, names) => {
    const workspace = open(files);
    const [tool] = workspace.toolsIn(at(Object.keys(files)[0]));
    expect(validatorNamesOf(tool, workspace.contextOf(tool))).toEqual(names);
  });

  test("a type still applies after the one that is set", () => {
    const files = { "a.rs": typedTool("n: Option<u8>", "run(args.n)"), ...CRATE };
    expect(judged(files, { n: "3" }, { validator: "slots" }).rejectedBy.name).toBe("slots");
    expect(judged(files, { n: -1 }, { validator: "slots" }).rejectedBy.name).toBe("serde");
  });
});

describe("a bound", () => {
  const read = 'let n = args["n"].as_i64().unwrap_or(1);';
  test("that nothing checks is reported", () => {
    expect(remarksIn({ "a.rs": rawTool(`${read} run(n)`), ...CRATE })).toEqual([
      'unchecked-value "maximum"',
    ]);
    expect(remarksIn({ "a.rs": typedTool("n: Option<i64>", "run(args.n)"), ...CRATE })).toEqual([
      'unchecked-value "maximum"',
    ]);
  });

  test.each([
    "run(n.clamp(1, 9))",
    "run(n.min(9))",
    "run(std::cmp::min(n, MOST))",
    "if n > 9 { return fail(); } run(n)",
    "if !(1..=9).contains(&n) { return fail(); } run(n)",
    "match n { 1..=9 => run(n), _ => fail() }",
    "run(capped(n))",
    "run(ready.then_some(n).map(|each| each.min(9)))",
  ])("is kept by %s", (body) => {
    const text = `const MOST: i64 = 9; fn capped(x: i64) -> i64 { x.min(9) } ${rawTool(read + body)}`;
    expect(remarksIn({ "a.rs": text, ...CRATE })).toEqual([]);
  });
});

test("arguments that go to a function in a table may be read there", () => {
  const text = rawTool(
    'let a = args["n"].as_i64().unwrap_or(1).min(9); (self.entry.run)(a, &args)',
    JSON.stringify(objectOf({ n: { type: "integer" }, m: { type: "string" } })),
  );
  expect(remarksIn({ "a.rs": text, ...CRATE })).toEqual([]);
});

test("a helper's arm may be for another tool", () => {
  const text = `fn kind(word: &str) -> u8 { match word { "a" => 1, "b" => 2, _ => panic!() } } ${rawTool('run(kind(args["n"].as_str().unwrap_or("a")))', JSON.stringify(objectOf({ n: { enum: ["a"] } })))}`;
  expect(remarksIn({ "a.rs": text, ...CRATE })).toEqual([]);
});

test("a parse's error is not the arguments", () => {
  const body =
    "match from_value::<Args>(args) { Ok(all) => run(all.n), Err(error) => report(error) }";
  const text = `#[derive(Deserialize)] struct Args { n: Option<i64> } ${rawTool(body)}`;
  expect(remarksIn({ "a.rs": text, ...CRATE })).toEqual(['unchecked-value "maximum"']);
});

describe("the handler is found", () => {
  const GAP = ['unchecked-value "maximum"'];
  const declared = `pub fn all() -> Vec<Tool> { vec![Tool { name: "count".into(), input_schema: json!(${LIMIT}) }] }`;
  const crate = (dispatch, body) => ({
    "src/list.rs": declared,
    "src/lib.rs": "mod list; mod route; mod work;",
    "src/route.rs": `use crate::work::*; pub fn call_tool(name: &str, args: &Value) -> Out { ${dispatch} }`,
    "src/work.rs": `use super::*; pub fn count(args: &Value) -> Out { run(args["n"].as_i64().unwrap_or(1)${body}) }`,
    ...CRATE,
  });
  test.each([
    'match name { "other" => other(args["m"].as_str()), "count" => count(args), _ => fail() }',
    'if name == "other" { return other(args["m"].as_str()); } if name == "count" { return count(args); } fail()',
  ])("in Rust, through %s", (dispatch) => {
    expect(remarksIn(crate(dispatch, ""))).toEqual(GAP);
    expect(remarksIn(crate(dispatch, ".min(9)"))).toEqual([]);
  });

  const server = (dispatch, value) => ({
    "list.ts": LISTED,
    "work.ts": `export function count(args) { return run(${value}); }`,
    "main.ts": `import { count } from "./work.js";
      const handlers = { ${dispatch.includes("handlers") ? "count" : ""} };
      server.setRequestHandler(Call, async (request) => { const { name, arguments: args } = request.params; ${dispatch} });`,
    ...SDK,
  });
  test.each([
    'switch (name) { case "other": return other(args.m); case "count": return count(args); }',
    'if (name === "count") return count(args); return other(args.m);',
    'switch (name) { case "other": return other(args.m); } if (SOME.includes(name)) use(args.k); switch (name) { case "count": return count(args); }',
    'switch (name) { case "count": return count(args); } return other(args.m);',
    "return handlers[name](args);",
  ])("in TypeScript, through %s", (dispatch) => {
    const everywhere = (files) => [
      ...remarksIn(files),
      ...remarksIn({ "main.ts": files["main.ts"], ...files }),
    ];
    expect(everywhere(server(dispatch, "args.n"))).toEqual(GAP);
    expect(everywhere(server(dispatch, "Math.min(args.n, 9)"))).toEqual([]);
  });
});

describe("a schema against its type", () => {
  const schema = (properties, rest?) => JSON.stringify(objectOf(properties, rest));
  const problems = (fields, text) =>
    remarksIn({ "a.rs": typedTool(fields, "run(args)", text), ...CRATE });

  test("an integer without bounds may be read into an unsigned one", () => {
    expect(problems("n: u64", schema({ n: { type: "integer" } }, { required: ["n"] }))).toEqual([]);
  });

  test("a collection's type keeps its items", () => {
    expect(
      problems(
        "#[serde(default)] tags: Vec<String>",
        schema({ tags: { type: "array", items: { type: "string" } } }),
      ),
    ).toEqual([]);
  });

  test("a custom deserialiser makes its field unknown", () => {
    expect(
      problems(
        '#[serde(default, deserialize_with = "lenient")] n: u8',
        schema({ n: { type: "string", maxLength: 2 } }),
      ),
    ).toEqual([]);
  });

  test("a flat schema may stand for a tagged enum", () => {
    const text = schema(
      { op: { enum: ["add", "drop", "list"] }, item: { type: "string" }, id: { type: "integer" } },
      { required: ["op"] },
    );
    const source = `#[derive(Deserialize)] #[serde(tag = "op", rename_all = "lowercase")] enum Args { Add { item: String }, Drop { id: u64 } }`;
    const tool = rustTool(
      "type Args = Args; fn call(&self, args: Args) -> Out { run(args) }",
      text,
    );
    expect(remarksIn({ "a.rs": source + tool, ...CRATE })).toEqual(['refused-value "list"']);
  });

  test("the model gets serde's text", () => {
    const { repair, errors } = judged(
      { "a.rs": typedTool("n: u8", "run(args)"), ...CRATE },
      { n: "3" },
    );
    expect(repair).toContain('invalid type: string "3", expected u8');
    expect(errors.map(({ path }) => path)).toEqual([["n"]]);
  });
});

describe("Copilot's validator agrees with Ajv", () => {
  const manifest = (inputSchema) => ({
    "package.json": JSON.stringify({
      contributes: {
        languageModelTools: [{ name: "t", displayName: "T", modelDescription: "d", inputSchema }],
      },
    }),
  });
  const compiled = (schema) => new Ajv({ coerceTypes: true, logger: false }).compile(schema);

  test.each([
    { format: "uri" },
    { markdownDescription: "x" },
    { minLength: 1 },
    { examples: ["a"] },
    { nullable: true },
  ])("on whether %j compiles", (keywords) => {
    const schema = objectOf({ a: { type: "string", ...keywords } });
    const isReported = remarksIn(manifest(schema)).some((each) =>
      each.startsWith("disabled-validation"),
    );
    if (isReported) expect(() => compiled(schema)).toThrow();
    else expect(() => compiled(schema)).not.toThrow();
  });

  const schema = objectOf(
    {
      s: { type: "string", maxLength: 3, pattern: "^[^x]*$" },
      n: { type: "integer", minimum: 1 },
      b: { type: "boolean" },
      e: { enum: ["a"] },
    },
    { additionalProperties: false },
  );
  test.each([
    { s: 5 },
    { s: null },
    { s: "long" },
    { s: "x" },
    { n: "3" },
    { n: "x" },
    { n: 0 },
    { b: "true" },
    { b: 2 },
    { e: "b" },
    { z: 1 },
  ])("on %j", (args) => {
    const check = compiled(schema);
    const coerced = structuredClone(args);
    const { rejectedBy, received = args, repair } = judged(manifest(schema), args);
    expect(!rejectedBy).toBe(check(coerced));
    if (rejectedBy) expect(repair).toContain(`was invalid (${check.errors[0].message})`);
    else expect(received).toEqual(coerced);
  });
});
