import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseSpan } from "../../server/src/languages/json/parse";
import { childAt, pointerSegments } from "../../server/src/model/pointer";
import { spanOf, wholeFile } from "../../server/src/model/span";
import { nameOf } from "../../server/src/model/tool";
import { get, stringOf } from "../../server/src/model/value";
import { serdePrint } from "../../server/src/runtime/serde";
import { renderSlots } from "../../server/src/runtime/slots";
import { findSlots } from "../../server/src/runtime/validator";
import { valueJson } from "../../server/src/runtime/value-json";
import { at, brief, findingsIn, open } from "../support/engine";

const vector = (name) => readFileSync(`test/vectors/${name}`, "utf8");
const parse = (text) => parseSpan(spanOf(wholeFile({ file: "vector", text }))).value;

test("the slot validator gives the reference's answer to all 1,200 cases", () => {
  const cases = vector("validator.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(cases).toHaveLength(1200);
  for (const { schema, args, slots, line } of cases) {
    const found = findSlots(valueJson, parse(schema), parse(args));
    expect({ schema, args, slots: found, line: renderSlots(found) }).toEqual({
      schema,
      args,
      slots,
      line,
    });
  }
});

describe("the builder publishes what the crate does", () => {
  const tools = open({ "chains.rs": vector("chains.rs") }).toolsIn(at("chains.rs"));
  const expected = parse(vector("chains.expected.json"));
  const chains = valueJson
    .items(expected)
    .map((chain) => ({ name: stringOf(get(chain, "name")), chain }));

  test("for exactly these 32 chains", () => {
    expect(chains).toHaveLength(32);
    expect(tools.map(nameOf).sort()).toEqual(chains.map(({ name }) => name).sort());
  });

  test.each(chains)("$name", ({ name, chain }) => {
    const tool = tools.find((each) => nameOf(each) === name);
    expect(serdePrint(valueJson, tool.schema)).toBe(serdePrint(valueJson, get(chain, "schema")));
    expect(stringOf(tool.description)).toBe(stringOf(get(chain, "description")));
  });
});

test("each builder trap in those chains has one finding, and the sound chains have none", () => {
  const byTool = {};
  for (const finding of findingsIn("chains.rs", vector("chains.rs"))) {
    (byTool[nameOf(finding.tool)] ??= []).push(finding.rule);
  }
  expect(byTool).toEqual({
    aliases: Array(3).fill("missing-items"),
    unknown_types: Array(5).fill("unknown-param-type"),
    repeated_param: ["discarded-call"],
    schema_after_param: ["discarded-call"],
    schema_twice: ["discarded-call"],
    param_after_full: ["stray-param"],
    param_overwrites_root_type: ["stray-param"],
    params_named_like_keywords: ["mistaken-notation"],
    param_after_non_object: ["non-object-schema"],
    non_object_schema: ["non-object-schema"],
    extended_flags: ["ignored-keyword", "ineffective-flag"],
    extended_keeps_alias: ["unknown-type"],
    nested_required_stripped: ["ignored-keyword", "deleted-required"],
    shorthand_drops_entries: Array(4).fill("dropped-entry"),
    full_without_type: ["mistaken-notation"],
    flags_in_full: ["ineffective-flag", "ineffective-flag"],
    repeated_key: ["duplicate-key"],
    raw_strings: ["ignored-keyword"],
    numbers: ["float-enum"],
    const_name: ["ignored-keyword"],
    from_str: ["ignored-keyword"],
  });
});

describe("cases from providers' bug reports", () => {
  const file = JSON.parse(vector("provider-cases.json"));
  const cases = Array.isArray(file) ? file : file.cases;
  const ofTarget = (text, target) =>
    findingsIn("tool.json", text, { targets: [target] }).filter(
      ({ category }) => category === "target",
    );

  test.each(cases)("$target at $pointer", ({ tool, fixed, target, pointer }) => {
    const text = JSON.stringify(tool, undefined, 2);
    const segments = pointerSegments(pointer);
    const parent = segments.slice(0, -1).reduce(childAt, parse(text));
    const value = childAt(parent, segments.at(-1));
    const start =
      parent.kind === "object"
        ? parent.entries.find((entry) => entry.value === value).key.start
        : value.start;
    const isThere = ({ at: { unit, start: offset } }) =>
      start <= unit.start + offset && unit.start + offset < value.end;
    expect(ofTarget(text, target).some(isThere)).toBe(true);
    expect(brief(ofTarget(JSON.stringify(fixed), target))).toEqual([]);
  });
});
