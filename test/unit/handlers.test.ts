import { describe, expect, test } from "vitest";
import { textOf } from "../../server/src/model/span";
import { brief, findingsIn } from "../support/engine";

const impl = (
  properties,
  body,
  { required = [], items = "", args = "args: Value", validator = "auto", members = "" } = {},
) =>
  findingsIn(
    "lib.rs",
    `${items}
impl Tool for T {
    ${members}
    fn name(&self) -> &str { "t" }
    fn input_schema(&self) -> Value { json!(${JSON.stringify({ type: "object", properties, required })}) }
    async fn execute(&self, ${args}, context: &Context) -> Result<Out> { ${body} }
}`,
    { validator },
  );
const script = (schema, handler) =>
  findingsIn("a.ts", `tool("t", "d").schema(${JSON.stringify(schema)}).build(${handler});`);

const STRING = { type: "string" };

describe("in Rust", () => {
  test.each([
    [{ query: STRING }, 'go(args.get("qeury"))', ['undeclared-read "qeury"']],
    [{ a: STRING, b: STRING }, 'go(args["a"].as_str())', ['unread-param "b"']],
    [
      { n: { type: "number" } },
      'args.get("n").and_then(Value::as_u64);',
      ["lossy-accessor as_u64"],
    ],
    [
      { n: { type: "integer" } },
      'args.get("n").and_then(|v| v.as_str());',
      ["lossy-accessor as_str"],
    ],
    [
      { a: STRING },
      'args.get("a").and_then(|v| v.as_str()).expect("a");',
      ["unwrapped-optional expect"],
    ],
    [{ a: STRING }, 'args["a"].as_str().unwrap(); Ok(args)', ["unwrapped-optional unwrap"]],
    [
      { a: STRING },
      'run(args["a"].as_str().unwrap_or(""), args["b"].as_str().unwrap_or(""))',
      ['undeclared-read "b"'],
    ],
  ])("%j with %s", (properties, body, expected) => {
    expect(brief(impl(properties, body))).toEqual(expected);
  });

  test.each([
    [
      "a third name in a chain of fallbacks",
      'args.get("a").or_else(|| args.get("b")).or_else(|| args.get("c")).map(send); go(args.get("n"))',
    ],
    [
      "a fallback to an older name",
      'args.get("a").or_else(|| args.get("old")).map(send); go(args.get("n"))',
    ],
    [
      "a fallback in a branch",
      'if let Some(a) = args.get("a") { a } else { args.get("old") }; go(args.get("n"))',
    ],
    [
      "a fallback through a variable",
      'let old = args.get("old"); let a = args.get("a").or(old); go(a, args.get("n"))',
    ],
    [
      "a test for a retired name",
      'if args.get("old").is_some() { bail!() } go(args.get("a"), args.get("n"))',
    ],
    ["arguments passed on whole", 'args.get("a"); helper(&args)'],
    ["arguments in a format string", 'args.get("a"); log!("{args:?}")'],
    ["a key that it sets itself", 'args["extra"] = json!(1); args["extra"].as_i64();'],
    ["an unwrap after a check of the whole", 'require(&args, "a")?; args["a"].as_str().unwrap();'],
    ["a stub", "Ok(Out::default())"],
    ["a name bound again", 'args.get("a"); args.get("n"); let args = other(); args.get("x");'],
    [
      "a second accessor",
      'args["a"].as_str(); args["n"].as_u64().or(args["n"].as_f64().map(round));',
    ],
    [
      "a guarded unwrap",
      'if args.get("a").is_some() { args["a"].as_str().unwrap(); } go(args.get("n"))',
    ],
  ])("%s is no mistake", (_, body) => {
    expect(brief(impl({ a: STRING, n: { type: "number" } }, body))).toEqual([]);
  });

  test("a required parameter may be unwrapped", () => {
    expect(impl({ a: STRING }, 'args["a"].as_str().unwrap();', { required: ["a"] })).toEqual([]);
  });
});

describe("a bound that the handler enforces drops to a hint that points at the check", () => {
  const LIMIT = { n: { type: "integer", minimum: 1, maximum: 100 } };
  const checks = (findings) =>
    findings.map(({ severity, related }) =>
      severity === "hint" ? textOf(related[0].at) : severity,
    );

  test.each([
    ['args["n"].as_i64().unwrap_or(5).clamp(1, 100);', {}, ["clamp", "clamp"]],
    [
      'args.get("n").and_then(|v| v.as_i64()).map(|n| n.min(MAX));',
      { items: "const MAX: i64 = 100;" },
      ["warning", "min"],
    ],
    [
      'let n = args["n"].as_i64().unwrap_or(1); if n <= 0 || 100 < n { bail!() }',
      {},
      Array(2).fill("n <= 0 || 100 < n"),
    ],
    [
      'let n = args["n"].as_i64().unwrap_or(1); if !(1..=100).contains(&n) { bail!() }',
      {},
      Array(2).fill("!(1..=100).contains(&n)"),
    ],
    [
      "let p: P = from_value(args)?; p.n.unwrap_or(5).max(1);",
      { items: "#[derive(Deserialize)] struct P { n: Option<i64> }" },
      ["max", "warning"],
    ],
    [
      "args.n.min(100);",
      {
        args: "args: Self::Args",
        items: "#[derive(Deserialize)] struct Args { #[serde(default)] n: i64 }",
        members: "type Args = Args;",
      },
      ["warning", "min"],
    ],
    [
      "limit(&args);",
      { items: 'fn limit(v: &Value) -> i64 { v["n"].as_i64().unwrap_or(1).min(100) }' },
      ["warning", "min"],
    ],
    ['args["n"].as_i64().unwrap_or(5).min(50); other.min(100);', {}, ["warning", "warning"]],
  ])("%s", (body, options, expected) => {
    expect(checks(impl(LIMIT, body, { ...options, validator: "slots" }))).toEqual(expected);
  });

  test("in TypeScript too", () => {
    expect(
      checks(script(LIMIT, "({ n }) => { if (n < 1) throw x; return Math.min(n, 100); }")),
    ).toEqual(["n < 1", "Math.min(n, 100)"]);
  });
});

describe("in TypeScript", () => {
  test.each([
    ["(args) => args.qeury + args['limit']", ["undeclared-read qeury"]],
    ["({ query }) => query", ['unread-param "limit"']],
    ["async (args) => { const { query, limt: n } = args; go(query, n) }", ["undeclared-read limt"]],
    ["(args) => (args.query ?? args.q) + args.limit", []],
    ["({ query, ...rest }) => send(rest)", []],
    ["(args) => send(args.query, { args })", []],
    ["() => 1", []],
    ["(args) => { args.extra = 1; return args.extra; }", []],
  ])("%s", (handler, expected) => {
    expect(brief(script({ query: "string", limit: "int" }, handler))).toEqual(expected);
  });
});

test("a validation hook beside the handler checks for it", () => {
  const parse = "let args: Args = serde_json::from_value(input)?;";
  const findings = (check) =>
    brief(
      impl({ n: { type: "integer", maximum: 10 } }, `${parse} go(args.n)`, {
        required: ["n"],
        args: "input: Value",
        items: "#[derive(Deserialize)] struct Args { n: i64 }",
        members: `fn validate_input(&self, input: &Value) -> Result<()> { ${parse} ${check} }`,
      }),
    );
  expect(findings("if args.n > 10 { bail!() }")).toEqual([]);
  expect(findings("Ok(())")).toEqual(['unchecked-value "maximum"']);
});

test("so does a class's, in TypeScript", () => {
  const findings = (check) =>
    brief(
      findingsIn(
        "a.ts",
        `class Stars {
      name = "t"; description = "d";
      inputSchema = { type: "object", properties: { n: { type: "integer", maximum: 10 } } };
      validateParams(params) { ${check} }
      execute(params) { return go(params.n); }
    }`,
      ),
    );
  expect(findings("if (params.n > 10) throw new Error();")).toEqual([]);
  expect(findings("")).toEqual(["unchecked-value maximum"]);
});

test("an absent list that is taken for an empty one is no finding", () => {
  const jobs = { type: "array", items: STRING };
  const body = 'go(args["jobs"].as_array().cloned().unwrap_or_default())';
  expect(brief(impl({ jobs }, body, { required: ["jobs"] }))).toEqual([]);
});

test.each([
  [
    'let all: Vec<u8> = serde_json::from_str(args["x"].as_str()?)?; go(all)',
    { type: "string" },
    [],
  ],
  [
    'let _x = args["x"].as_str().unwrap_or("a"); go(args["y"].as_str())',
    { type: "string" },
    ['unread-param "x"'],
  ],
  ['debug!("{}", args["x"]); go(args["y"].as_str())', { type: "string" }, ['unread-param "x"']],
  ['go(args["x"].as_i64().unwrap_or(1).max(50))', { type: "integer", maximum: 9 }, []],
  [
    'let side = args["x"].as_i64()?.min(9); go(args["x"].as_i64())',
    { type: "integer", maximum: 9 },
    ['unchecked-value "maximum"'],
  ],
  [
    'go(rows.take(args["x"].as_u64()? as usize))',
    { type: "integer", maximum: 9 },
    ['ignored-keyword "maximum"'],
  ],
])("%s", (body, x, expected) => {
  const properties = body.includes('"y"') ? { x, y: STRING } : { x };
  expect(brief(impl(properties, body))).toEqual(expected);
});

test("a limit that is wider than the schema's is named with it", () => {
  const [finding] = impl(
    { n: { type: "integer", maximum: 12 } },
    'go(args["n"].as_i64()?.clamp(1, 80))',
  );
  expect([finding.severity, finding.message]).toEqual([
    "warning",
    expect.stringMatching(/above 12.*limit is 80/),
  ]);
});

test.each([
  `let s = "ab"; ${"s = s + s; s = `${s}${s}`;".repeat(40)} go(s)`,
  `let all = [args.n]; ${"all = [...all, ...all];".repeat(60)} go(all)`,
  'const box = {}; box.box = box; go(box, "x".repeat(1e9), "x".padEnd(5e8))',
  "const again = (n) => again(n + 1); again(args.n); while (true) {}",
])("a handler that would not end is still read: case %#", (body) => {
  const findings = script({ n: "int", q: "string" }, `(args) => { go(args.n); ${body} }`);
  expect(brief(findings)).toEqual(['unread-param "q"']);
});

test.each([
  "const { a, ...rest } = args; go({ a: `id/${a}`, ...rest })",
  "const { a, ...rest } = args; go({ ...rest, a })",
])("%s uses all its arguments", (body) => {
  expect(brief(script({ a: "string", b: "string" }, `(args) => { ${body} }`))).toEqual([]);
});

test.each([
  [
    "an arm of a macro may leave without ending the handler",
    { a: STRING, b: STRING },
    'go(args.get("a")); tokio::select! { _ = cancelled() => return Err(Stopped), all = fetch() => keep(all) } go(args.get("b"))',
  ],
  [
    "a statement may follow an item that ends in a block",
    { a: STRING, b: STRING },
    'go(args.get("a")); macro_rules! m { () => {} } async fn f() {} go(args.get("b"))',
  ],
  [
    "a macro of the project's may return",
    { a: STRING, b: STRING },
    'fn slot() -> Option<u8> { each_slot!(); None } go(args.get("a")); slot()?; go(args.get("b"))',
  ],
  [
    "a loop over a text may be its check",
    { a: { type: "string", pattern: "^[a-z]+$" } },
    'let a = args["a"].as_str()?; if !a.chars().all(|each| each.is_ascii_lowercase()) { bail!() } go(a)',
  ],
  [
    "a loop over a list is no use of what its items hold",
    { all: { type: "array", items: { type: "object", properties: { kind: { enum: ["a"] } } } } },
    'let all = args["all"].as_array()?; Vec::with_capacity(all.len()); for each in all { if each["kind"] == "a" { go() } else { bail!() } }',
  ],
])("%s", (_, properties, body) => {
  expect(brief(impl(properties, body))).toEqual([]);
});

test("a default of `1.0` is the code's `1`", () => {
  const source = `fn t() { tool("t", "d").schema(json!({ "n": { "type": "number", "default": 1.0 } }))
    .build(|args| go(args["n"].as_f64().or(preset()).unwrap_or(1.0))) }`;
  expect(brief(findingsIn("a.rs", source))).toEqual([]);
});
