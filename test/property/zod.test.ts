import * as fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../support/arbitraries";
import { judged, plain } from "../support/engine";
import { asJson, outcomeOf, toolIn } from "../support/frameworks";

const NAMES = ["a", "b", "c", "type"];
const oneOf = (...texts) => fc.constantFrom(...texts);
const chained = (start, ...methods) =>
  fc.tuple(start, fc.subarray(methods, { maxLength: 2 })).map((parts) => parts.flat().join(""));

const { shape } = fc.letrec((tie) => ({
  shape: fc.dictionary(oneOf(...NAMES), tie("field"), { minKeys: 1, maxKeys: 3 }).map(
    (fields) =>
      `{ ${Object.entries(fields)
        .map((pair) => pair.join(": "))
        .join(", ")} }`,
  ),
  object: chained(
    tie("shape").map((fields) => `z.object(${fields})`),
    ".partial()",
    ".extend({ b: z.boolean() })",
    ".merge(z.object({ c: shared }))",
    ".extend(base.pick({ a: true }).shape)",
    ".strict()",
    ".passthrough()",
    ".catchall(z.number())",
  ),
  field: chained(
    tie("core"),
    ".array()",
    ".nullable()",
    '.describe("x")',
    ".optional()",
    ".nullish()",
    ".readonly()",
  ),
  core: fc.oneof(
    { maxDepth: 3, depthSize: "small" },
    chained(
      oneOf("z.string()", "z.coerce.string()"),
      ".trim()",
      ".min(1)",
      ".max(LIMIT)",
      ".length(2)",
      ".email()",
      ".uuid()",
      ".datetime()",
      ".regex(/^a+$/)",
      '.startsWith("a")',
      '.default("aa")',
    ),
    chained(
      oneOf("z.number()", "z.coerce.number()"),
      ".int()",
      ".min(-1)",
      ".max(LIMIT * 2)",
      ".positive()",
      ".lt(9)",
      ".multipleOf(2)",
      ".default(2)",
      ".catch(2)",
    ),
    oneOf(
      "z.boolean()",
      "z.null()",
      "z.any()",
      'z.literal("a")',
      'z.enum(["a", "aa"])',
      "z.nativeEnum(Kinds)",
      "shared",
      "base.omit({ b: true })",
      "z.array(tree)",
      "z.object({ ...base.shape })",
    ),
    tie("object"),
    chained(
      tie("field").map((item) => `z.array(${item})`),
      ".min(1)",
      ".max(2)",
    ),
    tie("field").map((value) => `z.record(z.string(), ${value})`),
    fc
      .tuple(oneOf("union", "tuple"), tie("field"), tie("field"))
      .map(([kind, a, b]) => `z.${kind}([${a}, ${b}])`),
    tie("field").map(
      (field) =>
        `z.discriminatedUnion("type", [z.object({ type: z.literal("a"), a: ${field} }), z.object({ type: z.literal("aa") })])`,
    ),
  ),
}));

const PRELUDE = `const LIMIT = 3; const Kinds = { A: "a", B: "aa" }; const shared = z.string().min(2);
const base = z.object({ a: z.number(), b: z.string() });
const tree = z.lazy(() => z.object({ a: z.array(tree).optional() }));`;

const { args } = fc.letrec((tie) => ({
  args: fc.dictionary(oneOf(...NAMES), tie("value"), { noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 2 },
    oneOf(null, true, 0, 2, -3, 1.5, "", "a", "aa", " a ", "2", "a@b.co"),
    fc.array(tie("value"), { maxLength: 2 }),
    tie("args"),
  ),
}));

test.each([3, 4])(
  "a random tool in Zod %i is published and judged as by the MCP SDK",
  { timeout: 600_000 },
  async (major) => {
    // The SDK parses asynchronously, and Zod 3 then gives its issues in the order in which they settle.
    const comparable = (outcome) =>
      major === 3 && outcome.repair ? outcome.repair.split(/(?<=tool t: )|\n/).sort() : outcome;
    await fc.assert(
      fc.property(
        shape,
        fc.boolean(),
        fc.array(args, { minLength: 4, maxLength: 4 }),
        async (fields, isRaw, calls) => {
          const tool = toolIn("sdk", major, isRaw ? fields : `z.object(${fields})`, PRELUDE);
          const real = await tool.start();
          expect(plain(tool.read().schema)).toEqual(await real.schema());
          for (const call of calls)
            expect(comparable(outcomeOf(judged(tool.files, call), call))).toEqual(
              comparable(asJson(await real.call(call))),
            );
        },
      ),
      runs(150),
    );
  },
);
