import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hoverAt } from "../../server/src/features/hover";
import {
  afterFix,
  at,
  judged,
  open,
  problemsIn,
  remarksIn,
  schemasIn,
  withCursor,
} from "../support/engine";

const VECTORS = readFileSync("test/vectors/schemars.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line, index) => ({ ...JSON.parse(line), index }));
const DERIVE = "#[derive(Deserialize, JsonSchema)]";
const struct = (fields, attribute = "") =>
  `${DERIVE}\n${attribute}\nstruct Args {\n    ${fields}\n}\n`;
const rmcp = (types, body = "run(args.n)") =>
  `${types}\n#[tool]\nfn t(&self, Parameters(args): Parameters<Args>) { ${body} }`;
const cargo = (dependencies) => ({
  "Cargo.toml": `[package]\nname = "desk"\n[dependencies]\n${dependencies}`,
});

test.each(VECTORS)("vector $index is published as schemars does", ({ types, schema }) => {
  expect(schemasIn({ "lib.rs": rmcp(types) }).t, types).toEqual(schema);
});

describe("a type's schema is found", () => {
  const TYPES = struct("n: bool,");
  const tool = (schema) => `fn make(text: String) -> Tool { Tool::new("t", text, ${schema}) }`;
  test.each([
    tool("schema_for!(Args)"),
    tool("serde_json::to_value(schemars::schema_for!(Args)).unwrap()"),
    tool("schema_for_type::<Args>()"),
    `fn of<T: JsonSchema>() -> Value { let mut v = to_value(schema_for!(T)).unwrap(); if let Some(o) = v.as_object_mut() { o.remove("title"); } v } ${tool("of::<Args>()")}`,
    `fn of<T: JsonSchema>() -> Value { SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value() } ${tool("of::<Args>()")}`,
    `macro_rules! schema_of { ($t:ty) => { serde_json::to_value(schema_for!($t)).unwrap() }; } ${tool("schema_of!(Args)")}`,
    `${DERIVE} #[serde(tag = "name", content = "arguments", rename_all = "lowercase")] enum Tools { T(Args) }`,
    `${DERIVE} #[serde(tag = "name", content = "arguments")] enum Tools { #[serde(rename = "t")] Go { n: bool } }`,
    '#[tool(name = "t", input_schema = schema_for_type::<Args>())] fn go(&self, raw: Parameters<JsonObject>) {}',
    'impl Tool for T { const NAME: &str = "t"; type RequestArgs = Args; }',
    '#[rig_tool(params(n = "A flag"))] fn t(context: &mut ToolContext, n: bool) -> Result<(), E> {}',
  ])("in %s", (text) => {
    expect(schemasIn({ "lib.rs": TYPES + text }).t).toMatchObject({
      type: "object",
      properties: { n: { type: "boolean" } },
      required: ["n"],
    });
  });
});

test("the version of rmcp changes the draft, `Option` and the title", () => {
  const under = (version) =>
    schemasIn({ "lib.rs": rmcp(struct("n: Option<bool>,")), ...cargo(`rmcp = "${version}"`) }).t;
  expect(under("0.8")).toEqual({
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Args",
    type: "object",
    properties: { n: { type: "boolean", nullable: true } },
  });
  expect(under("3.1")).toEqual({
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    properties: { n: { type: ["boolean", "null"] } },
  });
});

test("a hand-written schema or a foreign type makes only its field unknown", () => {
  const types = `#[derive(Deserialize)] struct Own(u8); ${struct("a: Own, b: other::Thing, c: Uuid,")}`;
  expect(schemasIn({ "lib.rs": rmcp(types) }).t.properties).toEqual({
    a: { $unknown: "Own" },
    b: { $unknown: "other::Thing" },
    c: { type: "string", format: "uuid" },
  });
});

describe("a range", () => {
  const RANGED = (family) => struct(`#[${family}(range(min = 1, max = 100))]\n    n: u32,`);
  test.each([
    ["schemars", "run(args.n)", ["unchecked-value min = 1", "unchecked-value max = 100"]],
    [
      "schemars",
      "for page in 0..args.n { run(page); }",
      ["unchecked-value min = 1", "ignored-keyword max = 100"],
    ],
    ["schemars", "run(args.n.clamp(1, 100))", []],
    [
      "schemars",
      "args.validate()?; run(args.n)",
      ["unchecked-value min = 1", "unchecked-value max = 100"],
    ],
    ["schemars", "run(NonZeroU32::new(args.n).ok_or(E)?)", []],
    ["validate", "args.validate()?; run(args.n)", []],
    ["garde", "run(args.n.max(1))", ["unchecked-value max = 100"]],
  ])("of %s, with %s", (family, body, problems) => {
    expect(remarksIn({ "lib.rs": rmcp(RANGED(family), body) })).toEqual(problems);
  });

  test("slips through in a sample, where a wrong type gets rmcp's text", () => {
    const files = { "lib.rs": rmcp(RANGED("schemars")) };
    expect(judged(files, { n: 101 }).slipped.map(({ keyword }) => keyword)).toEqual(["maximum"]);
    expect(judged(files, { n: "3" }).repair).toBe(
      'failed to deserialize parameters: invalid type: string "3", expected u32',
    );
  });

  test("moves into the doc comment", () => {
    const once = afterFix("lib.rs", rmcp(RANGED("schemars")), "in place of `minimum`");
    expect(once).toContain("    /// At least 1.\n    #[schemars(range(max = 100))]\n    n: u32,");
    expect(afterFix("lib.rs", once, "in place of `maximum`")).toContain(
      "    /// At least 1.\n    /// At most 100.\n    n: u32,",
    );
  });

  test("has a hover in the type's own file, which follows an edit there", () => {
    const others = { "src/lib.rs": `mod args; use args::Args; ${rmcp("")}`, ...cargo("") };
    const text = RANGED("schemars").replace("struct", "pub struct");
    const [workspace, cursor] = withCursor("src/args.rs", text.replace("max", "m|>ax"), others);
    expect(hoverAt(workspace, cursor).markdown).toMatch(/Not enforced[^]*101/);
    workspace.open(at("src/args.rs"), text.replace("100", "200"));
    expect(hoverAt(workspace, cursor).markdown).toContain("201");
  });
});

test.each([
  ['#[schemars(rename = "m")] n: Option<u8>,', "", 'rename = "m"'],
  ['#[schemars(default = "one")] n: u8,', "", 'default = "one"'],
  ["#[schemars(skip)] n: u8,", "", "skip"],
  ["#[schemars(required)] n: Option<u8>,", "", "required"],
  ['#[schemars(with = "String")] n: u64,', "", 'with = "String"'],
  ["n: u8,", "#[schemars(deny_unknown_fields)]", "deny_unknown_fields"],
  ["page_size: u8,", '#[schemars(rename_all = "camelCase")]', 'rename_all = "camelCase"'],
])("%s %s has no twin", (fields, attribute, place) => {
  expect(remarksIn({ "lib.rs": rmcp(struct(fields, attribute), "run(args)") })).toEqual([
    `unpaired-attribute ${place}`,
  ]);
});

test("what schemars adds by itself is no finding", () => {
  const text = rmcp(
    struct("n: u8, a: i32, b: char, c: BTreeSet<u64>, d: Option<Uuid>, e: f32,"),
    "run(args)",
  );
  expect(
    open({ "lib.rs": text })
      .findingsIn(at("lib.rs"))
      .filter(({ severity }) => severity !== "information"),
  ).toEqual([]);
});

test("targets object at the type", () => {
  expect(
    problemsIn({ "lib.rs": rmcp(`${DERIVE} #[serde(tag = "op")] enum Args { Add { n: bool } }`) }),
  ).toEqual(["refused-shape Args"]);
  expect(
    problemsIn({ "lib.rs": rmcp(struct("n: Option<Vec<bool>>,")) }, { targets: ["gemini"] }),
  ).toContain("refused-keyword Vec<bool>");
});
