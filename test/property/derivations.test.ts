import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printJson } from "../../server/src/model/json";
import { locate } from "../../server/src/model/span";
import { runs } from "../support/arbitraries";
import { actionsOn, at, open } from "../support/engine";

const RUST = readFileSync("test/vectors/schemars.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => [
    "lib.rs",
    `${JSON.parse(line).types}\n#[tool]\nfn t(&self, Parameters(args): Parameters<Args>) { run(args.note) }`,
  ]);
const ZOD = JSON.parse(readFileSync("test/vectors/source-cases.json", "utf8"))
  .filter(({ id }) => id.startsWith("zod"))
  .map(({ faulty }) => ["a.ts", faulty]);

/** Deletes a stretch of the text, or copies one to another place. */
function spliced(text, [from, length, to]) {
  const [start, place] = [from % text.length, (to ?? 0) % text.length];
  return to === null
    ? text.slice(0, start) + text.slice(start + length)
    : text.slice(0, place) + text.slice(start, start + length) + text.slice(place);
}

const viewOf = (workspace, file) => [
  workspace.toolsIn(file).map(({ schema }) => printJson(schema)),
  workspace.findingsIn(file).map((finding) => [finding.rule, locate(finding.at).start]),
];

test.each([
  ["schemars", RUST],
  ["Zod", ZOD],
])(
  "damaged %s source never fails, and reads the same after edits as afresh",
  { timeout: 600_000 },
  async (_, sources) => {
    const edit = fc.tuple(fc.nat(), fc.nat(24), fc.option(fc.nat(), { freq: 2 }));
    await fc.assert(
      fc.property(
        fc.constantFrom(...sources),
        fc.array(edit, { minLength: 1, maxLength: 3 }),
        ([name, start], edits) => {
          const edited = open({ [name]: start });
          let text = start;
          for (const each of edits) {
            edited.findingsIn(at(name));
            edited.open(at(name), (text = spliced(text, each)));
          }
          expect(viewOf(edited, at(name))).toEqual(viewOf(open({ [name]: text }), at(name)));
          for (const finding of edited.findingsIn(at(name)).slice(0, 2)) actionsOn(edited, finding);
        },
      ),
      runs(200),
    );
  },
);
