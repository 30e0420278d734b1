import { chmodSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { slotlint, slotlintJson } from "../support/command";
import { envelope, folderWith, objectOf } from "../support/engine";

const CHAIN = 'fn f() { tool("find", "d").param("limit", "usize").build(h) }\n';
const LIMITED = envelope(objectOf({ limit: { type: "integer", maximum: 100 } }));
const places = (root, ...args) =>
  slotlintJson(root, ["check", ...args]).findings.map(({ file, rule }) => `${file} ${rule}`);

describe("output", () => {
  test("text has an excerpt, and ends with the counts and the validator", () => {
    expect(slotlint(folderWith({ "a.rs": CHAIN }), ["check"])).toMatchObject({
      status: 1,
      stdout: `a.rs:1:43: error: \`usize\` is not a type the builder knows: \`limit\` is published as a string. Use \`integer\`. [unknown-param-type]
   1 | fn f() { tool("find", "d").param("limit", "usize").build(h) }
     |                                           ^^^^^^^

For a rule's cause and its fix, run: slotlint explain unknown-param-type
1 tool (1 fully read, 0 partly, 0 not readable), 0 samples judged: 1 error, 0 warnings, 0 notes. Validator: slots. Handlers: 0 followed, 1 not.
`,
    });
  });

  test.each([
    ["日本語", 6],
    ["👩‍👩‍👧", 2],
    ["e\u0301", 1],
  ])("the marks of an excerpt count %s as %i columns", (text, width) => {
    const root = folderWith({ "a.rs": CHAIN.replace('"d"', `"${text}"`) });
    const marks = slotlint(root, ["check"]).stdout.split("\n")[2];
    expect(marks).toBe(`     | ${" ".repeat(41 + width)}^^^^^^^`);
  });

  test("`--fix` says when it has nothing to apply", () => {
    const { stderr } = slotlint(folderWith({ "t.json": LIMITED }), ["check", "--fix"]);
    expect(stderr).toContain("no finding has a fix that is safe to apply");
  });

  test("a named JSON file with no schema may have a trailing comma", () => {
    const root = folderWith({ "tsconfig.json": '{ "compilerOptions": { "strict": true, } }' });
    expect(slotlint(root, ["check", "tsconfig.json"]).status).toBe(0);
  });

  test("JSON has the fixed keys, with an example and a target where asked for", () => {
    const { findings } = slotlintJson(folderWith({ "t.json": LIMITED }), [
      "check",
      "--examples",
      "--target",
      "ollama",
    ]);
    const place = {
      file: "t.json",
      line: 1,
      column: 93,
      endLine: 1,
      endColumn: 102,
      tool: "search",
      pointer: "/properties/limit/maximum",
    };
    expect(findings).toMatchObject([
      {
        ...place,
        rule: "ignored-keyword",
        category: "fail-open",
        severity: "warning",
        example: { limit: 101 },
      },
      { ...place, category: "target", target: "ollama" },
    ]);
  });

  test("names stay text in every format", () => {
    const root = folderWith({
      "a, b.json": envelope(objectOf({ "\u001b[2J%0A\n::error::[x](y)": { maximum: 1 } })),
    });
    expect(slotlint(root, ["check"]).stdout).not.toContain("\u001b");
    const [annotation, summary] = slotlint(root, ["check", "--format", "github"]).stdout.split(
      "\n",
    );
    expect(annotation).toMatch(/^::warning file=a%2C b\.json,line=1,.*\\u\{1b\}\[2J%250A /);
    expect(summary).toMatch(/^1 tool/);
    const [result] = JSON.parse(slotlint(root, ["check", "--format", "sarif"]).stdout).runs[0]
      .results;
    expect(result.message.text).toContain("\\[x\\](y)");
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe("a%2C%20b.json");
  });
});

test.each([
  [["check", "t.json"], 0, ""],
  [["check", "t.json", "--max-warnings", "0"], 1, ""],
  [["check", "other.json"], 0, "other.json holds no tools"],
  [["check", "gone"], 2, "gone does not exist"],
  [["check", "--target", "nobody"], 2, "anthropic-strict"],
  [["check", "--max-warnings", "x"], 2, "whole number"],
  [["explain", "ignored-keywrd"], 2, "`ignored-keyword`"],
  [["explain", "ignored-keyword"], 0, ""],
])("%j exits with %i", (args, status, message) => {
  const result = slotlint(folderWith({ "t.json": LIMITED, "other.json": "{}" }), args);
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

describe("a folder scan", () => {
  test("skips test code and ignored files, which are checked when named", () => {
    const skipped = [
      "tests/a.rs",
      "src/fixtures/a.rs",
      "target/a.rs",
      "built/a.rs",
      "src/own.rs",
      "vendor/a.rs",
      "src/helpers.rs",
      "src/inline.rs",
    ];
    const root = folderWith({
      ...Object.fromEntries(skipped.map((name) => [name, CHAIN])),
      "src/inline.rs": `#[cfg(test)]\nmod tests { ${CHAIN} }`,
      "src/lib.rs": `#[cfg(test)]\nmod helpers;\n${CHAIN}`,
      "a.test.ts": 'tool("t", "d").param("n", "usize").build(h)',
      "bundle.js": `tool("t", "d").param("n", "usize").build(h);${"a();".repeat(20_000)}`,
      ".gitignore": "built/",
      "src/.gitignore": "own.rs",
      "slotlint.json": '{ "exclude": ["vendor"] }',
    });
    expect(places(root)).toEqual(["src/lib.rs unknown-param-type"]);
    expect(places(root, ...skipped, "a.test.ts", "bundle.js")).toHaveLength(skipped.length + 2);
    expect(places(root, "tests", "built")).toHaveLength(2);
  });

  test("reads the code that follows a test module", () => {
    const tests = `#[cfg(test)]\nmod tests {\n    const JSON: &str = r#"{\n}\n"#;\n    ${CHAIN}}\n`;
    const files = {
      "last.rs": `${CHAIN}${tests}\n${tests}`,
      "middle.rs": `\n${tests}\n${CHAIN}${tests}`,
    };
    expect(places(folderWith(files))).toEqual([
      "last.rs unknown-param-type",
      "middle.rs unknown-param-type",
    ]);
  });

  test("goes on past bad files and loops, and reports what it could not check", () => {
    const root = folderWith({
      "broken.json": LIMITED.slice(0, -1),
      "broken.args.json": "{ name",
      "latin.rs": Buffer.from(`// café\n${CHAIN}`, "latin1"),
      "wide.json": Buffer.from(`\uFEFF${LIMITED}`, "utf16le"),
      "unrelated.js": Buffer.from("// café", "latin1"),
      "z.rs": CHAIN,
    });
    symlinkSync(root, join(root, "loop"));
    symlinkSync("self.rs", join(root, "self.rs"));
    expect(places(root)).toEqual([
      "broken.args.json syntax-error",
      "broken.json syntax-error",
      "latin.rs unreadable-input",
      "wide.json unreadable-input",
      "z.rs unknown-param-type",
    ]);
  });

  test("takes the nearest configuration for each file", () => {
    const root = folderWith({
      "slotlint.json": '{ "validator": "full" }',
      "a.json": LIMITED,
      "sub/slotlint.json": "{}",
      "sub/a.json": LIMITED,
    });
    expect(places(root)).toEqual(["sub/a.json ignored-keyword"]);
  });
});

describe("other files", () => {
  const tool = (name, schema) =>
    `fn ${name}() -> Def { Def { name: "${name}", input_schema: ${schema} } }\n`;

  test("a finding lands where its text is, once, however many tools share it", () => {
    const root = folderWith({
      "Cargo.toml": "",
      "slotlint.json": '{ "validator": "slots" }',
      "src/a.rs": `use crate::common::paging;\n${tool("a", "paging()")}${tool("b", "crate::common::paging()")}${tool("c", "other_crate::paging()")}`,
      "src/common.rs":
        'pub fn paging() -> Value { json!({ "type": "object", "properties": { "n": { "maximum": 1 } } }) }',
    });
    expect(places(root, "src/a.rs")).toEqual(["src/common.rs ignored-keyword"]);
    expect(slotlintJson(root, ["list"]).tools.map(({ complete }) => complete)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("a name is followed into a crate that is a dependency by path", () => {
    const root = folderWith({
      "Cargo.toml": '[workspace.dependencies]\nmy-core = { path = "core" }',
      "core/Cargo.toml": "",
      "core/src/lib.rs":
        'pub fn object(p: Value) -> Value { json!({ "type": "object", "properties": p }) }',
      "app/Cargo.toml": "[dependencies]\nmy-core.workspace = true",
      "app/src/lib.rs": `pub use my_core::object;\n${tool("a", "object(json!({}))")}`,
      "app/src/b.rs": `use crate::object;\n${tool("b", "object(json!({}))")}`,
    });
    expect(slotlintJson(root, ["list"]).tools.map(({ complete }) => complete)).toEqual([
      true,
      true,
    ]);
  });

  test("`include_str!` reads nothing outside the workspace", () => {
    const schema = JSON.stringify(objectOf({ n: { maximum: 1 } }));
    const include = (path) => `from_str(include_str!("${path}")).unwrap()`;
    const outer = folderWith({
      "secret.json": schema,
      "crate/Cargo.toml": "",
      "crate/slotlint.json": '{ "validator": "slots" }',
      "crate/own.json": schema,
      "crate/lib.rs":
        tool("a", include("own.json")) +
        tool("b", include("../secret.json")) +
        tool("c", include("link.json")),
    });
    symlinkSync("../secret.json", join(outer, "crate/link.json"));
    expect(slotlintJson(outer, ["list", "crate"]).tools.map(({ complete }) => complete)).toEqual([
      true,
      false,
      false,
    ]);
    expect(places(outer, "crate")).toEqual(["crate/own.json ignored-keyword"]);
  });

  test("a file that may not be included is not checked either", () => {
    const outer = folderWith({
      "other/slotlint.json": "{ private }",
      "crate/Cargo.toml": "",
      "crate/lib.rs": tool("a", 'from_str(include_str!("../other/slotlint.json")).unwrap()'),
    });
    expect(slotlintJson(outer, ["check", "crate"])).toMatchObject({
      findings: [],
      summary: { tools: 1, unreadable: 1 },
    });
  });

  test("a named sample file finds its tool in the project", () => {
    const root = folderWith({
      "src/t.json": LIMITED,
      "calls/a.args.jsonl": '{"name": "search", "arguments": {"limit": "x"}}',
    });
    expect(places(root, "calls/a.args.jsonl")).toEqual(["calls/a.args.jsonl slot-error"]);
  });
});

describe("--fix", () => {
  test("keeps the mode, the byte-order mark and the line ends", () => {
    const text = `\uFEFF// é\r\n${CHAIN.replace("\n", "\r\n")}`;
    const root = folderWith({ "a.rs": text });
    chmodSync(join(root, "a.rs"), 0o640);
    expect(slotlint(root, ["check", "--fix"]).status).toBe(0);
    expect(readFileSync(join(root, "a.rs"), "utf8")).toBe(text.replace("usize", "integer"));
    expect(statSync(join(root, "a.rs")).mode & 0o777).toBe(0o640);
  });

  test("leaves alone a file that does not parse, and a constraint", () => {
    const files = { "a.rs": `${CHAIN}fn g() {`, "t.json": LIMITED };
    const root = folderWith(files);
    expect(slotlint(root, ["check", "--fix"]).status).toBe(1);
    for (const [name, text] of Object.entries(files))
      expect(readFileSync(join(root, name), "utf8")).toBe(text);
  });
});

test("list gives each published schema, with its unknown parts and exact numbers", () => {
  const root = folderWith({
    "a.rs":
      'fn f() {\n  tool("t", "d").schema(json!({ "n": { "enum": [1.0, pick()] } })).build(h) }',
  });
  const { stdout } = slotlint(root, ["list", "--format", "json"]);
  expect(stdout).toContain("[1.0, ");
  expect(JSON.parse(stdout).tools).toEqual([
    {
      name: "t",
      description: "d",
      file: "a.rs",
      line: 2,
      complete: false,
      framework: null,
      handlerNotFollowed: "no code was found that takes its calls",
      validators: ["slots"],
      schema: objectOf({ n: { enum: [1, { $unknown: "pick()" }] } }, { required: ["n"] }),
    },
  ]);
});
