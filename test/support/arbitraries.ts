import * as fc from "fast-check";

/** `RUNS=100000 SEED=7 npx vitest run test/property` makes a long fuzz of the same properties. */
export const runs = (usual) => ({
  numRuns: Number(process.env.RUNS ?? usual),
  seed: Number(process.env.SEED ?? 1),
});

const SNIPPETS = [
  ..."{}[]()\"',:;.\\\n |#!=<>`",
  '""',
  "{}",
  "//",
  "/*",
  "*/",
  'r#"',
  "=>",
  "😀",
  "let ",
  "mut ",
  "fn ",
  "json!(",
  "null",
  "1.0",
  "x",
  '"type": "array", ',
  '"parameters": ',
  "tool(",
  '.param("a", "b")',
  "const LIMIT: u8 = 3;",
];

export const edits = fc.array(
  fc.record({
    place: fc.nat(1_000_000),
    removed: fc.oneof(fc.constant(0), fc.nat(3), fc.nat(60)),
    text: fc.oneof(fc.constant(""), fc.constantFrom(...SNIPPETS)),
    undo: fc.boolean(),
  }),
  { minLength: 1, maxLength: 6 },
);

export function edited(text, { place, removed, text: added }) {
  const start = place % (text.length + 1);
  return text.slice(0, start) + added + text.slice(start + removed);
}

const scalar = fc.constantFrom("a", "bb", "", 0, 1, 2.5, -3, true, null);
const name = fc.constantFrom("a", "b", "c");
const typeName = fc.constantFrom("string", "integer", "number", "boolean", "object", "null");

export const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    scalar,
    scalar,
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(name, tie("json"), { noNullPrototype: true }),
  ),
}));

export const args = fc.dictionary(name, json, { noNullPrototype: true });

const { schema } = fc.letrec((tie) => {
  const some = fc.array(tie("schema"), { minLength: 1, maxLength: 3 });
  const keyword = fc.oneof(
    { maxDepth: 2, withCrossShrink: true },
    fc.oneof(
      fc.record({ type: typeName }),
      fc.record({ type: typeName }),
      fc.record({ const: scalar }),
      fc.record({ enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 }) }),
      fc.constantFrom(
        { minimum: 1 },
        { maxLength: 1 },
        { pattern: "^b" },
        { minItems: 2 },
        { multipleOf: 2 },
        { required: ["a"] },
        { $ref: "#/$defs/d" },
        { title: "T" },
      ),
    ),
    fc.record({ anyOf: some }),
    fc.record({ oneOf: some }),
    fc.oneof(
      fc.record({ items: tie("schema") }),
      fc.record({ not: tie("schema") }),
      fc.record({ properties: fc.dictionary(name, tie("schema")) }),
    ),
  );
  return {
    schema: fc.array(keyword, { maxLength: 2 }).map((parts) => Object.assign({}, ...parts)),
  };
});

export const toolSchema = fc
  .record({
    properties: fc.dictionary(name, schema, { minKeys: 1 }),
    d: fc.constantFrom(
      { type: "integer", minimum: 0 },
      { enum: ["a", 1] },
      { type: "object", properties: { a: { type: "string" } } },
    ),
  })
  .map(({ properties, d }) => ({
    type: "object",
    properties,
    required: Object.keys(properties).slice(0, 1),
    $defs: { d },
  }));
