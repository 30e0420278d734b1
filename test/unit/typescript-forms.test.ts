import { describe, expect, test } from "vitest";
import { hoverAt } from "../../server/src/features/hover";
import { findMarkers, TYPESCRIPT_MARKER } from "../../server/src/languages/markers";
import { nameOf } from "../../server/src/model/tool";
import { isFullyRead } from "../../server/src/schema/known-part";
import {
  at,
  brief,
  judged,
  open,
  packageWith,
  plain,
  problemsIn,
  schemasIn,
  withCursor,
} from "../support/engine";

const Z = 'import { z } from "zod";';
const SHAPE = "{ who: z.string() }";
const OBJECT = `z.object(${SHAPE})`;
const LITERAL = '{ type: "object", properties: { who: { type: "string" } }, required: ["who"] }';

const FORMS = [
  `server.tool("hi", "d", ${SHAPE}, run);`,
  `server.tool("hi", ${SHAPE}, run);`,
  `server.tool("hi", "d", ${SHAPE}, { readOnlyHint: true }, run);`,
  `const name = "hi"; const config = { description: "d", inputSchema: ${OBJECT} }; server.registerTool(name, config, run);`,
  `const S = ${OBJECT}; server.registerTool("hi", { inputSchema: S.shape }, run);`,
  `server.addTool({ name: "hi", description: text(), parameters: ${OBJECT}.describe(more()), execute });`,
  `export const all = [{ name: "hi", description: "d", inputSchema: zodToJsonSchema(${OBJECT.replaceAll("z.", "z3.")}) }]; import { z as z3 } from "zod/v3";`,
  `export const all = [{ name: "hi", description: "d", inputSchema: z4.toJSONSchema(${OBJECT.replaceAll("z.", "z4.")}) }]; import * as z4 from "zod/v4";`,
  `import { tool } from "ai"; export function hi() { return tool({ description: "d", inputSchema: ${OBJECT}, execute }); }`,
  `import { tool as make } from "ai"; export const tools = { hi: make({ description: "d", inputSchema: ${OBJECT} }) };`,
  `export const t = tool(run, { name: "hi", description: "d", schema: ${OBJECT} });`,
  `export const t = defineTool({ name: "hi", description: "d", schema: ${SHAPE}, handler });`,
  `const defs = { hi: { description: "d", parameters: ${OBJECT} } };`,
  `class Hi extends Base { static toolName = "hi"; description = "d"; argsShape = ${SHAPE}; }`,
  `class Hi extends Base { constructor() { super("hi", "Hi", "d", ${LITERAL}); } }`,
  `const WHO = "who"; export const t = { name: "hi", parametersJsonSchema: ${LITERAL.replace("{ who", "{ [WHO]")} };`,
  `function define(name, properties) { return { name, inputSchema: { type: "object", properties, required: Object.keys(properties) } }; }
   export const t = define("hi", { who: { type: "string" } });`,
  `function add(name, shape) { server.registerTool(name, { inputSchema: shape }, run); } add("hi", ${SHAPE});`,
  `for (const { name, shape } of [{ name: "hi", description: "d", schema: ${SHAPE} }]) use(name, shape);`,
];

describe.each(FORMS)("%s", (text) => {
  test("is one tool, fully read", () => {
    const tools = open({ "a.ts": Z + text }).toolsIn(at("a.ts"));
    expect(tools.map((tool) => [nameOf(tool), isFullyRead(tool)])).toEqual([["hi", true]]);
    expect(plain(tools[0].schema)).toMatchObject({
      properties: { who: { type: "string" } },
      required: ["who"],
    });
  });

  test.each([
    ["as it is", text],
    ["with a line for each member", text.replaceAll(/([{,]) /g, "$1\n  ")],
    ["without spaces", text.replaceAll(/([{,:=]) /g, "$1").replaceAll(/ ([=}])/g, "$1")],
    ["with single quotes", text.replaceAll('"', "'")],
    [
      "with quoted keys",
      text.replaceAll(/\b(inputSchema|parameters|schema|description):/g, '"$1":'),
    ],
  ])("gets through the marker sieve %s", (_, variant) => {
    const sieved = schemasIn({ "a.ts": Z + variant });
    // Without `around`, each word that could be a marker is handed to the reader.
    const { around } = TYPESCRIPT_MARKER;
    Object.assign(TYPESCRIPT_MARKER, { around: undefined });
    const whole = schemasIn({ "a.ts": Z + variant });
    Object.assign(TYPESCRIPT_MARKER, { around });
    expect(Object.keys(whole)).toEqual(["hi"]);
    expect(sieved).toEqual(whole);
    expect(findMarkers(variant, TYPESCRIPT_MARKER)).not.toHaveLength(0);
  });
});

describe("a field is followed", () => {
  const FIELD = `${Z} export const who = z.string(); export default who;`;
  const using = (head, field) =>
    `${head} server.registerTool("hi", { inputSchema: { who: ${field} } }, run);`;
  test.each([
    ['import { who as w } from "./fields.js";', "w", {}],
    ['import w from "./fields";', "w", {}],
    ['import * as all from "./fields";', "all.who", {}],
    ['const { who } = require("./fields");', "who", {}],
    ['import { who } from "./parts";', "who", { "parts/index.ts": 'export * from "../fields";' }],
    [
      'import { zod } from "./third";',
      "zod.string()",
      { "third.ts": 'export { z as zod } from "zod";' },
    ],
    [
      'import { who } from "@/fields";',
      "who",
      { "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }' },
    ],
    [
      'import { who } from "@desk/core";',
      "who",
      {
        "package.json": '{ "workspaces": ["packages/*"] }',
        "packages/core/package.json": '{ "name": "@desk/core", "main": "dist/index.js" }',
        "packages/core/src/index.ts": FIELD,
      },
    ],
    [
      `${Z} import data from "./data.json";`,
      "z.enum(data.names)",
      { "data.json": '{ "names": ["a"] }' },
    ],
  ])("through %s", (head, field, others) => {
    const { hi } = schemasIn({ "a.ts": using(head, field), "fields.ts": FIELD, ...others });
    expect(hi.properties.who.type).toBe("string");
  });

  test("and an unsaved edit to it reaches the tool", () => {
    const workspace = open({
      "a.ts": using('import { who } from "./fields";', "who"),
      "fields.ts": FIELD,
    });
    workspace.toolsIn(at("a.ts"));
    expect(workspace.open(at("fields.ts"), FIELD.replace("string", "coerce.boolean"))).toEqual([
      at("a.ts"),
    ]);
    expect(brief(workspace.findingsIn(at("fields.ts")))).toEqual([
      "coerced-boolean z.coerce.boolean",
    ]);
  });
});

describe("what is only known at run time", () => {
  const files = (schema) => ({
    "a.ts": `import { z } from "zod/v4"; server.registerTool("hi", { inputSchema: ${schema} }, run);`,
  });
  test.each([
    "{ n: z.number().max(limit()) }",
    "{ n: z.enum(names()) }",
    "{ n: elsewhere, m: z.string() }",
    "{ m: z.string(), ...more() }",
    "{ m: z.string(), ...(flag ? { n: z.number() } : {}) }",
    "flag ? z.object({ n: z.number() }) : z.object({ m: z.string() })",
    "{ n: z.number().custom() }",
  ])("leaves %s incomplete, with no finding", (schema) => {
    const [tool] = open(files(schema)).toolsIn(at("a.ts"));
    expect(isFullyRead(tool)).toBe(false);
    expect(problemsIn(files(schema), { targets: ["mcp"] })).toEqual([]);
  });

  test("a `refine` could still reject", () => {
    expect(judged(files("{ n: z.number().refine(isEven) }"), { n: 1 })).toMatchObject({
      isInDoubt: false,
      caveat: expect.stringContaining("`refine`"),
    });
  });

  test("a `preprocess` may repair a value, but not its neighbour", () => {
    const tool = files("{ n: z.preprocess(Number, z.number()), m: z.string() }");
    expect(judged(tool, { n: "1", m: "" })).toMatchObject({ isInDoubt: true, errors: [] });
    expect(judged(tool, { n: "1", m: 1 }).errors.map(({ path }) => path)).toEqual([["m"]]);
  });
});

test("a finding that holds for one Zod only needs to know which", () => {
  const tool = `${Z} import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    new McpServer().registerTool("hi", { inputSchema: ${OBJECT}.refine(f) }, run);`;
  const problems = (zod, rest = {}) =>
    problemsIn({ "a.ts": tool, ...packageWith({ zod }), ...rest });
  expect(problems("^3.25.0")).toEqual(["hidden-parameters .refine(f)"]);
  expect(problems("^3.25.0 || ^4.0.0")).toEqual([]);
  expect(
    problems("*", {
      "package-lock.json": '{ "packages": { "node_modules/zod": {\n "version": "3.25.76" } } }',
    }),
  ).toHaveLength(1);
});

test("a hover on a Zod method says what it publishes and what enforces it", () => {
  const [workspace, cursor] = withCursor(
    "a.ts",
    `${Z} server.tool("hi", { n: z.number().m|>ax(9) }, run);`,
  );
  expect(hoverAt(workspace, cursor).markdown).toMatch(
    /publishes `\{ ?"maximum": ?9 ?\}`[^]*\*\*Enforced\*\* by Zod/,
  );
});

test.each([
  [
    "valid TSX",
    "const re = /\\{([^}]+)\\}/g; const { parameters } = props; const C = () => <div>{/* gap */}</div>;",
    [],
  ],
  [
    "a Zod object with a name and parameters",
    `${Z} const Plugin = z.object({ name: z.string(), parameters: z.array(z.string()) });`,
    [],
  ],
  [
    "an output shape",
    `${Z} server.registerTool("hi", { inputSchema: ${SHAPE}, outputSchema: { ms: z.number() } }, run);`,
    ["hi"],
  ],
  [
    "a table of options",
    `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; ${Z} const all = { ping: { description: "d", inputSchema: ${SHAPE} } }; new McpServer().registerTool("hi", all.ping, run);`,
    ["hi"],
  ],
  [
    "an empty shape",
    'export default defineTool({ name: "hi", description: "d", inputSchema: {}, handler });',
    ["hi"],
  ],
  [
    "an unread shape",
    'import { C } from "./gone"; defineTool({ name: "hi", description: "d", inputSchema: { city: C }, handler });',
    ["hi"],
  ],
  [
    "a namesake of an adapter",
    'const jsonSchema = (properties) => ({ type: "object", properties }); const t = { name: "hi", inputSchema: jsonSchema({ q: { type: "string" } }) };',
    ["hi"],
  ],
  [
    "a keyword set to undefined",
    'const b = { type: "integer", maximum: 5 }; const t = { name: "hi", inputSchema: { type: "object", properties: { a: { ...b, maximum: undefined } } } };',
    ["hi"],
  ],
  [
    "an unknown spread",
    'const t = { name: "hi", inputSchema: { type: "object", properties: { a: { type: "string", enum: [1], ...more } } } };',
    ["hi"],
  ],
  [
    "a name in a `case`",
    `const p = {}; switch (k) { case 1: const p = { who: { type: "string" } }; use({ name: "hi", inputSchema: { type: "object", properties: p, required: ["who"] } }); }`,
    ["hi"],
  ],
  [
    "a comment in a string",
    `const t = { name: "hi", description: \`\n// slotlint-ignore foo\n\`, inputSchema: ${LITERAL} };`,
    ["hi"],
  ],
])("%s has no finding", (_, text, names) => {
  const workspace = open({ "a.tsx": text });
  expect(workspace.toolsIn(at("a.tsx")).map(nameOf)).toEqual(names);
  expect(brief(workspace.findingsIn(at("a.tsx")))).toEqual([]);
});

test("a tool that is assigned to a member takes the member's name", () => {
  const source = `import { tool } from "ai"; import { z } from "zod/v4";
    if (extra) tools.search = tool({ description: "d", inputSchema: z.object({ a: z.string() }) });`;
  expect(Object.keys(schemasIn({ "a.ts": source }))).toEqual(["search"]);
});
