import * as fc from "fast-check";
import { expect, test } from "vitest";
import { leavesFilesWhole } from "../../server/src/edits/damage";
import { writtenFixes } from "../../server/src/features/fixes";
import { applyEdits } from "../../server/src/model/edit";
import { rmcpWith, zodWith } from "../../server/src/rules/example-text";
import { RULES } from "../../server/src/rules/registry";
import { runs } from "../support/arbitraries";
import { afterFix, at, open } from "../support/engine";
import { exampleFiles } from "../support/languages";

const STRICT = { targets: ["openai-strict", "anthropic-strict"] };

const MORE_EXAMPLES = [
  ...[
    '#[schemars(description = "n", range(min = 1, max = 2))] n: i32,',
    '#[schemars(range(max = 2), description = "n",)]\n    n: i32,',
    '#[cfg_attr(feature = "a", schemars(length(max = 2)))]\n    n: String,',
    "#[schemars(inner(range(max = 2)), length(min = 1))]\n    n: Vec<i32>,",
  ].map((fields) => ({ form: "rust", bad: rmcpWith(fields), settings: STRICT })),
  ...[
    "z.object({ a: z.string().nullable().optional(), b: z.number().min(1).optional() })",
    "{ a: z.coerce.date().max(END).optional() }",
  ].map((schema) => ({ form: "typescript", bad: zodWith(schema), settings: STRICT })),
];

/** Each fix, unvetted, with the text that it gives. */
function fixesIn({ name, files, settings }, text) {
  const workspace = open({ ...files, [name]: text }, settings);
  const { context } = workspace.configs.of(at(name));
  return workspace
    .findingsIn(at(name))
    .flatMap((finding) => writtenFixes(finding, context, workspace))
    .map(({ title, edits }) => ({
      title,
      isWhole: leavesFilesWhole(edits, workspace),
      text: applyEdits(text, edits),
    }));
}

const CASES = [...RULES.flatMap(({ examples }) => examples), ...MORE_EXAMPLES]
  .flatMap(({ form, bad, settings }) =>
    exampleFiles(form, bad).map((each) => ({ ...each, settings })),
  )
  .map((each) => ({ ...each, plain: fixesIn(each, each.files[each.name]) }))
  .filter(({ plain }) => plain.length > 0);

const TOKEN =
  /"(?:\\.|[^"\\])*"|`[^`]*`|\/\/.*|\/\S+\/\w*|[\w$]+(?:\.\d+)?!?|::|=>|->|[<>=!]=|#\[|\S/g;
const COMMENTS = ["", "", "", "", '/* N, a.b "(" #[x] } */', "// N, c.d ] )\n"];

/** The code alone, less the commas that a list may or may not end in. */
const codeOf = (text) =>
  text
    .replace(/\/\* note.*?\*\/|\/\/ note.*/g, "")
    .replace(/\s+|serde_json::(?=json!)/g, "")
    .replace(/,(?=[)\]}])/g, "");

test("with comments between any tokens, a fix gives the same code and keeps them all", async () => {
  let compared = 0;
  const gaps = fc.array(fc.constantFrom(...COMMENTS), { minLength: 11, maxLength: 41 });
  const property = (example, comments) => {
    let count = 0;
    const text = example.files[example.name].replace(TOKEN, (token) =>
      token.startsWith("//")
        ? token
        : token + comments[++count % comments.length].replace("N", `note${count}`),
    );
    for (const fix of fixesIn(example, text)) {
      const twins = example.plain.filter(({ title }) => title === fix.title);
      expect(fix.isWhole, `${fix.title}\n${text}\n${fix.text}`).toBe(true);
      // A comment inside a marker can hide a part of the tool, and so change its findings.
      if (twins.length === 0) continue;
      expect(
        twins.map((twin) => codeOf(twin.text)),
        fix.text,
      ).toContain(codeOf(fix.text));
      compared++;
    }
  };
  for (const example of CASES)
    await fc.assert(
      fc.property(gaps, (comments) => property(example, comments)),
      runs(3),
    );
  expect(compared).toBeGreaterThan(CASES.length);
});

test("an option goes with its own comma, and not with one in a comment", () => {
  const text = rmcpWith(
    '#[schemars(description = "n", // first, then\n        range(max = 2))]\n    n: i32,',
  );
  expect(afterFix("a.rs", text, "Remove `maximum`", STRICT)).toContain(
    '    // first, then\n    #[schemars(description = "n")]\n    n: i32,',
  );
});

test.each([
  [
    "a doc comment",
    "/// How.\n    mode: Mode,\n}\n#[derive(Deserialize, JsonSchema)]\nenum Mode { Text",
  ],
  ["an option of `validate`", "#[validate(range(max = 2))]\n    n: i32,"],
])("%s is never removed", (_, fields) => {
  expect(() => afterFix("a.rs", rmcpWith(fields), "Remove", STRICT)).toThrow(
    /No "Remove" among: .*Ignore/,
  );
});

test.each([
  ["a.rs", "struct A {}\n/* c */ fn f() {}", ["struct A {}", "/* c */", ")"]],
  ["a.ts", "const a = 1;\n/* c */ f(a);", ["const a = 1;", "/* c */", ")"]],
  ["a.jsonc", "[1, /* c */ 2]", ["/* c */", ","]],
])("an edit that damages %s is refused", (name, text, parts) => {
  const without = (part) => {
    const start = text.indexOf(part);
    return [{ file: at(name), start, end: start + part.length, text: "" }];
  };
  const workspace = open({ [name]: text });
  expect(parts.filter((part) => leavesFilesWhole(without(part), workspace))).toEqual([]);
});
