import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { outcomeOf } from "../../server/src/samples/judge";
import { at, open } from "../support/engine";

const VECTORS = readFileSync("test/vectors/schemars.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const toolWith = (types) => `${types}
impl Tool for T {
  const NAME: &str = "t";
  type Args = Args;
  fn parameters() -> Value { json!({ "type": "object", "properties": {} }) }
  fn call(&self, args: Args) {}
}`;

/** serde's text for each call: null if it passes, and "?" if that is not known. */
function errorsOf(types, calls, others = {}) {
  const samples = calls.map((args) => `{"name": "t", "arguments": ${args}}`).join("\n");
  const workspace = open({ "src/lib.rs": toolWith(types), "t.args.jsonl": samples, ...others });
  return workspace
    .samplesIn(at("t.args.jsonl"))
    .map(
      (sample) =>
        ({ passed: null, unchecked: "?", rejected: sample.judgement?.repair })[outcomeOf(sample)],
    );
}

test.each(VECTORS.map((vector, index) => ({ ...vector, index })))(
  "vector $index",
  ({ types, calls }) => {
    expect(
      errorsOf(
        types,
        calls.map(({ args }) => args),
      ),
      types,
    ).toEqual(calls.map(({ error }) => error));
  },
);

const D = "#[derive(Deserialize)]";

test.each([
  [
    `${D} struct Args { #[serde(deserialize_with = "f")] a: Option<u8> }`,
    "{}",
    "missing field `a`",
  ],
  [`${D} struct Args { #[serde(deserialize_with = "f")] a: u8 }`, '{"a": "x"}', "?"],
  [`${D} struct Args { a: Option<other::Thing>, b: u8 }`, '{"b": 1}', null],
  [`${D} struct Args { a: Id } struct Id(u8); impl Deserialize for Id {}`, '{"a": "x"}', "?"],
  [
    `type Id = u8; ${D} struct Page<T> { of: Vec<T> } ${D} struct Args { a: Page<Id> }`,
    '{"a": {"of": [300]}}',
    "invalid value: integer `300`, expected u8",
  ],
  [
    `${D} struct Args { next: Option<Box<Args>>, n: i8 }`,
    '{"n": 1, "next": {"next": null}}',
    "missing field `n`",
  ],
  [
    `${D} struct Args { #[serde(flatten)] a: Option<A> } ${D} struct A { n: u8 }`,
    '{"n": "x"}',
    null,
  ],
  [`${D} struct Args { #[serde(alias = "b")] a: u8 }`, '{"a": 1, "b": 1}', "duplicate field `a`"],
  [
    '#[cfg_attr(feature = "s", derive(Deserialize), serde(rename_all = "camelCase"))] struct Args { a_b: u8 }',
    "{}",
    "missing field `aB`",
  ],
])("%s on %s", (types, args, expected) => {
  expect(errorsOf(types, [args])).toEqual([expected]);
});

test("a type comes from the file that `use` names, through a re-export", () => {
  const others = {
    "src/model/mod.rs": "mod args;\npub use self::args::*;",
    "src/model/args.rs": `${D} pub struct Args { n: u8 }`,
    "src/other.rs": `${D} pub struct Args { wrong: u8 }`,
  };
  expect(errorsOf("mod model;\nuse crate::model::Args;", ["{}"], others)).toEqual([
    "missing field `n`",
  ]);
});
