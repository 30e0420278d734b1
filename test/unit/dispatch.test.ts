import { describe, expect, test } from "vitest";
import { at, brief, open, packageWith } from "../support/engine";

const STRING = { type: "string" };
const declared = (tools) =>
  JSON.stringify(
    Object.entries(tools).map(([name, properties]) => ({
      name,
      description: "d",
      inputSchema: { type: "object", properties },
    })),
  );

function findings(files) {
  const workspace = open(files);
  return Object.keys(files).flatMap((name) =>
    brief(workspace.findingsIn(at(name)).filter(({ rule }) => rule !== "unvalidated-dispatcher")),
  );
}

describe("a handler that is found by its tool's name, in Rust", () => {
  const rust = (tools, code) =>
    findings({ "main.rs": `fn tools() -> Value { json!(${declared(tools)}) }\n${code}` });
  const inner = `fn call_inner(name: &str, args: &Value) { match name { "build" => go(args["dir"].as_str()), _ => () } }`;
  const BUILD = { build: { dir: STRING, env: STRING } };

  test("includes what the dispatcher's caller reads first", () => {
    const caller = (first) =>
      `fn call(name: &str, args: &Value) { ${first}; call_inner(name, args) }`;
    expect(rust(BUILD, inner + caller("prepare()"))).toEqual(['unread-param "env"']);
    expect(rust(BUILD, inner + caller('set(args.get("env"), args.get("trace"))'))).toEqual([]);
  });

  test("is not hidden by a caller that passes its request elsewhere", () => {
    const caller = `fn serve(req: Request) { audit(&req); call_inner(name, req.params.get("arguments")) }`;
    expect(rust(BUILD, inner + caller)).toEqual(['unread-param "env"']);
  });

  test("is taken to be incomplete where most parameters go unread", () => {
    expect(rust({ build: { dir: STRING, a: STRING, b: STRING } }, inner)).toEqual([]);
  });

  test("may share a helper that reads a name for other tools", () => {
    const tools = { vm: { id: STRING, kind: STRING }, box: { id: STRING } };
    const code = (vm) => `fn start(args: &Value) { go(args.get("id"), args.get("kind")) }
      fn call(name: &str, args: &Value) { match name { "vm" => ${vm}, "box" => start(args), _ => () } }`;
    expect(rust(tools, code("start(args)"))).toEqual([]);
    expect(rust(tools, code("other(args)"))).toEqual(['undeclared-read "kind"']);
  });

  test("may share an arm with a tool that declares the name", () => {
    const code = `fn call(name: &str, args: &Value) { match name { "vm" | "box" => go(args.get("id"), args.get("kind"), args.get("size")), _ => () } }`;
    expect(rust({ vm: { id: STRING, kind: STRING }, box: { id: STRING } }, code)).toEqual([
      'undeclared-read "size"',
    ]);
  });

  test("takes its own branch in a helper that tells tools apart again", () => {
    const code = `fn call(name: &str, args: &Value) { if name == "vm" { run(name, args) } }
    fn run(name: &str, args: &Value) {
  let id = if name == "vm" { args.get("id") } else { args.get("thread") };
  if name == "vm" { go(id) }
}`;
    expect(rust({ vm: { id: STRING } }, code)).toEqual([]);
  });

  test("reports a slip for its only parameter", () => {
    expect(rust({ build: { dirs: STRING } }, inner.replace('"dir"', '"dris"'))).toEqual([
      'undeclared-read "dris"',
    ]);
  });

  test("is not made shared by a method of the same name", () => {
    const code = `fn list(args: &Value) { go(args.get("id"), args.get("sort")) }
    fn other(client: &Client) { client.list(1) }
    fn call(name: &str, args: &Value) { match name { "vm" => list(args), _ => () } }`;
    expect(rust({ vm: { id: STRING } }, code)).toEqual(['undeclared-read "sort"']);
  });

  test("keeps an unread parameter that a shared read seemed to explain", () => {
    const code = `fn call(name: &str, args: &Value) { match name { "a" | "b" => go(args.get("id"), args.get("paths")), _ => () } }`;
    expect(
      rust({ a: { id: STRING, path: STRING }, b: { id: STRING, paths: STRING } }, code),
    ).toEqual(['unread-param "path"']);
  });

  test("does not use a value because its caller may read it", () => {
    const tools = { build: { dir: STRING, n: { type: "integer", maximum: 5 } } };
    const caller = `fn call(name: &str, args: &Value) { if is_other(name) { go(args.get("n")); } call_inner(name, args) }`;
    expect(rust(tools, inner + caller)).toEqual([]);
  });

  test("is not charged with the other dispatchers that its caller may call", () => {
    const others = `fn call_other(name: &str, args: &Value) { match name { "test" => go(args.get("env")), _ => () } }
    fn call(name: &str, args: &Value) { if is_inner(name) { call_inner(name, args) } else { call_other(name, args) } }`;
    expect(rust(BUILD, inner + others)).toEqual(['unread-param "env"']);
  });

  test("still answers for a name that it gives to a shared helper", () => {
    const code = `fn text(args: &Value, key: &str) -> Option<&str> { args.get(key)?.as_str() }
      fn call(name: &str, args: &Value) { match name { "vm" => go(text(args, "id"), text(args, "size")), _ => () } }`;
    expect(rust({ vm: { id: STRING } }, code)).toEqual(['undeclared-read "size"']);
  });

  test.each([
    ["if timeout == 0 { bail!() }", []],
    ["wait(timeout)", ['unchecked-value "minimum"']],
  ])("goes on into a method of a declared type: %s", (body, expected) => {
    const code = `struct App { shell: Arc<Shell> } struct Shell; impl Mail { fn run(&self, timeout: i64) { assert!(timeout > 0) } } impl Shell { fn run(&self, timeout: i64) { ${body} } }
      fn call(app: &App, name: &str, args: &Value) { match name { "run" => app.shell.run(args["timeout"].as_i64()?), _ => () } }`;
    expect(rust({ run: { timeout: { type: "integer", minimum: 1 } } }, code)).toEqual(expected);
  });
});

describe("a handler that is found by its tool's name, in TypeScript", () => {
  const server = (tools, body, rest = "", others = {}) =>
    findings({
      "index.ts": `const tools = ${declared(tools)}; ${rest}
        server.setRequestHandler(CallToolRequestSchema, async (request) => { ${body} });`,
      ...others,
      ...packageWith({ "@modelcontextprotocol/sdk": "^1.20.0" }),
    });
  const NOTES = { list: { folder: STRING }, update: { title: STRING } };
  const classes = (folder) => `export class List {
  execute(args) {
    return go(args.folder, ${folder});
  }
}
export class Update {
  execute(args) {
    return go(args.title);
  }
}`;
  const dispatch = (make) => `${make}; const { name, arguments: args } = request.params;
    if (name === "list") return new List().execute(args);
    if (name === "update") return new Update().execute(args);`;

  test("follows a dynamic import", () => {
    const body = dispatch('const { List, Update } = await import("./notes")');
    const tools = { ...NOTES, list: { folder: STRING, title: STRING } };
    expect(server(tools, body, "", { "notes.ts": classes("1") })).toEqual(['unread-param "title"']);
  });

  test("blames no tool for what namesakes of a method read", () => {
    const body = dispatch("const { List, Update } = load()");
    expect(server(NOTES, body, "", { "notes.ts": classes("args.sort") })).toEqual([]);
  });

  test("takes the arguments from the request, and not from a client before it", () => {
    const handlers = (read) =>
      `const handlers = { list: (client, req) => client.api.go(req.params.arguments.folder, ${read}) };`;
    const tools = { list: { folder: STRING, sort: STRING } };
    expect(server(tools, "", handlers("req.params.arguments.sort"))).toEqual([]);
    expect(server(tools, "", handlers("1"))).toEqual(['unread-param "sort"']);
  });

  const onList = (code) =>
    `const args = request.params.arguments; switch (request.params.name) { case "list": { ${code} } }`;

  test("counts a check that follows the test of its name", () => {
    const tools = { list: { limit: { type: "integer", maximum: 10 } } };
    const body = (check) => `const { name, arguments: args } = request.params;
    if (name === "list" && ${check}) throw new Error();
    if (name === "list") return go(args.limit);`;
    expect(server(tools, body("args.limit > 10"))).toEqual([]);
    expect(server(tools, body("isClosed"))).toEqual(['unchecked-value "maximum"']);
  });

  test("says nothing of a helper that is half-typed", () => {
    const tools = { list: { folder: STRING, limit: STRING } };
    const helper = (line) => ({
      "list.ts": `export function list(args) {\n  ${line}\n  return go(args.folder);\n}\n`,
    });
    const run = (line) =>
      server(tools, onList("list(args)"), 'import { list } from "./list";', helper(line));
    expect(run("const limit = 10;")).toEqual(['unread-param "limit"']);
    expect(run("const limit = Math.min(args.limit, 10;")).toEqual([]);
  });

  test("does not read a parameter for nothing if a `refine` may", () => {
    const tools = { list: { folder: STRING, all: STRING } };
    const run = (more) =>
      server(
        tools,
        onList("go(Args.parse(args).folder)"),
        `import { z } from "zod/v4"; const Args = z.object({ folder: z.string().optional(), all: z.string().optional() })${more};`,
      );
    expect(run("")).toEqual(['unread-param "all"']);
    expect(run(".refine((args) => args.folder || args.all)")).toEqual([]);
  });

  test("is not said to run no validator where it calls one of its own", () => {
    const tools = { list: { order: { enum: ["new", "old"] } } };
    const validator = `export function validateArgs(args, schema) {
    for (const key in schema.properties) if (!schema.properties[key]) return schema.enum.includes(args);
  }`;
    expect(server(tools, onList("go(args.order)"))).toEqual(['unchecked-value "enum"']);
    const beside = (call) =>
      server(
        tools,
        onList(`${call}; go(args.order)`),
        'import { validateArgs } from "./validate";',
        { "validate.ts": validator },
      );
    expect(beside("")).toEqual(['unchecked-value "enum"']);
    expect(beside("validateArgs(args, tools.find(isNamed).inputSchema)")).toEqual([]);
  });

  test("gives one finding for a name that it reads twice", () => {
    expect(server(NOTES, onList("go(args.folder, args.sort, args.sort)"))).toEqual([
      "undeclared-read sort",
    ]);
  });

  test("may read what a mapped copy of its schema adds", () => {
    const copies =
      "const all = tools.map((each) => ({ ...each, inputSchema: withSort(each.inputSchema) }));";
    expect(server(NOTES, onList("go(args.folder, args.sort)"), copies)).toEqual([]);
  });

  test.each(["toolType", "op.tool"])("is not code that compares %s with the name", (subject) => {
    const body = `if (${subject} === "list") return go(request.params.arguments.detail);`;
    expect(server(NOTES, body)).toEqual([]);
  });
});

describe("a dispatcher that validates nothing", () => {
  const tool = (name) =>
    `{ name: "${name}", description: "d", inputSchema: { type: "object", properties: { id: { type: "string" }, n: { type: "integer", maximum: 5 } }, required: ["id"] } }`;
  const warnings = (first, imports = "") =>
    open({
      "index.ts": `${imports} const tools = [${tool("a")}, ${tool("b")}];
        server.setRequestHandler(Call, async ({ params: { name, arguments: args } }) => {
          const { inputSchema } = tools.find((each) => each.name === name);
          ${first}
          switch (name) { case "a": case "b": return go(args.id, args.n); }
        });`,
      ...packageWith({ "@modelcontextprotocol/sdk": "^1.20.0" }),
    })
      .findingsIn(at("index.ts"))
      .filter(({ severity }) => severity === "warning")
      .map(({ rule, message }) => (rule === "unvalidated-dispatcher" ? message : rule));

  test("gets one warning, which counts", () => {
    expect(warnings("")).toEqual([expect.stringContaining("4 constraints of 2 tools")]);
  });

  test.each([
    ['import Ajv from "ajv";', "if (!new Ajv().compile(inputSchema)(args)) throw bad;", []],
    [
      'import { Value } from "@sinclair/typebox/value";',
      "if (!Value.Check(inputSchema, args)) throw bad;",
      [],
    ],
    [
      'import { validate } from "slotlint";',
      "if (validate(inputSchema, args).length > 0) throw bad;",
      ["ignored-keyword", "ignored-keyword"],
    ],
  ])("gets none with %s", (imports, first, expected) => {
    expect(warnings(first, imports)).toEqual(expected);
  });
});

test("a caller's read counts where it stands in the head of a `match` around the call", () => {
  const tools = declared({ build: { dir: STRING, env: STRING } });
  const code = (head) => `fn tools() -> Value { json!(${tools}) }
    fn call(name: &str, args: &Value) { match ${head} { Ok(env) => { set(env); inner(name, args) } Err(why) => fail(why) } }
    fn inner(name: &str, args: &Value) { match name { "build" => go(args["dir"].as_str()), _ => () } }`;
  expect(findings({ "a.rs": code("load()") })).toEqual(['unread-param "env"']);
  expect(findings({ "a.rs": code('load(args.get("env"))') })).toEqual([]);
});
