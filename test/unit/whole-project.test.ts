import { describe, expect, test } from "vitest";
import {
  at,
  brief,
  findingsIn,
  objectOf,
  open,
  packageWith,
  remarksIn,
  schemasIn,
} from "../support/engine";

// Findings that hold for a tool alone, and that other code of its project can make false.
const STRING = { type: "string" };
const json = JSON.stringify;
const MCP = { "@modelcontextprotocol/sdk": "1.25.0", zod: "4.3.6" };

/** One tool of a low-level server, with this code in its branch. */
const served = (properties, branch, above = "") =>
  remarksIn({
    "a.ts": `import { z } from "zod";
      ${above}
      const tools = [{ name: "t", description: "d", inputSchema: ${json(objectOf(properties))} }];
      server.setRequestHandler(CallToolRequestSchema, async (request) => {
        const { name, arguments: args } = request.params;
        if (name === "t") {
          ${branch}
        }
      });`,
    ...packageWith(MCP),
  });

describe("a handler", () => {
  test.each(["return;", "return 1;", "continue;"])("ends at `%s`", (exit) => {
    expect(served({ a: STRING }, `use(args.a); ${exit} fetch(args.other);`)).toEqual([]);
    expect(served({ a: STRING }, "use(args.a); fetch(args.other);")).toEqual([
      "undeclared-read other",
    ]);
  });

  test("may check a value in a function that it takes from a table", () => {
    const kind = { kind: { type: "string", enum: ["a", "b"] } };
    expect(served(kind, "return save(args.kind)")).toEqual(['unchecked-value "enum"']);
    expect(served(kind, "const run = TABLE[name]; return run(args.kind)", "let TABLE;")).toEqual(
      [],
    );
    expect(served(kind, "return TABLE[name](args.kind)", "let TABLE;")).toEqual([]);
  });

  test("holds a value to no minimum by slicing with it", () => {
    const limit = { n: { type: "integer", minimum: 1 } };
    expect(served(limit, "return rows.slice(0, args.n)")).toEqual(['unchecked-value "minimum"']);
  });

  test.each([
    [
      "one of several that a helper picks from",
      "const pick = (a, b) => a ?? b; return use(pick(args.a, args.old))",
    ],
    [
      "filled into a copy",
      "use(args.a); const all = { ...args }; if (!all.old) all.old = 1; return use(all)",
    ],
  ])("may read an undeclared name that is %s", (_, branch) => {
    expect(served({ a: STRING }, "return use(args.a, args.old)")).toEqual(["undeclared-read old"]);
    expect(served({ a: STRING }, branch)).toEqual([]);
  });

  test("never uses its own default after Zod's", () => {
    const withField = (field) =>
      served(
        { n: { type: "number", default: 20 } },
        "const { n } = Args.parse(args); return page(n ?? 50)",
        `const Args = z.object({ n: z.number().${field} });`,
      );
    expect(withField("optional()")).toEqual(["differing-default 20"]);
    expect(withField("default(20)")).toEqual([]);
  });

  test("is not code that only compares the tool's name for a flag", () => {
    const withUse = (use) =>
      remarksIn({
        "a.ts": `export const t = { name: "t", description: "d", inputSchema: ${json(objectOf({ a: STRING, b: STRING }))} };
          function execute(name, args) { ${use} }`,
        ...packageWith(MCP),
      });
    expect(withUse('if (name === "t") track(args.a)')).toEqual(['unread-param "b"']);
    expect(withUse('const isSlow = name === "t"; track(args.a, isSlow)')).toEqual([]);
  });

  test("is not the only reader where a graph's node picks out the tool's calls", () => {
    const withNode = (node) =>
      remarksIn({
        "a.ts": `import { tool } from "@langchain/core/tools"; import { z } from "zod";
          tool((input) => input.a, { name: "buy", description: "d", schema: z.object({ a: z.string(), b: z.string() }) });
          ${node}`,
        ...packageWith({ "@langchain/core": "1.0.0", zod: "4.3.6" }),
      });
    expect(withNode("")).toEqual(["unread-param b"]);
    expect(withNode('use(calls.find((call) => call.name === "buy").args.b)')).toEqual([]);
  });
});

test("in Rust too, a function from a table may check a value, and a closure that words an error cannot", () => {
  const withBody = (body) =>
    remarksIn({
      "lib.rs": `impl Tool for T {
        fn name(&self) -> &str { "t" }
        fn input_schema(&self) -> Value { json!(${json(objectOf({ format: { type: "string", enum: ["a", "b"] } }))}) }
        fn execute(&self, args: Value) -> Out {
          let format = args["format"].as_str().ok_or_else(|| missing(&args))?;
          ${body}
        }
      }`,
    });
  expect(withBody('save(format!("{}", format))')).toEqual(['unchecked-value "enum"']);
  expect(withBody("let run = self.table[0]; run(format)")).toEqual([]);
});

test("a strict tool need not list every property where the project does that for it", () => {
  const parameters = objectOf({ a: STRING }, { required: [], additionalProperties: false });
  const withSender = (sender) =>
    remarksIn({
      "a.ts": `export const t = { type: "function", function: { name: "t", strict: true, parameters: ${json(parameters)} } };`,
      "send.ts": sender,
      ...packageWith({ openai: "6.0.0" }),
    }).map((each) => each.split(" ")[0]);
  expect(withSender("")).toEqual(["refused-shape"]);
  expect(withSender("copy.required = Object.keys(copy.properties)")).toEqual([]);
});

test("an empty `inputSchema` beside a handler may be a Zod shape", () => {
  const tool = `export const t = { name: "t", description: "d", inputSchema: {}, execute: async () => 1 };`;
  const inProject = (rest) => remarksIn({ "a.ts": tool + rest, ...packageWith(MCP) });
  expect(inProject("server.setRequestHandler(List, list)")).toEqual(["refused-shape {}"]);
  expect(inProject("")).toEqual([]);
});

test("TypeBox is a validator only where its checks are imported, or the server is not the low-level one", () => {
  const withServer = (server) =>
    remarksIn({
      "a.ts": `import { Type } from "@sinclair/typebox";
        export const t = { name: "t", description: "d", inputSchema: Type.Object({ n: Type.Integer({ maximum: 9 }) }), run: (args) => save(args.n) };`,
      "server.ts": server,
      ...packageWith({ ...MCP, "@sinclair/typebox": "0.34.0" }),
    });
  const lowLevel = "server.setRequestHandler(List, list);";
  expect(withServer(lowLevel)).toEqual(["unchecked-value maximum"]);
  expect(withServer(`import { Value } from "@sinclair/typebox/value"; ${lowLevel}`)).toEqual([]);
  expect(withServer("")).toEqual([]);
});

test("a schema that is empty because its converter is too old is not taken for a shape", () => {
  const source = `import { z } from "zod"; import { zodToJsonSchema } from "zod-to-json-schema";
    const Args = z.object({ a: z.string() });
    export const t = { name: "t", description: "d", inputSchema: zodToJsonSchema(Args), handler: (args) => go(Args.parse(args)) };`;
  expect(remarksIn({ "a.ts": source, ...packageWith(MCP) })).toEqual([
    "hidden-parameters zodToJsonSchema(Args)",
  ]);
});

test.each([
  `const summary = (name) => ({ name, inputSchema: { properties: { id: true } } });`,
  `const schema = { properties: { description: { type: "string" }, parameters: { type: "array" } } };`,
])("other data with a tool's keys is no tool: %s", (source) => {
  expect(open({ "a.ts": source }).toolsIn(at("a.ts"))).toEqual([]);
});

test.each([
  ["a.rs", 'for tool in &mut tools { add_vault(tool.get_mut("inputSchema")) }'],
  ["a.ts", "for (const tool of tools) tool.inputSchema.properties.vault = VAULT;"],
])("in %s, a loop may add a parameter to every tool", (file, loop) => {
  const tool = json({ name: "t", description: "d", inputSchema: objectOf({ a: STRING }) });
  const withLoop = (code) =>
    remarksIn({
      [file]:
        file === "a.rs"
          ? `fn list() { let mut tools = vec![json!(${tool})]; ${code} }
             fn call(name: &str, args: Value) { match name { "t" => go(&args["a"], &args["vault"]), _ => () } }`
          : `const tools = [${tool}]; ${code}
             function call(name, args) { if (name === "t") go(args["a"], args["vault"]) }`,
    });
  expect(withLoop("")).toEqual(['undeclared-read "vault"']);
  expect(withLoop(loop)).toEqual([]);
});

describe("the code that calls a tool's own handler", () => {
  const withCall = (call, members = "", use = "args.n, args.format") =>
    remarksIn({
      "a.ts": `const tools = [{ name: "t", description: "d", ${members}
          inputSchema: ${json(objectOf({ n: { type: "integer", maximum: 9 }, format: STRING }))},
          handler: (args) => save(${use}) }];
        server.setRequestHandler(CallToolRequestSchema, (request) => {
          const { arguments: args } = request.params;
          ${call}
        });`,
      ...packageWith(MCP),
    });
  const PLAIN = "return tool.handler(args)";
  const GAP = 'unchecked-value "maximum"';

  test("may check first", () => {
    expect(withCall(PLAIN)).toEqual([GAP]);
    expect(withCall(`if (args.n > 9) throw tooMany; ${PLAIN}`)).toEqual([]);
    expect(withCall(`for (const key of keys) inspect(args[key]); ${PLAIN}`)).toEqual([]);
    expect(withCall(PLAIN, "validate(args) { if (args.n > 9) throw tooMany },")).toEqual([]);
  });

  test("may read a parameter, or add one", () => {
    expect(withCall(PLAIN, "", "args.n, args.user")).toEqual([
      GAP,
      'unread-param "format"',
      "undeclared-read user",
    ]);
    expect(
      withCall(
        "return show(args.format, tool.handler({ ...args, user }))",
        "",
        "args.n, args.user",
      ),
    ).toEqual([GAP]);
  });
});

test("a member of a large table costs only itself", () => {
  const names = Array.from({ length: 400 }, (_, index) => `p${index}`);
  const table = Object.fromEntries(names.map((name) => [name, STRING]));
  const source = `const common = ${json(table)};
    export const t = { name: "t", inputSchema: { type: "object", properties: { ${names.map((name) => `${name}: common.${name}`).join()} } } };`;
  expect(schemasIn({ "a.ts": source })).toEqual({ t: objectOf(table) });
});

describe("a member called `schema` may give the whole definition", () => {
  const schema = objectOf({ a: STRING });
  const whole = { name: "t", description: "d", parameters: schema };

  test.each([
    `json!(${json(schema)})`,
    `json!(${json(whole)})`,
    `json!(${json({ type: "function", function: whole })})`,
    `ToolSchema { name: "t".into(), description: "d".into(), parameters: json!(${json(schema)}) }`,
  ])("in Rust: %s", (body) => {
    const source = `impl Tool for T { fn name(&self) -> &str { "t" } fn schema(&self) -> S { ${body} } }`;
    expect(schemasIn({ "a.rs": source })).toEqual({ t: schema });
    expect(findingsIn("a.rs", source)).toEqual([]);
  });

  test.each([whole, { type: "function", function: whole }])("in TypeScript: %j", (body) => {
    const source = `class T { name = "t"; description = "d"; schema = ${json(body)}; execute(args) { return args.a } }`;
    expect(schemasIn({ "a.ts": source })).toEqual({ t: schema });
    expect(findingsIn("a.ts", source)).toEqual([]);
  });
});

test.each([
  [(tools) => ({ serverInfo: { name: "s" }, tools }), ['unreadable-input "b"']],
  [(tools) => ({ jsonrpc: "2.0", id: 1, result: { tools } }), ['unreadable-input "b"']],
  [(tools) => ({ manifest_version: "0.2", tools }), []],
])("a tool without a schema is an error only in a server's reply", (wrap, expected) => {
  const tools = [{ name: "a", inputSchema: objectOf({}) }, { name: "b" }];
  expect(brief(open({ "a.json": json(wrap(tools)) }).findingsIn(at("a.json")))).toEqual(expected);
});

test("an object with methods under `inputSchema` only holds the schema", () => {
  const text = `export const t = { name: "t", description: "d", handler: run,
    inputSchema: { jsonSchema: { type: "object", properties: {} }, parse: (value) => value } };`;
  expect(remarksIn({ "a.ts": text, ...packageWith({}) })).toEqual([]);
});

test("a wrapper that is a default export may have overloads", () => {
  const files = {
    "a.ts": `import { z } from "zod"; import registerTool from "./register";
      export default registerTool({ name: "t", args: { exact: z.coerce.boolean() } });`,
    "register.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      const server = new McpServer(about);
      export default function registerTool(own: Plain): void;
      export default function registerTool(own) { server.registerTool(own.name, { inputSchema: own.args }, run); }`,
    ...packageWith({ "@modelcontextprotocol/sdk": "1.25.0", zod: "4.1.0" }),
  };
  expect(remarksIn(files)).toEqual(["coerced-boolean z.coerce.boolean"]);
});

test.each([
  'fn all() { add(ToolDefinition::function("t", "d", SCHEMA)) }',
  'impl Tool for T { fn definition(&self) -> ToolDefinition { ToolDefinition::Custom(CustomTool { name: "t".into(), input_schema: SCHEMA }) } }',
])("a tool is read from %s", (code) => {
  const schema = 'json!({ "type": "object", "properties": { "n": { "type": "int" } } })';
  expect(remarksIn({ "a.rs": code.replace("SCHEMA", schema) })).toEqual(['unknown-type "int"']);
});
