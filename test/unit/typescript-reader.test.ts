import { describe, expect, test } from "vitest";
import { nameOf } from "../../server/src/model/tool";
import { brief, findingsIn, objectOf, schemasIn } from "../support/engine";

const Q = objectOf({ q: { type: "string" } });
const LITERAL = "{ type: 'object', properties: { q: { type: `string` } } }";
const read = (text, name = "a.ts") => schemasIn({ [name]: text });

test.each([
  `tool("t", "d").schema(${LITERAL}).build(run);`,
  `const base = tool("t", "d");\nexport const t = base.schema(${LITERAL}).build<string>(run);`,
  `server.setRequestHandler(List, async () => ({ tools: [{ name: "t", inputSchema: ${LITERAL} }] }));`,
  `const tools: Tool[] = [{ type: "function", function: { name: "t", parameters: ${LITERAL} } }];`,
  `const input_schema = ${LITERAL} as const satisfies Schema;\nconst t = { name: NAMES.t, input_schema };\nconst NAMES = { t: "t" };`,
  `const common = { q: { type: "string" } };\nconst t = { name: "t", inputSchema: { type: "object", title: undefined, properties: { ...common } } };`,
  `const one = (key: string) => ({ type: "object", properties: { [key]: { type: "string" } } });\nconst t = { name: "t", inputSchema: one("q") };`,
  `generateText({ tools: { t: tool({ description: "d", inputSchema: jsonSchema<{ q: string }>(${LITERAL}) }) } });`,
  `export const t = tool({ parameters: jsonSchema(${LITERAL}) });`,
  `export const t = (session) => tool({ inputSchema: jsonSchema(${LITERAL}) });`,
  `server.accountTool("t", { inputSchema: ${LITERAL} }, run);`,
])("%s", (text) => {
  expect(read(text)).toEqual({ t: Q });
});

test("reads JavaScript with JSX", () => {
  expect(
    findingsIn(
      "a.tsx",
      `const v = <p>\n{/* note */}\n<List<T> a={1} /></p>;\nconst t = { name: "t", inputSchema: ${LITERAL} };`,
    ),
  ).toEqual([]);
  expect(
    read(
      `const view = <p>it's {x}</p>;\nconst t = { name: "t", inputSchema: ${LITERAL} };`,
      "a.jsx",
    ),
  ).toEqual({ t: Q });
});

test.each([
  "interface T { name: string; inputSchema: { type: 'object' } }",
  "const all = list.map((t) => ({ name: t.name, inputSchema: t.schema }));",
  'const call = { name: "t", parameters: { city: "Oslo" } };',
  'agent.tool("a", "b").build(run); tool("a", "b").option("x").build(run);',
  '// tool("a", "b").build(run)\nconst s = `tool("a", "b").build(run)`;',
])("%s is no tool", (text) => {
  expect(read(text)).toEqual({});
});

describe("what is unknown gets no finding that it could overturn", () => {
  test.each([
    ["import { more } from './more';", "{ ...more }", ""],
    ["let properties = {};", "properties", ""],
    ["const properties = {};", "properties", "properties.late = {};"],
    ["const properties = {};", "properties", "addCommon(properties);"],
    [
      "const properties = {};",
      "properties",
      "const alias = properties;\n(alias as any)[keys[0]]  =  {};",
    ],
    ["const properties = {};", "properties", "Object.assign(properties, more);"],
  ])("%s %s %s", (before, properties, after) => {
    const text = `${before}\nconst t = { name: "t", inputSchema: { type: "object", properties: ${properties}, required: ["late"] } };\n${after}`;
    expect(Object.keys(read(text))).toEqual(["t"]);
    expect(brief(findingsIn("a.ts", text))).toEqual([]);
  });
});

test("overriding a spread is no duplicate, and there is one number type", () => {
  const text =
    'const base = { type: "string" };\ntool("t", "d").schema({ n: { ...base, type: "number", enum: [1.0] } }).build(run);';
  expect(findingsIn("a.ts", text)).toEqual([]);
});

test.each([
  '.param("n", "str',
  '.param("n", ',
  '.schema({ q: { type: "string" })',
  '.schema({ q: { enum: ["a" } })',
])("half-typed %s costs the other tools nothing", (calls) => {
  const tool = (name, body = '.param("n", "usize")') =>
    `export const ${name} = tool("${name}", "d")\n  ${body}\n  .build(run);\n\n`;
  const findings = findingsIn("a.ts", tool("a") + tool("b", calls) + tool("c"));
  expect(
    findings.map(({ rule, tool }) => (tool ? `${rule} ${nameOf(tool)}` : rule)).sort(),
  ).toEqual(["syntax-error", "unknown-param-type a", "unknown-param-type c"]);
});

test.each([
  ["prose at the margin", "`Looks it up.\n\nUse it when\n- you must`)"],
  ["code at the margin", '`For example:\n{ "a": 1\nfind(it now)\n${`x`}`)'],
  ["a backtick in a string", '"The ` key")'],
  ["a comment at the margin", '"d")\n// .param("old", "string")'],
])("a half-typed tool with %s is reported at its own error", (_, description) => {
  const tool = (name, rest = '"d")\n    .param("n", "usize")') =>
    `  tool("${name}", ${rest}\n    .build(run, \`x\`),\n`;
  const broken = tool("b", `${description}\n    .param("n" 1)`);
  const text = `export const tools = [\n${tool("a")}${broken}${tool("c")}];\n`;
  for (const each of [text, text.replaceAll("\n", "\r\n")])
    expect(brief(findingsIn("a.ts", each))).toEqual([
      'unknown-param-type "usize"',
      "syntax-error 1",
      'unknown-param-type "usize"',
    ]);
});

test("an open template costs the other tools nothing", () => {
  const tool = (name, description = "`\n    Looks`") =>
    `  tool("${name}", ${description})\n    .param("n", "usize")\n    .build(run),\n`;
  const text = `export const tools = [\n${tool("a")}${tool("b", "`Looks")}${tool("c")}];\n`;
  expect(findingsIn("a.ts", text).map(({ rule }) => rule)).toEqual([
    "unknown-param-type",
    "syntax-error",
    "unknown-param-type",
  ]);
});

describe("in a list of envelopes", () => {
  const tool = (name) =>
    `{ name: "${name}", description: "Looks", inputSchema: { type: "object", properties: { n: { type: "int" } } } },`;

  test.each([
    ["one line", tool],
    [
      "several lines",
      (name) =>
        tool(name)
          .replace("{ ", "{\n    ")
          .replaceAll('", d', '",\n    d')
          .replace('", i', '",\n    i')
          .replace(/ \},$/, ",\n  },"),
    ],
  ])("cutting a tool on %s short anywhere costs the others nothing", (_, write) => {
    for (let length = 1; length < write("b").length - 2; length++) {
      const text = `export const tools = [\n  ${[write("a"), write("b").slice(0, length), write("c"), write("d")].join("\n  ")}\n];\n`;
      const summary = findingsIn("a.ts", text).map(({ rule, tool }) =>
        tool ? `${rule} ${nameOf(tool)}` : rule,
      );
      expect(summary.sort(), text).toEqual([
        "syntax-error",
        "unknown-type a",
        "unknown-type c",
        "unknown-type d",
      ]);
    }
  });

  test("a tool with an open quote is not passed as clean", () => {
    expect(
      brief(
        findingsIn(
          "a.ts",
          `const t = {\n  name: "t",\n  description: "Look\n  inputSchema: ${LITERAL},\n};`,
        ),
      ),
    ).toEqual(['syntax-error "']);
  });
});

test.each(["async <T,>(a: T) => a", "x as [a: string, b?: number]", 'x as typeof import("a")'])(
  "syntax that the parser lacks is no error: %s",
  (code) => {
    expect(
      brief(findingsIn("a.ts", `const t = { name: "t", meta: ${code}, inputSchema: ${LITERAL} };`)),
    ).toEqual([]);
  },
);

test.each([
  "async (context, args) => context.db.find(args.q)",
  "(id, params) => log(id.length, params.q)",
  "({ context }) => context.q",
])("a framework may pass something else first: %s", (handler) => {
  expect(
    brief(
      findingsIn("a.ts", `const t = { name: "t", inputSchema: ${LITERAL}, execute: ${handler} };`),
    ),
  ).toEqual([]);
});
