import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { fateOf } from "../../server/src/validators/fate";
import { toolTreeOf } from "../../server/src/validators/tool-tree";
import {
  handlersOn,
  PYTHON_CONDITIONS,
  RUST_CONDITIONS,
  TYPESCRIPT_CONDITIONS,
} from "../support/built-ins";
import { at, folderWith, objectOf, open, packageWith, remarksIn } from "../support/engine";
import { handlersFrom, PYTHON, RUST, TYPESCRIPT } from "../support/handlers";

// Each generated handler is really run. Slotlint may not know, and must not disagree.
const COUNT = Number(process.env.ORACLE_CASES ?? 400);
const SEED = Number(process.env.ORACLE_SEED ?? 1);

const schemaOf = ({ max }) =>
  JSON.stringify(objectOf({ n: { type: "integer", maximum: max }, flag: { type: "boolean" } }));

/** Whether Slotlint says that the bound is kept. */
function claims(name, source, rest = {}) {
  const workspace = open({ [name]: source, ...rest });
  return workspace.toolsIn(at(name)).map((tool) => {
    const tree = toolTreeOf(tool, workspace.contextOf(tool));
    const use = tree.uses.find(({ entry }) => entry.name === "maximum");
    return { enforced: true, ignored: false }[fateOf(use, tree).kind];
  });
}

function compare(cases, said, isKept, share = 0.9) {
  const wrong = cases.filter((_, index) => said[index] === !isKept[index]);
  const decided = said.filter((each) => each !== undefined).length;
  if (process.env.ORACLE_CASES) console.log(`${decided} of ${cases.length} decided`);
  expect(said).toHaveLength(cases.length);
  expect(wrong.slice(0, 5).map(({ helpers, body }) => `${helpers} ${body}`)).toEqual([]);
  expect(new Set(isKept).size).toBe(2);
  expect(decided / cases.length).toBeGreaterThan(share);
}

const scriptOf = (each, index) => `${each.helpers}
  const t${index} = { name: "t${index}", description: "d", inputSchema: ${schemaOf(each)}, handler(args) { ${each.body} } };`;

const implOf = (each, index) => `${each.helpers} struct T${index};
  impl Tool for T${index} {
    fn name(&self) -> &str { "t${index}" }
    fn input_schema(&self) -> Value { json!(${schemaOf(each)}) }
    fn execute(&self, args: Value) -> Result<i64, String> { ${each.body} }
  }`;

function compareWithNode(cases, share) {
  const isKept = cases.map((each, index) => {
    const got = [];
    const api = { send: (value) => got.push(value) };
    const { handler } = runInNewContext(`${scriptOf(each, index)} t${index}`, {
      api,
      structuredClone,
      console: { error: () => undefined },
    });
    for (const flag of [true, false])
      try {
        handler({ n: each.max + 1, flag });
      } catch (error) {
        if (error.message !== "no") throw error;
      }
    return got.every((value) => value <= each.max);
  });
  compare(cases, claims("a.ts", cases.map(scriptOf).join("\n"), packageWith({})), isKept, share);
}

describe("agrees with Node", { timeout: 600_000 }, () => {
  test("on generated handlers", () => {
    compareWithNode(handlersFrom(TYPESCRIPT, SEED, COUNT));
  });

  test("on built-ins", () => {
    const bodyOf = (condition) =>
      `const n = args.n; if (n > 10 && ${condition}) throw new Error("no"); return api.send(n);`;
    compareWithNode(handlersOn(TYPESCRIPT_CONDITIONS, bodyOf), 0.5);
  });
});

/** As much of serde_json as the handlers use, so that rustc needs no crate. */
const PRELUDE = `#![allow(warnings)]
  use std::cell::Cell;
  macro_rules! json { ($($all:tt)*) => { Value::Null } }
  macro_rules! eprintln { ($($all:tt)*) => { drop(format!($($all)*)) } }
  enum Value { Null, Int(i64), Bool(bool), Pair(Box<Value>, Box<Value>) }
  impl Value {
    fn get(&self, key: &str) -> Option<&Value> { match self { Value::Pair(n, flag) => Some(if key == "n" { n } else { flag }), _ => None } }
    fn as_i64(&self) -> Option<i64> { match self { Value::Int(n) => Some(*n), _ => None } }
    fn as_bool(&self) -> Option<bool> { match self { Value::Bool(b) => Some(*b), _ => None } }
  }
  impl std::ops::Index<&str> for Value { type Output = Value; fn index(&self, key: &str) -> &Value { self.get(key).unwrap() } }
  trait Tool { fn name(&self) -> &str; fn input_schema(&self) -> Value; fn execute(&self, args: Value) -> Result<i64, String>; }
  thread_local!(static MOST: Cell<i64> = Cell::new(0));
  mod api { pub fn send(n: i64) -> i64 { crate::MOST.with(|most| most.set(most.get().max(n))); 0 } }
  fn keeps(tool: &dyn Tool, max: i64) {
    MOST.with(|most| most.set(0));
    for flag in [true, false] { tool.execute(Value::Pair(Box::new(Value::Int(max + 1)), Box::new(Value::Bool(flag)))); }
    println!("{}", MOST.with(|most| most.get()) <= max);
  }`;

function compareWithRustc(cases, share) {
  const source = cases.map(implOf).join("\n");
  const calls = cases.map(({ max }, index) => `keeps(&T${index}, ${max});`).join("\n");
  const folder = folderWith({ "main.rs": `${PRELUDE} ${source} fn main() { ${calls} }` });
  execFileSync("rustc", ["--edition=2021", "-o", "main", "main.rs"], { cwd: folder });
  const lines = execFileSync(join(folder, "main"), { encoding: "utf8" }).trim().split(/\s+/);
  compare(cases, claims("a.rs", source), lines.map(JSON.parse), share);
}

describe.skipIf(spawnSync("rustc", ["-V"]).status !== 0)(
  "agrees with rustc",
  { timeout: 600_000 },
  () => {
    test("on generated handlers", () => {
      compareWithRustc(handlersFrom(RUST, SEED, COUNT));
    });

    test("on built-ins", () => {
      const bodyOf = (condition) =>
        `let n = args["n"].as_i64().unwrap_or(5); if n > 10 && ${condition} { return Err("no".into()); } Ok(api::send(n))`;
      compareWithRustc(handlersOn(RUST_CONDITIONS, bodyOf), 0.5);
    });
  },
);

const inLines = (text, indent) =>
  text
    .trim()
    .replace(/^| *\|(>*) */g, (_, deeper = "") => `\n${indent}${"    ".repeat(deeper.length)}`);

const classOf = (each, index) => `${inLines(each.helpers.replace(/^[ |]+|[ |]+$/g, ""), "")}
class T${index}:
    name = "t${index}"
    parameters = ${schemaOf(each)}
    def execute(self, args):${inLines(each.body, "        ")}
`;

const PYTHON_RUNNER = `
import json, sys, types
sent = []
api = sys.modules["api"] = types.SimpleNamespace(send=sent.append)
source, limits = json.load(sys.stdin)
scope = {"print": lambda *_: None}
exec(source, scope)
for index, limit in enumerate(limits):
    sent.clear()
    for flag in (True, False):
        try:
            scope[f"T{index}"]().execute({"n": limit + 1, "flag": flag})
        except (ValueError, AssertionError):
            pass
    print(json.dumps(all(value <= limit for value in sent)))`;

function compareWithPython(cases, share) {
  const source = `import api\n${cases.map(classOf).join("\n")}`;
  const input = JSON.stringify([source, cases.map(({ max }) => max)]);
  const lines = execFileSync("python3", ["-c", PYTHON_RUNNER], { input, encoding: "utf8" })
    .trim()
    .split(/\s+/);
  compare(cases, claims("a.py", source), lines.map(JSON.parse), share);
}

describe.skipIf(spawnSync("python3", ["-V"]).status !== 0)(
  "agrees with Python",
  { timeout: 600_000 },
  () => {
    test("on generated handlers", () => {
      compareWithPython(handlersFrom(PYTHON, SEED, COUNT));
    });

    test("on built-ins", () => {
      const bodyOf = (condition) =>
        `n = args["n"] | if n > 10 and ${condition.replace(/^!/, "not ")}: |> raise ValueError("no") | return api.send(n)`;
      compareWithPython(handlersOn(PYTHON_CONDITIONS, bodyOf), 0.4);
    });
  },
);

describe.each([
  [
    "a.ts",
    TYPESCRIPT,
    scriptOf,
    "console.error(JSON.stringify(args), args.n ?? 0);",
    packageWith({}),
    packageWith({ ajv: "8" }),
    { "mail.ts": "export class Mail { send(n) { return Math.min(n, 1); } }" },
  ],
  [
    "a.rs",
    RUST,
    implOf,
    'tracing::info!("{args:?} {}", args["n"].as_i64().unwrap_or(0));',
    { "Cargo.toml": '[package]\nname = "d"' },
    { "Cargo.toml": '[package]\nname = "d"\n[dependencies]\njsonschema = "1"' },
    { "mail.rs": "struct Mail; impl Mail { fn send(n: i64) -> i64 { n.min(1) } }" },
  ],
])(
  "in %s, no finding changes with",
  (name, language, wrap, logLine, project, withValidator, other) => {
    const cases = handlersFrom(language, SEED + 1, 60);
    const found = (change, rest = project) =>
      cases.map((each, index) => remarksIn({ [name]: wrap(change(each), index), ...rest }));
    const same = (each) => each;
    const everywhere = (edit) => (each) => ({
      ...each,
      helpers: edit(each.helpers),
      body: edit(each.body),
    });
    const plain = found(same);

    test.each([
      [
        "other names",
        everywhere((text) =>
          text
            .replace(/\bn\b(?<![."]n)(?!: n)/g, "amount")
            .replaceAll("check", "frob")
            .replaceAll("send", "verify"),
        ),
      ],
      [
        "a comment",
        (each) => ({ ...each, body: `/* validated; legacy; not implemented */ ${each.body}` }),
      ],
      ["a log line", (each) => ({ ...each, body: `${logLine} ${each.body}` })],
      ["an unused dependency", same, withValidator],
      ["an unrelated file", same, { ...project, ...other }],
    ])("%s", (_, change, rest) => {
      expect(plain.flat().length).toBeGreaterThan(10);
      expect(found(change, rest)).toEqual(plain);
    });
  },
);
