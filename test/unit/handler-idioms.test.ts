import { describe, expect, test } from "vitest";
import { objectOf, packageWith, remarksIn } from "../support/engine";

// Each case has the schema of `x`, a handler that is at fault, its rule, and handlers that are not.
const json = JSON.stringify;
const lines = (text) => text.trim().split(/\n\s*/);
const schemaWith = (x, isRequired) => json(objectOf({ x }, isRequired && { required: ["x"] }));
const rulesOf = (files) => remarksIn(files).map((each) => each.split(" ")[0]);

const typeScript = (schema, body) =>
  rulesOf({
    "a.ts": `export const t = { name: "t", description: "d", inputSchema: ${schema}, handler(args) { ${body} } };`,
    ...packageWith({}),
  });

const rust = (schema, body) =>
  rulesOf({
    "a.rs": `impl Tool for T {
      fn name(&self) -> &str { "t" }
      fn input_schema(&self) -> Value { json!(${schema}) }
      fn execute(&self, args: Value) -> Out { ${body} }
    }`,
  });

const ENUM = { type: "string", enum: ["new", "old"] };
const withDefaultArm = (arm) =>
  `switch (args.x) { case "new": return go(1); case "old": return go(2); default: ${arm} }`;

describe.each([
  [
    typeScript,
    { type: "integer", maximum: 60 },
    "go(args.x)",
    "unchecked-value",
    `
    go(Math.min(args.x * 1000, 60000))
    if (args.x > settings.pageSize) throw new Error("no"); go(args.x)
    const all = { x: 10, ...args }; if (all.x > 60) throw new Error("no"); go(all.x)
    const all = Object.assign({ x: 10 }, { x: args.x }); if (all.x > 60) throw new Error("no"); go(all.x)
    for (const [name, n] of Object.entries({ x: args.x })) if (n > 60) throw new Error(name); go(args.x)
    function within(...all) { return all.every((n) => n <= 60) } go(within(args.x))
    function run(n) { go(Math.min(n, 60)) } run.call(this, args.x)`,
  ],
  [
    typeScript,
    { type: "number", minimum: -90 },
    "go(args.x)",
    "unchecked-value",
    `
    if (Math.abs(args.x) > 90) return; go(args.x)
    const shifted = args.x + 90; if (shifted < 0) return; go(shifted)`,
  ],
  [
    typeScript,
    { type: "number", minimum: 1 },
    "if (args.x <= 0) return; go(args.x)",
    "unchecked-value",
    `
    if (!Number.isInteger(args.x) || args.x <= 0) return; go(args.x)`,
  ],
  [
    typeScript,
    { type: "string", minLength: 1 },
    "go(args.x)",
    "unchecked-value",
    `
    if (args.x) go(args.x)
    return args.x?.length && go(args.x)`,
  ],
  [
    typeScript,
    { type: "array", items: { type: "string" }, maxItems: 3 },
    "go(args.x)",
    "unchecked-value",
    `
    const distinct = [...new Set(args.x)]; if (distinct.length > 3) return; go(distinct)
    if (new Set(args.x).size > 3) return; go(args.x)`,
  ],
  [
    typeScript,
    { type: "string", pattern: "^a+$" },
    "go(args.x)",
    "unchecked-value",
    `
    const [found] = /^a+$/.exec(args.x); go(found)
    if (!PATTERN.test(args.x)) return; go(args.x)
    if (!library.fits(args.x)) throw new Error("no"); go(args.x)`,
  ],
  [
    typeScript,
    { enum: [1, 2, 3] },
    "go(args.x)",
    "unchecked-value",
    `
    if (args.x < 1 || args.x > 3) return; go(args.x)`,
  ],
  [
    typeScript,
    { ...ENUM, required: true },
    withDefaultArm("return go(1)"),
    "enum-fallthrough",
    [
      "return assertNever(args.x)",
      "return { text: `Ordre non reconnu` }",
      "return { text: `不支持的排序` }",
      "return Promise.reject(why)",
      "return -1",
    ]
      .map(withDefaultArm)
      .join("\n"),
  ],
  [
    typeScript,
    ENUM,
    'switch (args.x) { case "new": case "old": return go(1); case "any": return go(2) }',
    "unlisted-arm",
    `
    switch (args.x ?? "any") { case "new": case "old": return go(1); case "any": return go(2) }`,
  ],
  [
    typeScript,
    { type: "string", required: true },
    'go(args.x ?? "all")',
    "defaulted-required",
    `
    go(args.x ?? fail("x"))
    if (!("x" in args)) return; go(args.x ?? "")
    const x = args.x ?? "all"; if (x === "all") throw new Error("x"); go(x)`,
  ],
  [
    typeScript,
    { type: "string" },
    "go(args.x, args.old)",
    "undeclared-read",
    `
    let x = args.x; if (!x) x = args.old; go(x)
    const { old, x = old } = args; go(x)
    if ("old" in args) throw new Error("It is called x."); go(args.x)
    const all = { ...DEFAULTS, ...args }; go(all.x, all.old)`,
  ],
  [
    typeScript,
    { type: "string", default: "GET" },
    'go(args.x ?? "put")',
    "differing-default",
    `
    go((args.x ?? "get").toUpperCase())`,
  ],
  [
    rust,
    { type: "integer", default: -1 },
    'go(args["x"].as_i64().unwrap_or(1))',
    "differing-default",
    `
    go(args["x"].as_i64().unwrap_or(-1))
    go(args.get("x").map(|x| x.as_i64().unwrap_or(0)).unwrap_or(-1))`,
  ],
  [
    rust,
    { type: "integer", minimum: -90 },
    'let x = args["x"].as_i64()?; go(x)',
    "unchecked-value",
    `
    let x = args["x"].as_i64()?; if x < -90 { return } go(x)
    let x = args["x"].as_i64()?; if x.abs() > 90 { return } go(x)
    let x @ -90..=90 = args["x"].as_i64()? else { return }; go(x)`,
  ],
  [
    rust,
    { type: "number" },
    'go(args["x"].as_i64())',
    "lossy-accessor",
    `
    let x = &args["x"]; if let Some(n) = x.as_i64() { go(n) } else { go(x.as_f64()) }`,
  ],
  [
    rust,
    { type: "string" },
    'go(args.get("x"), args.get("old"))',
    "undeclared-read",
    `
    go(match args.get("x") { Some(x) => Some(x), None => args.get("old") })
    fn need(v: &Value, key: &str) -> R { v.get(key).ok_or(E) } go(need(&args, "x").or_else(|_| need(&args, "old")))`,
  ],
  [
    rust,
    { type: "array", items: objectOf({ goal: { type: "string" } }, { required: ["goal"] }) },
    'for each in args["x"].as_array()?.iter() { go(each["goal"].as_str().unwrap_or("any")) }',
    "defaulted-required",
    `
    let all = args["x"].as_array()?.iter().map(|each| (each["goal"].as_str().unwrap_or(""), 0)).collect(); for (_, (goal, _)) in all.iter().enumerate() { if goal.is_empty() { return } }`,
  ],
])("case %#", (check, { required, ...x }, faulty, rule, sound) => {
  const schema = schemaWith(x, required);

  test(`${faulty} gets ${rule}`, () => {
    expect(check(schema, faulty)).toEqual([rule]);
  });

  test.each(lines(sound))("%s gets nothing", (body) => {
    expect(check(schema, body)).toEqual([]);
  });
});

test.each([
  ["x", "Ignored for drafts.", ["unread-param"]],
  ["x", "Currently ignored.", []],
  ["explanation", "Why the call is made.", []],
  ["_notes", "", []],
])("an unread `%s` that is described as %j gets %j", (name, description, expected) => {
  const schema = json(objectOf({ a: { type: "string" }, [name]: { type: "string", description } }));
  expect(typeScript(schema, "go(args.a)")).toEqual(expected);
});

test("an argument that the handler looks for before it parses is not demanded", () => {
  const withFirst = (first) =>
    typeScript(
      schemaWith({ type: "string" }),
      `${first}; go(z.object({ x: z.string() }).parse(args))`,
    );
  expect(withFirst("")).toEqual(["demanded-field"]);
  expect(withFirst("if (!args.x) return choices()")).toEqual([]);
});

test("a switch in a helper may have more arms than the tool", () => {
  const arms = 'switch (how) { case "new": case "old": return go(1); case "any": return go(2) }';
  expect(typeScript(schemaWith(ENUM), `const how = args.x; ${arms}`)).toEqual(["unlisted-arm"]);
  expect(
    typeScript(schemaWith(ENUM), `drive(args.x) } }; function drive(how) { { ${arms}`),
  ).toEqual([]);
});

const TWO = json(objectOf({ a: { type: "string" }, b: { type: "string" } }));

test("a parameter that another method of the trait reads is not called unread", () => {
  expect(rust(TWO, 'go(args["a"].as_str())')).toEqual(["unread-param"]);
  expect(
    rust(TWO, 'go(args["a"].as_str()) } fn title(&self, args: &Value) { show(args["b"].as_str())'),
  ).toEqual([]);
});

test("a read counts in a field that has an attribute", () => {
  const body =
    'let v = args; go(Filter { a: v["a"].as_str(), #[allow(unused)] b: v["b"].as_str() })';
  expect(rust(TWO, body)).toEqual([]);
});

test("a struct's closure may be a stand-in for code that picks out the tool's calls", () => {
  const beside = (other) =>
    rulesOf({
      "a.rs": `fn def() -> Def { Def { name: "t".into(), description: "d".into(), parameters: json!(${TWO}), handler: |args: Value| go(args["a"].as_str()) } }
        ${other}`,
    });
  expect(beside("")).toEqual(["unread-param"]);
  expect(beside('fn run(call: Call) { if call.name == "t" { real(call.arguments) } }')).toEqual([]);
});

test("a list of tools in dead code is not held against the live handler", () => {
  const markedWith = (attribute) =>
    rulesOf({
      "a.rs": `${attribute} fn old() -> Vec<Def> { vec![Def { name: "t".into(), description: "d".into(), parameters: json!(${TWO}) }] }
        fn execute(name: &str, args: Value) { match name { "t" => go(args["a"].as_str()), _ => fail() } }`,
    });
  expect(markedWith("#[allow(clippy::all)]")).toEqual(["unread-param"]);
  expect(markedWith("#[allow(dead_code)]")).toEqual([]);
});
