import { expect, test } from "vitest";
import { CONSTRUCTORS, METHODS } from "../../server/src/languages/typescript/zod/vocabulary";
import { at, judged, open, plain } from "../support/engine";
import { asJson, toolIn } from "../support/frameworks";

const RECEIVERS = ["z.string()", "z.object({ b: z.number() })"];
const CALLEES = [
  ...[...CONSTRUCTORS.keys()].map((name) => `z.${name}`),
  ...RECEIVERS.flatMap((receiver) => [...METHODS.keys()].map((name) => `${receiver}.${name}`)),
];

test.each(
  ["v3", "v4"].flatMap((major) => ["", "1", "z.number()", "{}, []"].map((args) => [major, args])),
)("in Zod %s, every call with the arguments (%s) is read and judged", (major, args) => {
  for (const callee of CALLEES) {
    const files = {
      "a.ts": `import { z } from "zod/${major}"; import { tool } from "ai";
          export const t = tool({ inputSchema: z.object({ a: ${callee}(${args}) }) });`,
    };
    expect(
      () => [open(files).findingsIn(at("a.ts")), judged(files, { a: [{ b: 1 }] })],
      callee,
    ).not.toThrow();
  }
});

test("`z.json()` is read as the real package publishes it", async () => {
  const tool = toolIn("sdk", 4, "{ a: z.json() }");
  expect(plain(tool.read().schema)).toEqual(asJson(await (await tool.start()).schema()));
  expect(judged(tool.files, { a: [{ b: null }] }).errors).toEqual([]);
});
