import { describe, expect, test } from "vitest";
import { parseConfig } from "../../server/src/config/file";
import { at, brief, open, packageWith, schemasIn } from "../support/engine";

const MCP = packageWith({ "@modelcontextprotocol/sdk": "^1.25.0", zod: "^4.3.6" });
const AI = packageWith({ ai: "^6.0.0", zod: "^4.3.6" });
const CRATE = { "Cargo.toml": '[package]\nname = "gates"\n[dependencies]\nrmcp = "0.8"\n' };

const SCHEMA =
  '{ "type": "object", "properties": { "gate": { "type": "string" }, "loud": { "type": "boolean" } } }';
const LIST = `[{ "name": "open", "description": "d", "inputSchema": ${SCHEMA} }]`;
const UNREAD = ['unread-param "loud"'];

function findings(files, settings = {}) {
  const workspace = open(files, settings);
  return Object.keys(files).flatMap((name) => brief(workspace.findingsIn(at(name))));
}

describe("a tool in a JSON file", () => {
  const server = (head) => `${head}
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
      if (params.name === "open") return open(params.arguments.gate);
    });`;

  test.each([
    'import tools from "./tools.json";',
    'const tools = JSON.parse(readFileSync(join(here, "tools.json"), "utf8"));',
  ])("is joined to the dispatcher of a package with %s", (head) => {
    expect(findings({ "tools.json": LIST, "server.ts": server(head), ...MCP })).toEqual(UNREAD);
  });

  test.each([
    ["", []],
    ['open-agent-sdk = "0.6"', ['ignored-keyword "maxLength"']],
  ])("that a crate with %j includes", (dependency, expected) => {
    const files = {
      "src/tools.json": LIST.replace('"string"', '"string", "maxLength": 9'),
      "src/lib.rs": 'const TOOLS: &str = include_str!("tools.json");',
      "Cargo.toml": `[package]\nname = "gates"\n[dependencies]\n${dependency}\n`,
    };
    expect(findings(files)).toEqual(expected);
  });

  test("is a copy where no server loads it", () => {
    const script = 'compare(readFileSync("tools.json"));';
    expect(
      findings({ "tools.json": LIST, "server.ts": server(""), "compare.ts": script, ...MCP }),
    ).toEqual([]);
  });

  test("is joined to a crate that includes it, and follows an edit there", () => {
    const source = (reads) => `const TOOLS: &str = include_str!("tools.json");
      fn call(name: &str, args: &Value) { match name { "open" => open(${reads}), _ => () } }`;
    const workspace = open({
      "src/tools.json": LIST,
      "src/lib.rs": source('args["gate"]'),
      ...CRATE,
    });
    expect(brief(workspace.findingsIn(at("src/tools.json")))).toEqual(UNREAD);
    workspace.open(at("src/lib.rs"), source('args["gate"], args["loud"]'));
    expect(workspace.findingsIn(at("src/tools.json"))).toEqual([]);
  });
});

describe("a tool of a VS Code extension", () => {
  const extension = (methods, name = '"open"') => ({
    "package.json": `{ "contributes": { "languageModelTools": [
      { "name": "open", "displayName": "Open", "modelDescription": "d", "inputSchema": ${SCHEMA} }] } }`,
    "extension.ts": `class Open { static ID = "open"; invoke({ input }) { return open(input.gate); } ${methods} }
      vscode.lm.registerTool("close", { invoke: () => close() });
      vscode.lm.registerTool(${name}, new Open());`,
  });

  test.each(['"open"', "Open.ID"])("is joined to the `invoke` that is registered as %s", (name) => {
    expect(findings(extension("", name))).toEqual(UNREAD);
  });

  test("may use a parameter only to ask for consent", () => {
    expect(findings(extension("prepareInvocation({ input }) { return ask(input.loud); }"))).toEqual(
      [],
    );
  });
});

describe("a handler in TypeScript", () => {
  const tool = (members) =>
    `export const tool = { name: "open", description: "d", inputSchema: ${SCHEMA}, ${members} };`;

  test("may stand under any key, inside the project's own wrappers", () => {
    const source = `const guarded = (scope, logic) => async (input, context) => logic(input, context);
      const logic = (input) => open(input.gate);
      const format = (result) => result.text;
      ${tool('logic: guarded("write", logic), format: format')}`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual(UNREAD);
  });

  test("may take its arguments second, through a wrapper with a rest parameter", () => {
    const source = `const guarded = (logic) => async (...all) => logic(...all);
      ${tool("handler: guarded((client, input) => client.open(input.gate))")}`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual(UNREAD);
  });

  test.each(["/** Opens, {or not}. */", "// Opens.\n"])("may follow %j in a table", (comment) => {
    const source = `${tool("")} const handlers = { ${comment} open: (args) => fetch(args.gate) };`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual(UNREAD);
  });

  test("is not the code that rewords the list of tools", () => {
    const source = `${tool("").replace('"type": "string"', '"enum": ["a", "b"]')}
      const listed = tools.map((each) => { if (each.name === "open") return { ...each, description: "e" }; });`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual([]);
  });

  test.each([
    ["throw new Failure({ args });", UNREAD],
    ["return { isError: true, content: JSON.stringify(args) };", UNREAD],
    ["throw new Failure(args.loud);", []],
    ["return { content: JSON.stringify(args) };", []],
  ])("that ends a failed call with %s", (ending, expected) => {
    const source = tool(`handler(args) { try { return fetch(args.gate); } catch { ${ending} } }`);
    expect(findings({ "open.ts": source, ...MCP })).toEqual(expected);
  });

  test.each([
    ['const state = { stage: "new" };', 'state.stage === "ready"', 'state.stage = "ready";'],
    ["let isReady = false;", "isReady", "isReady = true;"],
  ])("may use a parameter in a listener, once %s has changed", (start, condition, change) => {
    const source = tool(`handler(args) { ${start} const socket = connect(args.gate);
      socket.on("message", () => { if (${condition}) socket.send(args.loud); }); ${change} }`);
    expect(findings({ "open.ts": source, ...MCP })).toEqual([]);
  });

  test("may be any entry of a table of functions", () => {
    const source = (second) => `const WAYS = { front: (args) => fetch(args.gate), back: ${second} };
      ${tool("handler: (args) => WAYS[args.gate](args)")}`;
    expect(findings({ "open.ts": source("() => knock()"), ...MCP })).toEqual(UNREAD);
    expect(findings({ "open.ts": source("(args) => knock(args.loud)"), ...MCP })).toEqual([]);
  });

  test("may be a method of a class that has the tool's name", () => {
    const source = `${tool("")} class Open { name = "open";
      private label(args) { return show(args.gate, args.loud); }
      execute(client, args) { return client.open(args.gate); } }`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual(UNREAD);
  });

  test.each([
    ["console.error(copy);", UNREAD],
    ["log.info(copy);", UNREAD],
    ["send(copy);", []],
  ])("that copies its arguments one by one, for %s", (use, expected) => {
    const source = `import * as winston from "winston";
      class Log { constructor(private inner: winston.Logger) {} info(meta) { this.inner.info(meta); } }
      const log = new Log(winston.createLogger());
      ${tool(`handler(args) { const copy = {};
        for (const [key, value] of Object.entries(args)) copy[key] = key === "pin" ? "*" : value;
        ${use} return fetch(args.gate); }`)}`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual(expected);
  });

  test.each([
    ["args", ["ignored-keyword maximum"]],
    ["schemas.get(name).parse(args)", []],
  ])("that a server looks up, and gives %s", (given, expected) => {
    const source = `export const tool = { name: "wait", description: "d",
        inputSchema: { type: "object", properties: { seconds: { type: "integer", maximum: 9 } } } };
      export const all = { wait: (args) => setTimeout(ring, args.seconds) };`;
    const server = `server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
      const { name, arguments: args } = params; return handlers.get(name)(${given}); });`;
    expect(findings({ "wait.ts": source, "server.ts": server, ...MCP })).toEqual(expected);
  });

  test.each([
    ["open", []],
    ["shut", ["undeclared-read method"]],
  ])("that compares an undeclared key with %j", (word, expected) => {
    const source = tool(
      `handler: (args) => fetch(args.gate, args.loud, args.method === "${word}")`,
    );
    expect(findings({ "open.ts": source, ...MCP })).toEqual(expected);
  });

  test.each([
    ["`Opening ${args.gate} is to come.`", "hint"],
    ["fetch(args.gate)", "warning"],
  ])("that returns %s leaves two parameters unread as a %s", (result, severity) => {
    const source = tool(`handler: (args) => ${result}`).replace('"loud"', '"slow": {}, "loud"');
    expect(open({ "open.ts": source, ...MCP }).findingsIn(at("open.ts"))).toMatchObject(
      Array(2).fill({ rule: "unread-param", severity }),
    );
  });

  test("may be all that a CommonJS module exports", () => {
    expect(
      findings({
        "index.js": `const handler = require("./open");\n${tool("handler")}`,
        "open.js": "function run(args) { return open(args.gate); }\nmodule.exports = run;",
        ...MCP,
      }),
    ).toEqual(UNREAD);
  });

  test("is not a function that has the tool's name and reads other things", () => {
    const source = `${tool("")}
      function explain(problem, operation) { if (operation === "open") return report(problem.fields); }`;
    expect(findings({ "open.ts": source, ...MCP })).toEqual([]);
  });

  const gate = `import { tool } from "ai"; import { z } from "zod";
    export const open = tool({
      description: "d",
      inputSchema: z.object({ gate: z.string(), title: z.string(), loud: z.boolean() }),
      execute: ({ gate }) => fetch(gate),
    });`;

  test("is not in doubt because a loader branches on the name", () => {
    const loader =
      'names.map((name) => { switch (name) { case "open": return import("./open"); } });';
    expect(findings({ "open.ts": gate, "load.ts": loader, ...AI })).toEqual([
      "unread-param title",
      "unread-param loud",
    ]);
  });

  test("leaves to the page what only the page shows", () => {
    const page =
      'function Part({ part }) { switch (part.type) { case "tool-open": return <b>{part.input.title}</b>; } }';
    expect(findings({ "open.ts": gate, "part.tsx": page, ...AI })).toEqual(["unread-param loud"]);
  });
});

test("a trait's handler may take its associated type by `&mut`", () => {
  const source = `#[derive(Deserialize)] pub struct Input { gate: Option<String>, loud: Option<bool> }
    impl Tool for Open {
      type Input = Input;
      fn spec(&self) -> ToolSpec { ToolSpec { name: "open", description: "d", parameters_schema: json!(${SCHEMA}) } }
      async fn execute<'a>(&self, context: &mut Context<'a>, input: &mut Self::Input) { open(&input.gate) }
    }`;
  expect(findings({ "src/lib.rs": source, ...CRATE })).toEqual(UNREAD);
});

describe("a schema", () => {
  test("is read through a server's own method that takes `...args`", () => {
    const files = {
      "gates.ts": `import { z } from "zod"; import type { Yard } from "./yard";
        export function add(yard: Yard) { yard.offer("open", "Opens.", { gate: z.string() }, (args) => open(args)); }`,
      "yard.ts": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
        export class Yard extends McpServer {
          offer(...given) { return this.sort("guest", given); }
          private sort(role, [name, ...rest]) { const run = rest.pop(); return this.registerTool(name, { inputSchema: rest[1] }, run); }
        }`,
      ...MCP,
    };
    const workspace = open(files);
    workspace.tools();
    const [tool] = workspace.toolsIn(at("gates.ts"));
    expect(tool.framework.name).toBe("mcp-sdk");
    expect(tool.schema.entries.map(({ name }) => name)).toContain("required");
  });

  test.each([
    "(schema) => { if (process.env.SITE) return schema; return more(schema); }",
    "(schema) => (process.env.SITE ? schema : more(schema))",
  ])("has what both ways of %s share", (pick) => {
    const source = `const more = (schema) => ({ ...schema, properties: { ...schema.properties, site: {} }, required: ["gate", "site"] });
      const pick = ${pick};
      const tool = { name: "open", inputSchema: pick({ type: "object", properties: { gate: { type: "string" } }, required: ["gate"] }) };`;
    const more = { $unknown: "more may be added at run time" };
    expect(schemasIn({ "open.ts": source, ...MCP }).open).toEqual({
      type: "object",
      properties: { gate: { type: "string" }, ...more },
      required: ["gate", more],
    });
  });
});

describe("the `wrappers` setting", () => {
  test("describes a function in TypeScript", () => {
    const source = `kit.action(auth, { id: "open", about: "d", takes: ${SCHEMA} }, (args) => open(args.gate));`;
    const wrappers = {
      action: { name: "1.id", description: "1.about", schema: "1.takes", handler: 2 },
    };
    expect(findings({ "open.ts": source, ...MCP })).toEqual([]);
    expect(findings({ "open.ts": source, ...MCP }, { wrappers })).toEqual(UNREAD);
  });

  test("describes a method in Rust", () => {
    const source = `fn add(kit: &mut Kit) { kit.action(json!(${SCHEMA}), "open", |args| open(args["gate"].as_str())); }`;
    const wrappers = { action: { name: 1, schema: 0, handler: 2 } };
    expect(findings({ "src/lib.rs": source, ...CRATE }, { wrappers })).toEqual(UNREAD);
  });

  test.each([
    ['{ "name": 0 }', "This has to say where `schema` stands."],
    ['{ "name": -1, "schema": 1 }', "takes the index of an argument here"],
    ['{ "name": "id", "schema": 1 }', "takes the index of an argument here"],
    ['{ "name": 0, "schema": 1, "handlr": 2 }', "Did you mean `handler`?"],
  ])("says what is wrong with %s", (form, message) => {
    const text = `{ "wrappers": { "action": ${form} } }`;
    const { problems } = parseConfig({ file: "slotlint.json", text });
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
  });
});

describe("an unread parameter is found", () => {
  test.each([
    'if (!args) throw new Error("No arguments");',
    'if (typeof args !== "object" || Array.isArray(args)) return fail();',
    "args = args ?? {};",
  ])("after %s", (guard) => {
    const source = `const tools = ${LIST};
      server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args = {} } }) => {
        ${guard}
        if (name === "open") return open(args.gate);
      });`;
    expect(findings({ "server.ts": source, ...MCP })).toEqual(UNREAD);
  });

  test("behind the `.0` of rmcp's `Parameters`", () => {
    const source = `#[derive(Deserialize, JsonSchema)] struct Open { gate: String, loud: bool }
      impl Yard {
        #[tool(description = "d")] fn open(&self, p: Parameters<Open>) -> String { self.run(p.0) }
        fn run(&self, open: Open) -> String { swing(open.gate) }
      }`;
    expect(findings({ "src/lib.rs": source, ...CRATE })).toEqual(["unread-param loud"]);
  });

  test("where a call's own methods give the arguments", () => {
    const source = `pub struct Call { parameters: Value }
      impl Call { fn text(&self, key: &str) -> Option<&str> { self.parameters.get(key)?.as_str() } }
      impl Tool for Open {
        fn name(&self) -> &str { "open" }
        fn parameters_schema(&self) -> Value { json!(${SCHEMA}) }
        fn execute(&self, call: Call) { swing(call.text("gate")) }
      }`;
    expect(findings({ "src/lib.rs": source, ...CRATE })).toEqual(UNREAD);
  });

  test("as a tool's only option, unless its handler is a stub", () => {
    const tool = (handler) => ({
      "list.ts": `export const tool = { name: "list", description: "d", handler: ${handler},
        inputSchema: { "type": "object", "properties": { "loud": { "type": "boolean" } } } };`,
      ...MCP,
    });
    expect(findings(tool("() => listGates()"))).toEqual(UNREAD);
    expect(findings(tool('() => "Not yet"'))).toEqual([]);
  });
});

test("a tool may keep its options in an object of their own", () => {
  const source = `export const tool = { name: "open", config: { description: "d", inputSchema: ${SCHEMA} }, handler: (args) => open(args.gate) };`;
  expect(Object.keys(schemasIn({ "open.ts": source, ...MCP }))).toEqual(["open"]);
  expect(findings({ "open.ts": source, ...MCP })).toEqual(UNREAD);
});

test("the arguments stand beside the name, whatever other JSON a dispatcher takes", () => {
  const source = `fn tools() -> Value { json!(${LIST}) }
    fn call(id: Value, params: Option<Value>) {
      let Some(params) = params else { return };
      match params["name"].as_str().unwrap_or("") { "open" => open(params["arguments"]["gate"].as_str()), _ => () }
    }`;
  expect(findings({ "src/lib.rs": source, ...CRATE })).toEqual(UNREAD);
});

test.each([
  ["gate", UNREAD],
  ["gateName", []],
])("a caller that reshapes the arguments may rename them, for a read of %s", (key, expected) => {
  const source = `export const tool = { name: "open", description: "d", inputSchema: ${SCHEMA}, handler: (args) => open(args.${key}) };
    export function call(tool, args) { const tidy = (all) => Object.fromEntries(Object.entries(all)); return tool.handler(tidy(args)); }`;
  expect(findings({ "open.ts": source, ...MCP })).toEqual(expected);
});

describe("a finding is a warning only where an author would act", () => {
  const severities = (files) => {
    const workspace = open({ ...files, ...MCP });
    return Object.keys(files).flatMap((name) =>
      workspace.findingsIn(at(name)).map(({ rule, severity }) => `${severity} ${rule}`),
    );
  };
  const tool = (name, properties, body) =>
    `export const ${name} = { name: "${name}", description: "d", inputSchema: { type: "object", properties: { ${properties} } }, handler: (args) => ${body} };`;
  const GATE = 'gate: { type: "string" }';

  test.each([
    ["args.wait ?? 800", "hint"],
    ['typeof args.wait === "number" ? args.wait : 800', "hint"],
    ["args.wait", "warning"],
  ])("a name that is read as %s is a %s", (read, severity) => {
    expect(severities({ "a.ts": tool("open", GATE, `open(args.gate, ${read})`) })).toEqual([
      `${severity} undeclared-read`,
    ]);
  });

  test("a name with a stand-in was forgotten if another tool declares it", () => {
    const other = tool("shut", 'wait: { type: "integer" }', "shut(args.wait)");
    const source = tool("open", GATE, "open(args.gate, args.wait ?? 800)") + other;
    expect(severities({ "a.ts": source })).toEqual(["warning undeclared-read"]);
  });

  test.each([
    ['{ "gate": { "type": "string" } }, "required": ["gate"]', ["hint unvalidated-dispatcher"]],
    ['{ "gate": { "enum": ["north"] } }', ["hint unchecked-value", "hint unvalidated-dispatcher"]],
  ])("a dispatcher that lets %s through", (properties, expected) => {
    const source = `const tools = [{ name: "open", description: "d", inputSchema: { type: "object", "properties": ${properties} } }];
      server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
        if (params.name === "open") return open(params.arguments.gate);
      });`;
    expect(severities({ "a.ts": source })).toEqual(expected);
  });

  test("a dispatcher that lets the keywords of two tools through", () => {
    const schema = '{ type: "object", properties: { gate: { enum: ["north", "south"] } } }';
    const source = `const tools = [{ name: "open", inputSchema: ${schema} }, { name: "shut", inputSchema: ${schema} }];
      server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
        if (params.name === "open") return open(params.arguments.gate);
        if (params.name === "shut") return shut(params.arguments.gate);
      });`;
    expect(severities({ "a.ts": source })).toContain("warning unvalidated-dispatcher");
  });

  test.each([
    ['type: "string"', '["label"]', "hint"],
    ['type: "string"', "[]", "warning"],
    ['type: "integer"', '["label"]', "warning"],
  ])("an unread parameter with %s, where %s is required, is a %s", (schema, required, severity) => {
    const source = tool("open", `${GATE}, label: { ${schema} }`, "open(args.gate)").replace(
      "properties",
      `required: ${required}, properties`,
    );
    expect(severities({ "a.ts": source })).toEqual([`${severity} unread-param`]);
  });

  test("a constant's lost flag is said once", () => {
    const source = `import { z } from "zod";
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      const server = new McpServer();
      const ID = /^[a-f]+$/i;
      server.registerTool("open", { inputSchema: { from: z.string().regex(ID), to: z.string().regex(ID) } }, (args) => open(args));`;
    const withZod3 = packageWith({ "@modelcontextprotocol/sdk": "^1.25.0", zod: "^3.25.76" });
    expect(findings({ "a.ts": source, ...withZod3 })).toEqual(["lost-regex-flag /^[a-f]+$/i"]);
  });
});

test("a logger's `tool` method declares none", () => {
  const source =
    'function serve(request) { logger.tool(request.params.name, "start", { at: now() }); }';
  expect(open({ "a.ts": source, ...MCP }).tools()).toEqual([]);
});

describe("in Rust", () => {
  const rust = (source) => findings({ "src/lib.rs": source, ...CRATE });
  const EXECUTE = 'fn execute(&self, args: Value) { swing(args["gate"].as_str()) }';
  const toolWith = (properties, body, rest = "") => `${rest} impl Tool for Open {
    fn name(&self) -> &str { "open" }
    fn parameters_schema(&self) -> Value { json!({ "type": "object", "properties": { ${properties} } }) }
    fn execute(&self, args: Value) -> Result<String> { ${body} }
  }`;

  test("a registry may be given a value whose trait has the handler", () => {
    expect(
      rust(`struct Open(Yard); impl Handler for Open { ${EXECUTE} }
        fn add(all: &mut Registry, yard: Yard) { all.register("open", "d", json!(${SCHEMA}), Open(yard)); }`),
    ).toEqual(UNREAD);
  });

  test("a type's own `impl` may have the definition and the handler", () => {
    expect(
      rust(`impl Open {
        fn definition(&self) -> Definition { Definition { name: "open", description: "d", parameters: json!(${SCHEMA}) } }
        ${EXECUTE}
      }`),
    ).toEqual(UNREAD);
  });

  test("a raw read beside a derived schema is held against it", () => {
    expect(
      rust(`#[derive(JsonSchema)] struct Open { gate_id: u32 }
        fn tool() -> Tool { Tool::new("open", "d", schema_for!(Open)) }
        fn run(name: &str, given: JsonObject) -> Option<u64> { match name { "open" => given.get("id")?.as_u64(), _ => None } }`),
    ).toEqual(['undeclared-read "id"']);
  });

  test("an accessor loses nothing that an earlier arm takes", () => {
    const id = '"id": { "type": ["string", "integer"] }';
    const arms = "Some(Value::String(text)) => by_text(text), Some(other) => by_id(other.as_u64())";
    expect(rust(toolWith(id, `match args.get("id") { ${arms}, None => all() }`))).toEqual([]);
    expect(rust(toolWith(id, 'by_id(args["id"].as_u64())'))).toEqual(["lossy-accessor as_u64"]);
  });

  test("`Vec::<T>::deserialize` parses a list", () => {
    const gates =
      '"gates": { "type": "array", "items": { "type": "object", "properties": { "id": { "type": "integer" } }, "required": ["id"] } }';
    const body = 'swing(Vec::<Gate>::deserialize(&args["gates"])?)';
    expect(rust(toolWith(gates, body, "#[derive(Deserialize)] struct Gate { id: i64 }"))).toEqual(
      [],
    );
  });

  test("a default arm that says what the default's own arm says is no fall-through", () => {
    const way = '"way": { "enum": ["push", "pull"] }';
    const body = (last) =>
      `swing(match args["way"].as_str().unwrap_or("push") { "push" => Way::Push, "pull" => Way::Pull, _ => ${last} })`;
    expect(rust(toolWith(way, body("Way::Push")))).toEqual(['unchecked-value "enum"']);
    expect(rust(toolWith(way, body("Way::Pull")))).toEqual(["enum-fallthrough Way::Pull"]);
  });

  test.each([
    ['let Some(gate) = gate else { return Err("gate is required".into()) }; Ok(swing(gate))', []],
    ["Ok(swing(gate))", ["unpaired-attribute required"]],
  ])("`schemars(required)` on an `Option` is judged by %s", (body, expected) => {
    expect(
      rust(`#[derive(Deserialize, JsonSchema)] struct Open { #[schemars(required)] gate: Option<String> }
        #[tool(description = "d")] fn open(Parameters(Open { gate }): Parameters<Open>) -> Result<String, String> { ${body} }`),
    ).toEqual(expected);
  });
});

describe("in TypeScript", () => {
  test("a dispatcher may compare with the `name` of the tool's variable", () => {
    const source = `const openTool = { name: "open", description: "d", inputSchema: ${SCHEMA} };
      server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
        switch (params.name) { case openTool.name: return open(params.arguments.gate); }
      });`;
    expect(findings({ "a.ts": source, ...MCP })).toEqual(UNREAD);
  });

  test("a helper may take the server before the name", () => {
    const source = `function add(server) { registerAppTool(server, "open", { description: "d", inputSchema: ${SCHEMA} }, run); }`;
    expect(Object.keys(schemasIn({ "a.ts": source, ...MCP }))).toEqual(["open"]);
  });

  const zodTool = (schema, body) =>
    findings({
      "a.ts": `import { tool } from "ai"; import { z } from "zod";
        export const open = tool({ description: "d", inputSchema: ${schema}, execute: (args) => { ${body} } });`,
      ...AI,
    });

  test("only a refinement of the whole object may read any field", () => {
    const body = "return fetch(args.gate);";
    expect(zodTool("z.object({ gate: z.string().refine(ok), loud: z.boolean() })", body)).toEqual([
      "unread-param loud",
    ]);
    expect(zodTool("z.object({ gate: z.string(), loud: z.boolean() }).refine(ok)", body)).toEqual(
      [],
    );
  });

  test("the names of the arguments are no use of their values", () => {
    const schema = "z.object({ gate: z.string(), loud: z.boolean() })";
    const each = (use) => `for (const key of Object.keys(args)) ${use}; return fetch(args.gate);`;
    expect(zodTool(schema, each("check(key)"))).toEqual(["unread-param loud"]);
    expect(zodTool(schema, each("check(args[key])"))).toEqual([]);
  });

  test("one item of a list is not refused for want of another", () => {
    const schema = 'z.object({ ways: z.array(z.enum(["push", "pull"])) })';
    expect(
      zodTool(
        schema,
        'if (!args.ways.includes("push")) throw new Error("No"); return fetch(args.ways);',
      ),
    ).toEqual([]);
  });
});

test.each([
  ["Loud", "hint"],
  ['Loud.describe("Rings this gate.")', "warning"],
  ["z.boolean().optional()", "warning"],
])("an unread option that is written as %s is a %s", (option, severity) => {
  const source = `import { tool } from "ai"; import { z } from "zod";
    const Loud = z.boolean().optional().describe("Makes a noise.");
    export const open = tool({ description: "d", inputSchema: z.object({ gate: z.string(), loud: ${option} }), execute: ({ gate }) => fetch(gate) });`;
  expect(open({ "open.ts": source, ...AI }).findingsIn(at("open.ts"))).toMatchObject([
    { rule: "unread-param", severity },
  ]);
});

test.each([
  ["send(text)", "send(body)", []],
  ["send(text)", "()", ["lossy-accessor as_str"]],
])("an accessor's miss goes on to %s or %s", (hit, miss, expected) => {
  const source = `impl Tool for Post {
    fn name(&self) -> &str { "post" }
    fn input_schema(&self) -> Value { json!({ "type": "object", "properties": { "body": { "type": ["string", "object"] } } }) }
    fn execute(&self, args: Value) { let body = &args["body"]; if let Some(text) = body.as_str() { ${hit} } else { ${miss} } }
  }`;
  expect(findings({ "src/lib.rs": source, ...CRATE })).toEqual(expected);
});

test("a branch that hands whole calls elsewhere does not undo the tool's own check", () => {
  const source = `const tool = { name: "wait", description: "d",
      inputSchema: { type: "object", properties: { seconds: { type: "integer", maximum: 9 } } } };
    server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args } }) => {
      if (remote.isOn()) return remote.call(args);
      if (name === "wait") { if (args.seconds > 9) throw new Error("No"); return wait(args.seconds); }
    });`;
  expect(findings({ "server.ts": source, ...MCP })).toEqual([]);
});
