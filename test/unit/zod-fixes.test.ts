import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/model/edit";
import { actionsOn, at, open } from "../support/engine";
import { toolIn } from "../support/frameworks";

/** The schema's expression after each fix that is offered. */
function fixesOf(major, schema, target, prelude = "") {
  const { files } = toolIn("sdk", major, schema, prelude);
  const workspace = open(files, { targets: [target] });
  return workspace
    .findingsIn(at("tool.ts"))
    .flatMap((finding) => actionsOn(workspace, finding))
    .filter(({ kind, title }) => kind === "edit" && !title.startsWith("Ignore"))
    .map(({ edits }) => /inputSchema: ([^]*) \}, run/.exec(applyEdits(files["tool.ts"], edits))[1]);
}

const DAY = "2027-01-02T10:00:00+02:00";

/** A field, its target, a value that is sent, what the handler gets for it, and a value that stays refused. */
const CASES = [
  ["z.number().max(7).optional()", "openai-strict", null, undefined, 8],
  ["z.number().max(7).nullish()", "openai-strict", null, null, 8],
  ["z.number().max(7).nullable()\n  .optional() // why\n", "openai-strict", 7, 7, 8],
  ["z.date().min(new Date(0)).optional()", "mcp", DAY, new Date(DAY), "1960-01-01T00:00:00Z"],
  ['z.date({ /* keep */ message: "a date" })', "mcp", DAY, new Date(DAY), "soon"],
  ["z.bigint().min(0n)", "mcp", "12", 12n, "-1"],
].flatMap(([field, ...rest]) =>
  [3, 4].map((major) => [major, `z.object({ a: ${field} }).strict()`, ...rest]),
);

test.each(CASES)(
  "in Zod %i, the fix of %s keeps its checks and its value",
  async (major, schema, target, sent, got, refused) => {
    const [fixed, ...others] = fixesOf(major, schema, target);
    const { z } = await import(major === 3 ? "zod3" : "zod");
    const real = new Function("z", `return ${fixed}`)(z);
    expect([real.parse({ a: sent }).a, real.safeParse({ a: refused }).success, others]).toEqual([
      got,
      false,
      [],
    ]);
    expect(fixed.match(/keep|why|a date/g)).toEqual(schema.match(/keep|why|a date/g));
  },
);

test("what a fixed schema gives the handler still has its old type", () => {
  const text = [
    'import { z as z3 } from "zod3"; import { z as z4 } from "zod";',
    ...CASES.map(
      ([major, schema, target]) =>
        `{ const z = z${major}; let value = ${schema}.parse(0); value = ${fixesOf(major, schema, target)[0]}.parse(0); }`,
    ),
  ].join("\n");
  const file = resolve("fixed.mts");
  const options = { strict: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (resolve(path) === file ? text : ts.sys.readFile(path));
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([file], options, host));
  expect(
    errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " ")),
  ).toEqual([]);
});

test.each([
  ["z.strictObject({ a: z.number().max(100) })", "anthropic-strict", ""],
  ['z.strictObject({ a: z.number().max(100).describe("Days") })', "ollama", ""],
  ["z.strictObject({ a: z.number().default(5) })", "ollama", ""],
  ["z.strictObject({ a: Limit })", "openai-strict", "export const Limit = z.number().optional();"],
  ["z.object({ a: z.set(z.string()) })", "mcp", ""],
  ["z.object({ a: When.min(new Date(0)) })", "mcp", "const When = z.date();"],
])("no fix of %s would keep its checks and its other users", (schema, target, prelude) => {
  const { files } = toolIn("sdk", 4, schema, prelude);
  expect(open(files, { targets: [target] }).findingsIn(at("tool.ts"))).not.toEqual([]);
  expect(fixesOf(4, schema, target, prelude)).toEqual([]);
});

test("an object is closed with a call", () => {
  expect(fixesOf(4, "z.object({ a: z.string() })", "openai-strict")).toEqual([
    "z.object({ a: z.string() }).strict()",
  ]);
});
