import { expect, test } from "vitest";
import { fixAll } from "../../server/src/workspace/fix-all";
import { afterFix, at, brief, envelope, findingsIn, objectOf, open } from "../support/engine";

function fixed(name, text, others = {}) {
  const workspace = open({ ...others, [name]: text });
  fixAll(workspace, at(name));
  return workspace.textOf(at(name));
}

const script = (properties, name = "t") =>
  `export const ${name} = { name: "${name}", inputSchema: { type: "object", properties: { ${properties} } } };\n`;
const rust = (properties) =>
  `fn t() -> Value { json!({ "name": "t", "input_schema": { "type": "object", "properties": { ${properties} } } }) }\n`;

test.each([
  '"type": "string", "cost": 5',
  '"type": "object", "requires": ["docker"]',
  '"type": "string", "enum": "km/mi"',
  '"type": "string", "required": "true"',
  ...["u8", "string[]", "string | string[]", "none", "member", "Vec<String>"].map(
    (type) => `"type": "${type}"`,
  ),
])("no guess is applied to %s", (keywords) => {
  const text = envelope(`{ "type": "object", "properties": { "a": { ${keywords} } } }`);
  expect(fixed("t.json", text)).toBe(text);
});

test.each([
  ["t.json", envelope('{ "type": "object", "properties": { "a": {}, "a": {} } }')],
  ["t.json", '{ "name": "Mail", "type": "step.mail", "parameters": { "type": "str", "to": "x" } }'],
  [
    "a.ts",
    `const tag = (v) => ({ const: v });\n${script('a: tag("x")')}${script('a: tag("y")', "u")}`,
  ],
  ["a.ts", `const C = { type: "int" };\n${script("a: C")}db.column(C);`],
  ["a.ts", `export const C = { type: "int" };\n${script("a: C")}`],
  ["a.ts", `const C = { type: "int" };\nconst P = { a: C };\n${script("...P")}log(P);`],
  ["a.ts", `${script('a: { type: "int" }')}const u = { name: "u", inputSchema: t.inputSchema };`],
  ["a.rs", `pub fn c() -> Value { json!({ "type": "int" }) }\n${rust('"a": c()')}`],
  ["a.rs", `const M: &str = "5";\n${rust('"a": { "maximum": M }')}`],
])("%s is left alone: %s", (name, text) => {
  expect(fixed(name, text)).toBe(text);
});

test.each([
  ["a.ts", `const C = { type: "int" };\n${script("a: C")}`, '"int"', '"integer"'],
  [
    "a.rs",
    `fn c() -> Value { json!({ "type": "int" }) }\n${rust('"a": c()')}`,
    '"int"',
    '"integer"',
  ],
  ["a.rs", `const V: &str = "v2";\n${rust('"a": { "const": V }')}`, '"const": V', '"enum": [V]'],
  ["a.ts", script("a: { max_length: 3 }"), "max_length", "maxLength"],
])("%s is fixed: %s", (name, text, from, to) => {
  expect(fixed(name, text)).toBe(text.replace(from, to));
});

test.each([
  [
    "a.ts",
    `const M = 5, D = "Size";\n${script("a: { maximum: M, description: D }")}`,
    "{ description: `${D}. At most ${M}.` }",
  ],
  [
    "a.rs",
    `const M: u8 = 5;\n${rust('"a": { "maximum": M, "description": "A {size}" }')}`,
    '{ "description": format!("A {{size}} At most {}.", M) }',
  ],
])("a limit that moves into a description in %s stays an expression", (name, text, expected) => {
  expect(afterFix(name, text, "State the limit")).toContain(expected);
});

test("parameters at the root are one error, whose fix moves them", () => {
  const text =
    '{ "name": "t", "input_schema": { "query": { "type": "string" }, "title": { "type": "string" } } }';
  expect(brief(findingsIn("t.json", text))).toEqual(['misplaced-parameters "query"']);
  expect(JSON.parse(fixed("t.json", text)).input_schema).toEqual(
    objectOf({ query: { type: "string" }, title: { type: "string" } }),
  );
});

test("a rescued comment lands outside the string that its line starts in", () => {
  const text = script(
    'a: { description: `one\ntwo`, anyOf: [{ const: "x" }, // old\n{ const: "y" }] }',
  );
  expect(fixed("a.ts", text)).toBe(
    `// old\n${script('a: { description: `one\ntwo`, enum: ["x", "y"], type: "string" }')}`,
  );
});

test("two refusals of one object each keep their fix", () => {
  const text = JSON.stringify({
    type: "function",
    name: "t",
    strict: true,
    parameters: objectOf({ a: { type: "string" } }),
  });
  expect(afterFix("t.json", text, "Close every object")).toContain("additionalProperties");
  expect(afterFix("t.json", text, "required and nullable")).toContain('"required"');
});

test("marking one limit as checked leaves the other on its line", () => {
  const marked = afterFix(
    "a.ts",
    script('\n"a, b": { minimum: 1, maximum: 5 }\n'),
    "Mark as checked",
  );
  expect(brief(findingsIn("a.ts", marked))).toEqual(["ignored-keyword maximum"]);
});

test.each([
  [
    "a: { minimum: 1 }, // slotlint-ignore ignored-keyword\nb: { maximum: 1 }",
    ["ignored-keyword maximum"],
  ],
  [
    "/* slotlint-ignore fail-open */ a: { minimum: 1 },\nb: { maximum: 1 }",
    ["ignored-keyword maximum"],
  ],
  [
    "/* slotlint-ignore fail-open: fine */\na: { minimum: 1 },\nb: { maximum: 1 }",
    ["ignored-keyword maximum"],
  ],
  ["c: {}, // slotlint-ignore ignored-keyword\na: { minimum: 1 }", []],
  [
    "c: { description: `\n// slotlint-ignore ignored-keyword\n`, minimum: 1 }",
    ["ignored-keyword minimum"],
  ],
])("an ignore comment in %j leaves %j", (properties, expected) => {
  expect(brief(findingsIn("a.ts", script(`\n${properties}\n`)))).toEqual(expected);
});
