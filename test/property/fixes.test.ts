import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/model/edit";
import { nameOf } from "../../server/src/model/tool";
import { runs } from "../support/arbitraries";
import { actionsOn, at, brief, open, schemasIn } from "../support/engine";

/** `~` marks a place for a comment. Each piece has something to fix. */
const PIECES = [
  '{ ~"type":~ "int"~ }',
  '{ "const":~ WORD~,~ }',
  '{ "type": "integer",~ "maximum": ~LIMIT~, "description": WORD }',
  '{ "description": "one \\\n two",~ "anyOf": [~{ "const": "x" }~,~ { "const": WORD }~]~ }',
  '{ "type": "array"~ }',
  '{ "type": "string",~ "max_length": 3~ }',
  'tag(~"a")',
  'tag("b"~)',
  'limit("5")',
  "shared()",
];

const LANGUAGES = {
  "a.ts": {
    head: `const WORD = "v2";\nconst LIMIT = 9;\nconst tag = (v) => ({ ~const: v~ });\nconst limit = (n) => ({ maximum: ~n });\nconst shared = () => ({~ type: "bool" });\n`,
    declare: (name, object) => `export const ${name} = ${object};\n`,
  },
  "a.rs": {
    head: `const WORD: &str = "v2";\nconst LIMIT: u8 = 9;\nfn tag(v: &str) -> Value { json!({ ~"const": v~ }) }\nfn limit(n: &str) -> Value { json!({ "maximum": ~n }) }\nfn shared() -> Value { json!({~ "type": "bool" }) }\n`,
    declare: (name, object) => `fn ${name}() -> Value { json!(${object}) }\n`,
  },
};

const COMMENTS = ["", "", "", '/* N, "a" } */', "// N, b ]\n", "/* N\n, */"];

const sources = fc
  .record({
    name: fc.constantFrom(...Object.keys(LANGUAGES)),
    tools: fc.array(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }), {
      minLength: 2,
      maxLength: 3,
    }),
    comments: fc.array(fc.constantFrom(...COMMENTS), { minLength: 7, maxLength: 23 }),
  })
  .map(({ name, tools, comments }) => {
    const { head, declare } = LANGUAGES[name];
    const declared = tools.map((pieces, index) => {
      const properties = pieces.map((piece, at) => `"p${at}": ${piece}~`).join(",~");
      return declare(
        `t${index}`,
        `{ "name": "t${index}", "inputSchema": { "type": "object", "properties": {~${properties}} } }`,
      );
    });
    let count = 0;
    const text = (head + declared.join("")).replaceAll("~", () =>
      comments[++count % comments.length].replace("N", `note${count}`),
    );
    return { name, text };
  });

function stateOf(name, text) {
  const workspace = open({ [name]: text });
  const { comments } = workspace.structureOf(at(name));
  return {
    workspace,
    schemas: schemasIn({ [name]: text }),
    notes: comments
      .flatMap(({ start, end }) => text.slice(start, end).match(/note\d+/g) ?? [])
      .sort(),
    broken: brief(workspace.findingsIn(at(name)).filter(({ rule }) => rule === "syntax-error")),
  };
}

test("a fix keeps every comment and constant, and a safe one changes no other tool", async () => {
  await fc.assert(
    fc.property(sources, ({ name, text }) => {
      const before = stateOf(name, text);
      for (const finding of before.workspace.findingsIn(at(name))) {
        for (const { title, kind, edits, preferred } of actionsOn(before.workspace, finding)) {
          if (kind !== "edit") continue;
          const edited = applyEdits(text, edits);
          const after = stateOf(name, edited);
          const context = `${title}\n${edited}`;
          expect([after.broken, after.notes], context).toEqual([[], before.notes]);
          expect(edited.match(/v2|\b9\b/g), context).toEqual(["v2", "9"]);
          const own = { [nameOf(finding.tool)]: "may change" };
          if (preferred)
            expect({ ...after.schemas, ...own }, context).toEqual({ ...before.schemas, ...own });
        }
      }
    }),
    runs(40),
  );
});
