import { build } from "esbuild";
import { expect, test } from "vitest";

/** Each of these reads a recursive grammar, so its files call one another. */
const EVALUATORS = [
  "languages/python/evaluate.ts",
  "languages/rust/evaluate.ts",
  "languages/flow/evaluate.ts",
  "languages/rust/handlers/lower.ts",
  "languages/typescript/evaluate.ts",
  "validators/serde/deserialise.ts",
].map((file) => `server/src/${file}`);

test("every import cycle is an evaluator's own recursion", async () => {
  const { metafile } = await build({
    entryPoints: ["server/src/cli/main.ts", "server/src/lsp/main.ts"],
    bundle: true,
    packages: "external",
    platform: "node",
    metafile: true,
    write: false,
    outdir: "out",
  });
  const reachedFrom = (file) => {
    const importsOf = (each) =>
      metafile.inputs[each]?.imports.filter(({ external }) => !external).map(({ path }) => path) ??
      [];
    const reached = new Set(importsOf(file));
    for (const each of reached) for (const next of importsOf(each)) reached.add(next);
    return reached;
  };
  const inCycles = Object.keys(metafile.inputs).filter((file) => reachedFrom(file).has(file));
  const isPartOf = (file, evaluator) =>
    reachedFrom(file).has(evaluator) && reachedFrom(evaluator).has(file);
  expect(inCycles).toEqual(expect.arrayContaining(EVALUATORS));
  expect(inCycles.filter((file) => !EVALUATORS.some((each) => isPartOf(file, each)))).toEqual([]);
});
