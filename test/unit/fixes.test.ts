import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { openPaths } from "../../server/src/cli/inputs";
import { writeFixes } from "../../server/src/cli/write-fixes";
import { fixAll } from "../../server/src/workspace/fix-all";
import {
  actionsOn,
  afterFix,
  at,
  brief,
  envelope,
  findingsIn,
  folderWith,
  objectOf,
  open,
} from "../support/engine";

const titles = (name, text, settings = {}) => {
  const workspace = open({ [name]: text }, settings);
  return workspace
    .findingsIn(at(name))
    .flatMap((finding) => actionsOn(workspace, finding).map(({ title }) => title));
};

test("converting to full notation keeps comments and indentation", () => {
  const before = `tool("t", "d")
    .schema(json!({
        // Where to look.
        "city": "str", // as typed
        "days": { "type": "integer", "optional": true, "maximum": MAX },
        "additionalProperties": false,
    }))
    .build(h)`;
  expect(afterFix("a.rs", before, "Convert")).toBe(`tool("t", "d")
    .schema(json!({
        "type": "object",
        "properties": {
            // Where to look.
            "city": { "type": "string" }, // as typed
            "days": { "type": "integer", "maximum": MAX },
        },
        "required": ["city"],
        "additionalProperties": false
    }))
    .build(h)`);
});

test("new text follows TypeScript's quotes, tabs and trailing commas", () => {
  const before =
    "const t = {\n\tname: 't',\n\tinputSchema: {\n\t\ttype: 'object',\n\t\tproperties: {\n\t\t\ta: {\n\t\t\t\ttype: 'array', // list\n\t\t\t},\n\t\t},\n\t},\n};";
  expect(afterFix("a.ts", before, "`string`")).toBe(
    before.replace("// list", "// list\n\t\t\t\titems: { type: 'string' },"),
  );
});

test("a comment inside what is rewritten moves above it", () => {
  const text = (property) => envelope(`{ "type": "object", "properties": {\n${property}\n} }`);
  const union =
    '  "id": { "anyOf": [\n    { "type": "string" }, // a path\n    { "type": "integer" }\n  ] }';
  expect(afterFix("t.jsonc", text(union), "list of types")).toBe(
    text('  // a path\n  "id": { "type": ["string", "integer"] }'),
  );
});

test("JSON in an escaped string gets no rewrite, and a shared word no automatic one", () => {
  const escaped = String.raw`tool("t", "d").schema(from_str("{\"a\": {\"maximum\": 3}}").unwrap()).build(h)`;
  expect(titles("a.rs", escaped).filter((title) => title.startsWith("State"))).toEqual([]);
  expect(
    fixAll(
      open({ "a.rs": 'const T: &str = "usize"; tool("t", "d").param("n", T).build(h)' }),
      at("a.rs"),
    ).count,
  ).toBe(0);
});

test("a branch with more than its values is no constant", () => {
  const oneOf = [{ enum: ["a"], minLength: 1 }, { const: "b" }];
  expect(titles("t.json", envelope(objectOf({ a: { oneOf } }))).join()).not.toContain("Rewrite");
});

test("a limit joins the description", () => {
  const text = (property) =>
    envelope(`{ "type": "object", "properties": { "n": { ${property} } } }`);
  expect(afterFix("t.jsonl", text('"maximum": 5, "description": "How many"'), "State")).toBe(
    text('"description": "How many. At most 5."'),
  );
});

test("no comment is offered where it would break the file", () => {
  const text = envelope(objectOf({ n: { maximum: 5 } }));
  expect(titles("t.json", text)).not.toContain("Mark as checked by the handler");
  expect(titles("t.jsonc", text)).toContain("Mark as checked by the handler");
  const embedded = `fn f() {\n    tool("t", "d").schema(from_str(r#"{\n  "n": { "maximum": 5 }\n}"#).unwrap()).build(h)\n}`;
  expect(afterFix("a.rs", embedded, "Mark")).toBe(
    embedded.replace(
      "    tool",
      "    // slotlint-ignore ignored-keyword: checked by the handler\n    tool",
    ),
  );
});

describe("under a target", () => {
  const STRICT = { targets: ["openai-strict"] };
  const CLOSED = { additionalProperties: false };

  test("a fix names the warning that it adds", () => {
    expect(
      titles("t.json", envelope(objectOf({ a: { type: "string" } }, CLOSED)), STRICT),
    ).toContain(
      "Make the optional properties required and nullable: the handler then gets `null` for an absent one (adds a warning: `required-nullable`)",
    );
  });

  test("a fix that would introduce an error is not offered", () => {
    const text = envelope(
      objectOf({ a: { type: ["string", "null"] } }, { ...CLOSED, required: ["a"] }),
    );
    expect(titles("t.json", text)).toContain("Make `a` optional");
    expect(titles("t.json", text, STRICT)).not.toContain("Make `a` optional");
  });
});

describe("an ignore comment", () => {
  const source = (above, inside) =>
    `${above}\n#[async_trait]\nimpl Tool for T {\n  const NAME: &str = "t";\n  fn parameters() -> Value { json!({ "type": "object", "properties": {\n    ${inside}\n    "a": { "maximum": 1 },\n    "b": { "minimum": 1 }\n  } }) }\n}`;

  test.each([
    ["", "// slotlint-ignore ignored-keyword: clamped", ['ignored-keyword "minimum"']],
    ["// slotlint-ignore fail-open: all checked", "", []],
    [
      "// slotlint-ignore fail-open",
      "// slotlint-ignore unknown-type",
      ["unused-ignore // slotlint-ignore unknown-type"],
    ],
  ])("%s %s", (above, inside, expected) => {
    expect(brief(findingsIn("a.rs", source(above, inside)))).toEqual(expected);
  });
});

test("--fix leaves alone a file that has changed since it was read", async () => {
  const file = join(folderWith({ "a.rs": 'tool("t", "d").param("n", "usize").build(h)' }), "a.rs");
  const workspace = await openPaths([file]);
  writeFileSync(file, "// newer");
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  writeFixes(workspace, file);
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining("has changed"));
  stderr.mockRestore();
  expect(readFileSync(file, "utf8")).toBe("// newer");
});
