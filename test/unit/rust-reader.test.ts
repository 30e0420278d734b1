import { describe, expect, test } from "vitest";
import { nameOf } from "../../server/src/model/tool";
import { at, brief, findingsIn, objectOf, open, schemasIn } from "../support/engine";

const Q = objectOf({ q: { type: "string" } });
const JSON_Q = JSON.stringify(Q);
const rust = (text) => schemasIn({ "lib.rs": text });
const struct = (schema) => `ToolDef { name: "t".into(), input_schema: ${schema} }`;
const read = (schema, items = "", statements = "") =>
  rust(`${items}\nfn f() -> ToolDef { ${statements} ${struct(schema)} }`).t;

describe("forms", () => {
  test.each([
    `impl Tool for T { fn name(&self) -> &str { "t" } fn parameters_schema(&self) -> Value { json!(${JSON_Q}) } }`,
    `impl<M: Model> Tool for T<M> where M: Send { const NAME: &'static str = "t"; fn parameters(&self) -> Value { json!(${JSON_Q}) } }`,
    `impl Builtin for T { fn name() -> &'static str { "t" } fn input_schema() -> Cow<'static, str> { r#"${JSON_Q}"#.into() } }`,
    `impl Tool for T { const NAME: &str = "t"; async fn definition(&self) -> Def { Def { name: Self::NAME.to_string(), parameters: json!(${JSON_Q}) } } }`,
    `fn f() { vec![${struct(`json!(${JSON_Q})`)}]; }`,
    `fn f() { let name = "t"; let parameters = json!(${JSON_Q}); send(Function { name, parameters }); }`,
    `fn f() { json!({ "tools": [{ "name": "t", "inputSchema": ${JSON_Q} }] }); }`,
    `fn f() { Tool::new("t", "d", Arc::new(object!(${JSON_Q}))); }`,
    `fn f() { DynamicTool::new("t", "d", json!(${JSON_Q}), |context, args| run(args)); }`,
    `fn def(name: &str, schema: Value) -> Def { Def { name: name.into(), input_schema: schema } } fn f() { def("t", json!(${JSON_Q})); }`,
    `fn f() { register! { tool("t", "d").schema(json![${JSON_Q}]).build(h) } }`,
  ])("%s", (text) => {
    expect(rust(text)).toEqual({ t: Q });
  });

  test("only the builder converts shorthand", () => {
    expect(rust('fn f() { Tool::new("t", "d", json!({ "q": "str" })); }').t).toEqual({ q: "str" });
    expect(rust('fn f() { Tool::new("t", "d", json!({ "q": "str" }), h); }').t).toEqual({
      ...Q,
      required: ["q"],
    });
  });

  test("a chain goes on through assignments, and a branch leaves it partly unknown", () => {
    const chain = (middle) =>
      rust(`fn f() { let mut b = tool("t", "d").param("q", "str"); ${middle} b.build(h) }`).t;
    expect(chain('b = b.param("r", "int");').required).toEqual(["q", "r"]);
    expect(chain('if more { b = b.param("r", "int"); }').properties).toHaveProperty("$unknown");
  });

  test.each([
    '#[tool(description = "d")] async fn t(&self, Parameters(p): Parameters<P>) {}',
    `fn f() { ${struct("serde_json::to_value(schemars::schema_for!(Args)).unwrap()")}; }`,
  ])("a derived schema is listed as not readable: %s", (text) => {
    expect(open({ "lib.rs": text }).toolsIn(at("lib.rs"))).toMatchObject([
      { name: { value: "t" }, schema: { why: "derived" } },
    ]);
  });
});

describe("look-alikes are not tools", () => {
  test.each([
    [
      "an instance",
      'fn f() { ShellTool::new(policy, "sh", 30); SearchTool::new("a", "b", config.clone()); }',
    ],
    ["a method", 'fn f() { agent.tool("a", "b").build(x); agent.tool(Adder).build(); }'],
    ["an unrelated function", 'fn f() { tool("call_1", "done"); Message::tool("a", "b"); }'],
    [
      "the file's own `tool`",
      'fn tool(a: &str, b: &str) -> Cmd { Cmd } fn f() { tool("cc", "-O").param("a", "b").build(x); }',
    ],
    [
      "another builder",
      'fn f() { Query::new("a", "b").param("x", "usize").schema(json!({})).build(); tool("a", "b").param("x", 1, true).build(); }',
    ],
    ["other JSON", 'fn f() { json!({ "type": "message", "name": "a", "parameters": [1] }); }'],
    [
      "a call",
      'fn f() { json!({ "name": "a", "arguments": { "type": "x" } }); Call { name: "a".into(), parameters: json!({ "city": "Oslo" }) }; }',
    ],
    [
      "a response schema",
      `fn f() { json!({ "type": "json_schema", "json_schema": { "name": "a", "schema": ${JSON_Q} } }); }`,
    ],
    [
      "an adapter",
      "impl Tool for A { fn name(&self) -> &str { &self.name } fn input_schema(&self) -> Value { self.schema.clone() } } fn f(t: T) { Def { name: t.name(), input_schema: t.schema() }; }",
    ],
    [
      "an adapter with a skeleton",
      'fn f(t: T) { Def { name: t.name, input_schema: json!({ "type": "object", "properties": t.properties }) }; }',
    ],
    [
      "a definition or a pattern",
      "struct Def { name: String, input_schema: Value } enum E { A { name: String, input_schema: Value } } fn f(d: Def) { let Def { name, input_schema } = d; }",
    ],
    [
      "comments and strings",
      '// tool("a", "b").param("x", "y").build(h)\n/* /* */ tool("a", "b").build(h) */ const S: &str = r#"tool("a", "b").build(h)"#;',
    ],
  ])("%s", (_, text) => {
    expect(rust(text)).toEqual({});
  });
});

describe("resolution", () => {
  test.each([
    ["SCHEMA.clone()", `static SCHEMA: LazyLock<Value> = LazyLock::new(|| json!(${JSON_Q}));`],
    [`CELL.get_or_init(|| json!(${JSON_Q})).clone()`, ""],
    [
      'one("q")',
      'fn one(key: &str) -> Value { json!({ "type": "object", "properties": { key: { "type": "string" } } }) }',
    ],
    ["T::schema()", `impl T { fn schema() -> Value { let s = json!(${JSON_Q}); s } }`],
    [
      "inner::schema()",
      `mod inner { pub fn schema() -> Value { json!(${JSON_Q}) } } mod other { fn schema() {} }`,
    ],
    [
      `Some(Arc::new(map(json!(${JSON_Q})))).into()`,
      "fn map(v: Value) -> Map { match v { Value::Object(m) => m, _ => panic!() } }",
    ],
    [`serde_json::from_str::<Value>(${JSON.stringify(JSON_Q)})?`, ""],
    [
      'Schema { kind: "object".into(), properties: HashMap::from([("q".to_string(), json!({ "type": "string" }))]), required: None }',
      "",
    ],
    [
      'S { what: "object", required: vec![], ..Default::default() }',
      'struct S { #[serde(rename = "type")] what: &str, #[serde(skip_serializing_if = "Vec::is_empty")] required: Vec<String> } impl Default for S { fn default() -> Self { Self { properties: json!({ "q": { "type": "string" } }) } } }',
    ],
    [
      'JsonSchema::Object { properties: BTreeMap::from([("q".into(), JsonSchema::String { description: None })]) }',
      "",
    ],
  ])("%s", (schema, items) => {
    expect(read(schema, items)).toEqual(Q);
  });

  test("computes limits and texts", () => {
    const schema =
      'json!({ "type": "object", "maximum": 2 + KB * 4, "minimum": -MIN, "title": format!("{KB} {}", concat!("a", 1)), "enum": vec!["a"] })';
    expect(read(schema, "const KB: usize = 1_024; const MIN: i64 = 3;")).toEqual({
      type: "object",
      maximum: 4098,
      minimum: -3,
      title: "1024 a1",
      enum: ["a"],
    });
  });

  test.each([
    ["a cycle", "a()", "fn a() -> Value { b() } fn b() -> Value { a() }", ""],
    ["a choice", "if x { json!({}) } else { json!({}) }", "", ""],
    ["an early return", "a()", "fn a() -> Value { if x { return json!({}); } json!({}) }", ""],
    ["two definitions", "A", "#[cfg(unix)] const A: u8 = 1; #[cfg(windows)] const A: u8 = 2;", ""],
    ["a shadowed binding", "s", "", `let s = json!(${JSON_Q}); let (s, _) = other();`],
    ["a loan to a function", "s", "", `let mut s = json!(${JSON_Q}); extend(&mut s);`],
  ])("%s is unknown", (_, schema, items, statements) => {
    expect(read(schema, items, statements)).toEqual({ $unknown: schema });
  });

  test.each([
    's["properties"]["late"] = json!({ "type": "string" });',
    'if let Some(p) = s["properties"].as_object_mut() { p.insert("late".into(), x); }',
    's["properties"].as_object_mut().unwrap().extend(more);',
  ])("a mutated schema gets no finding that the mutation could overturn: %s", (mutation) => {
    const schema =
      '{ "type": "object", "properties": { "n": { "maximum": 1 } }, "required": ["late"] }';
    const text = `fn f() -> D { let mut s = json!(${schema}); ${mutation} ${struct("s")} }`;
    expect(brief(findingsIn("lib.rs", text))).toEqual(['ignored-keyword "maximum"']);
  });

  test("a finding inside JSON text lands on that text, escapes and all", () => {
    const text = `fn f() { ${struct(String.raw`from_str("{\"type\": \"object\", \"title\": \"\u{1F600}\", \"requried\": []}").unwrap()`)}; }`;
    expect(brief(findingsIn("lib.rs", text))).toEqual([String.raw`misspelt-keyword \"requried\"`]);
  });
});

describe("half-typed code", () => {
  const tool = (name, calls = '.param("n", "usize")') =>
    `        tool("${name}", "d")\n            ${calls}\n            .build(h),\n`;
  const file = (calls) =>
    `fn all() -> Vec<Tool> {\n    vec![\n${tool("a")}${tool("b", calls)}${tool("c")}    ]\n}\n`;

  test.each([
    '.param("n", "str',
    '.param("n, "str")',
    '.param("n", ',
    '.schema(json!({ "type": "object", "properties": { "q": { "type": "string" }, "required": ["q"] }))',
    '.schema(json!({ "q": { "type": "string" } } }))',
    '.schema(json!({ "q": { "type": "string", "ma" } }))',
    '.schema(json!({ "q": { "type": "string" "maximum": 1 } }))',
    '.schema(from_str(r#"{ "q": ',
    "/* .param(",
  ])("%s costs the other tools nothing, and invents nothing", (calls) => {
    const findings = findingsIn("lib.rs", file(calls));
    const summary = findings.map(({ rule, tool }) => (tool ? `${rule} ${nameOf(tool)}` : rule));
    expect(summary.sort()).toEqual([
      "syntax-error",
      "unknown-param-type a",
      "unknown-param-type c",
    ]);
  });
});

test.each([
  ["McpTool", ["ping"]],
  ["Table", []],
])("`schema()` of the trait %s declares %j", (trait, names) => {
  const source = `impl ${trait} for Ping {
    fn name(&self) -> String { "ping".to_string() }
    fn schema(&self) -> Result<Value> { Ok(json!({ "type": "object", "properties": {} })) }
  }`;
  expect(Object.keys(schemasIn({ "a.rs": source }))).toEqual(names);
});

test("a registry's `register` declares a tool, if it is given a schema", () => {
  const source = `fn all(registry: &mut Registry) {
    registry.register("stars", "Draw stars", json!({ "type": "object", "properties": {} }), draw);
    metrics.register("requests", "How many came", counter);
  }`;
  expect(Object.keys(schemasIn({ "a.rs": source }))).toEqual(["stars"]);
});

test("a trait's `spec()` gives the schema, and its `Input` the type", () => {
  const source = `#[derive(Deserialize)] struct Input { n: u8 }
    impl Tool for Stars {
      type Input = Input;
      fn spec(&self) -> Spec { Spec { name: "stars".into(), parameters_schema: json!({ "type": "object", "properties": {} }) } }
      fn execute(&self, input: Self::Input) {}
    }`;
  expect(findingsIn("a.rs", source).map(({ rule }) => rule)).toEqual(["demanded-field"]);
});
