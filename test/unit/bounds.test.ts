import { expect, test } from "vitest";
import { isFullyRead } from "../../server/src/schema/known-part";
import { at, open, schemasIn } from "../support/engine";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const zod = (head, field) =>
  `import { z } from "zod/v3"; ${head} server.registerTool("t", { inputSchema: { a: ${field} } }, run);`;
const DERIVE = "#[derive(Deserialize, JsonSchema, Serialize, Default)]";
const rmcp = (types) => ({
  "lib.rs": `${types} #[tool] fn t(&self, Parameters(a): Parameters<T0>) { run(a) }`,
});

test.each([
  [
    "an import cycle",
    {
      "a.ts": zod('import { x } from "./b";', "x"),
      "b.ts": 'export * from "./c";',
      "c.ts": 'export * from "./b";',
    },
    false,
  ],
  [
    "a chain of 200 re-exports",
    {
      "a.ts": zod('import { x } from "./0";', "x"),
      ...Object.fromEntries(times(200, (n) => [`${n}.ts`, `export { x } from "./${n + 1}";`])),
    },
    false,
  ],
  [
    "a schema that doubles 60 times",
    {
      "a.ts": zod(
        `const s0 = z.string(); ${times(60, (n) => `const s${n + 1} = z.tuple([s${n}, s${n}]);`).join("")}`,
        "s60",
      ),
    },
    false,
  ],
  [
    "a lazy schema that never ends",
    {
      "a.ts": zod(
        "const f = () => z.object({ b: z.lazy(() => f()), c: z.lazy(() => f()) });",
        "f()",
      ),
    },
    false,
  ],
  [
    "a lazy schema that is only itself",
    { "a.ts": zod("const s = z.lazy(() => s);", "s") },
    undefined,
  ],
  [
    "a wrapper that calls itself",
    {
      "a.ts": `${zod("", "z.string()")} function addTool(name, s) { addTool(name, s); addTool(name, s); server.registerTool(name, { inputSchema: s }, run); } addTool("u", {});`,
    },
    true,
  ],
  [
    "a recursive struct",
    rmcp(`${DERIVE} struct T0 { #[serde(default)] a: Option<Box<T0>>, b: Vec<T0> }`),
    true,
  ],
  [
    "a struct that flattens itself",
    rmcp(`${DERIVE} struct T0 { #[serde(flatten)] a: Box<T0>, #[serde(flatten)] b: Box<T0> }`),
    false,
  ],
  [
    "a generic type that grows",
    rmcp(`type T0 = G<u8>; ${DERIVE} struct G<T> { a: Option<Box<G<(T, T)>>>, b: T }`),
    undefined,
  ],
  ["an alias of itself", rmcp("type T0 = (T0, T0, T0);"), false],
  [
    "a default that doubles 60 times",
    rmcp(
      `${times(60, (n) => `${DERIVE} #[serde(default)] struct T${n} { a: T${n + 1}, b: T${n + 1} }`).join(" ")} ${DERIVE} struct T60 {}`,
    ),
    undefined,
  ],
])("%s is read to an end", (_, files, isWhole) => {
  const workspace = open(files);
  const file = at(Object.keys(files)[0]);
  const [tool] = workspace.toolsIn(file);
  expect(workspace.findingsIn(file).filter(({ message }) => message.includes("failed"))).toEqual(
    [],
  );
  expect(isFullyRead(tool)).toEqual(isWhole ?? expect.any(Boolean));
});

test("thousands of aliases with the same short names leave a constant unknown", () => {
  const aliases = times(5000, (n) => `function f${n}(e) { var t = e.a${n}; t.x = 1; var e = t.b }`);
  const source = `const e = { type: "object" }; export const t = { name: "t", inputSchema: e }; ${aliases.join("\n")}`;
  expect(open({ "a.js": source }).toolsIn(at("a.js")).map(isFullyRead)).toEqual([false]);
});

test.each([
  [
    "a.ts",
    zod(
      `const s0 = z.string(); ${times(14, (n) => `const s${n + 1} = z.object({ a: s${n}, b: s${n} });`).join("")}`,
      "s14",
    ).replace("v3", "v4"),
    "repeats over",
  ],
  [
    "a.ts",
    zod("", `${"z.object({ a: ".repeat(900)}z.string()${" })".repeat(900)}`),
    "nested more than",
  ],
])("%s, past a limit, says so in one finding", (name, text, limit) => {
  const findings = open({ [name]: text }, { targets: ["openai-strict"] }).findingsIn(at(name));
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining(limit)]);
});

test("types that are inlined twice at each of 14 levels are read in part", () => {
  const types = times(
    14,
    (n) => `${DERIVE} #[schemars(inline)] struct T${n} { a: T${n + 1}, b: T${n + 1} }`,
  );
  const workspace = open(rmcp(`${types.join(" ")} ${DERIVE} struct T14 { n: u8 }`));
  expect([workspace.findingsIn(at("lib.rs")), workspace.tools().map(isFullyRead)]).toEqual([
    [],
    [false],
  ]);
});

test("a long row of joined strings is not deep", () => {
  const text = zod("", `z.string().describe(${times(300, () => '"a"').join(" + ")})`);
  expect(schemasIn({ "a.ts": text }).t.properties.a.description).toBe("a".repeat(300));
});
