import { expect, test } from "vitest";
import { slotlint, slotlintJson } from "../support/command";
import { envelope, folderWith, objectOf } from "../support/engine";

const TOOL = envelope(objectOf({ limit: { type: "integer", maximum: 100 } }));
const validate = (input, ...args) =>
  slotlint(folderWith({ "t.json": TOOL }), ["validate", ".", "--args", "-", ...args], input);

test("reports slots, the repair line and what slipped", () => {
  const calls = '{"limit": "x"}\n{"name": "search", "arguments": {"limit": 101}}\n';
  expect(
    slotlintJson(
      folderWith({ "t.json": TOOL }),
      ["validate", "t.json", "--tool", "search", "--args", "-"],
      calls,
    ).samples,
  ).toMatchObject([
    {
      tool: "search",
      line: 1,
      slots: [
        {
          field: "limit",
          problem: { problem: "type_mismatch", expected: "integer", actual: "string" },
        },
      ],
      repair: "field `limit` must be integer, got string",
      slipped: [],
    },
    { line: 2, slots: [], repair: "", slipped: [{ pointer: "/limit", keyword: "maximum" }] },
  ]);
});

test("a call to a tool whose schema is derived is unchecked, not passed", () => {
  const { samples } = slotlintJson(
    folderWith({ "a.rs": "#[tool] fn find() {}" }),
    ["validate", ".", "--args", "-"],
    "{}",
  );
  expect(samples).toMatchObject([{ verdict: "unchecked", caveat: "the schema could not be read" }]);
});

test.each([
  ['{"limit": 101}', [], 0, "breaks `maximum`"],
  ['{"limit": 101}', ["--summary"], 0, "0 failed, 1 broke the schema and got through"],
  ['{"limit": true}', [], 1, "must be integer"],
  ['{"name": "search", "expect": "reject", "arguments": []}', [], 0, "as expected"],
  ['{"name": "serch", "arguments": {}}', [], 1, "Did you mean `search`?"],
  ['{"limit": ', [], 1, "not valid JSON"],
  ["", [], 2, "holds no calls"],
  ["{}", ["--tool", "serch"], 2, "Did you mean `search`?"],
])("%s %j exits with %i", (input, args, status, message) => {
  const result = validate(input, ...args);
  expect(result.status).toBe(status);
  expect(result.stdout + result.stderr).toContain(message);
});
