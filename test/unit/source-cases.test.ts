import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { locate } from "../../server/src/model/span";
import { at, brief, open } from "../support/engine";

const RULES = {
  "rs-value-true": "refused-shape",
  "zod-root-refine": "hidden-parameters",
  "zod-tuple": "refused-keyword",
  "zod-reused-ref": "reused-schema",
  "zod-coerce-boolean": "coerced-boolean",
  "zod-unknown": "untyped-parameter",
  "zod-record-property-names": "refused-keyword",
  "hand-bounds-unenforced": "unchecked-value",
  "hand-unread-param": "unread-param",
  "hand-enum-falls-through": "unchecked-value",
  "hand-unsigned-read": "lossy-accessor",
};

const cases = JSON.parse(readFileSync("test/vectors/source-cases.json", "utf8"));

describe.each(cases)("$id", ({ id, file, target, beside, faulty, fixed, needle }) => {
  const findingsOn = (text) =>
    open({ ...beside, [file]: text }, target ? { targets: [target] } : {}).findingsIn(at(file));

  test("has its finding on the line of the fault", () => {
    const lineAt = (offset) => faulty.slice(0, offset).split("\n").length;
    const own = findingsOn(faulty).filter(({ rule }) => rule === RULES[id]);
    const places = own.flatMap((finding) => [finding, ...(finding.related ?? [])]);
    // The arm is shown by its statement, on the line after `default:`.
    const line = lineAt(faulty.indexOf(needle)) + Number(needle === "default:");
    expect(places.map((place) => lineAt(locate(place.at).start))).toContain(line);
  });

  test("has no error or warning once it is corrected", () => {
    expect(
      brief(findingsOn(fixed).filter(({ severity }) => /error|warning/.test(severity))),
    ).toEqual([]);
  });
});
