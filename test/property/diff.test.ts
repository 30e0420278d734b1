import Ajv from "ajv";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { changeOfTool } from "../../server/src/features/diff/changes";
import { toolTreeOf } from "../../server/src/validators/tool-tree";
import { runs } from "../support/arbitraries";
import { at, envelope, open } from "../support/engine";

const oneOf = (...values) => fc.constantFrom(...values);
const small = fc.integer({ min: 0, max: 3 });
const NAMES = ["a", "b"];
const SCALARS = [null, true, 0, 1, 2, 3, 4, -1, 1.5, "", "a", "aa", "ab", "bbbb"];
const withSome = (type, keywords) =>
  fc.record({ type, ...keywords }, { requiredKeys: ["type"], noNullPrototype: true });

const { object, schema } = fc.letrec((tie) => ({
  object: fc.record(
    {
      type: oneOf("object"),
      properties: fc.dictionary(oneOf(...NAMES), tie("schema"), {
        minKeys: 1,
        noNullPrototype: true,
      }),
      required: fc.subarray(NAMES),
      additionalProperties: oneOf(false, { type: "string" }),
    },
    { requiredKeys: ["type", "properties"], noNullPrototype: true },
  ),
  schema: fc.oneof(
    { maxDepth: 2 },
    withSome(oneOf("integer", "number", ["number", "null"]), {
      minimum: small,
      maximum: small,
      exclusiveMaximum: small,
      multipleOf: oneOf(1, 2, 0.5),
    }),
    withSome(oneOf("string", ["string", "integer"]), {
      minLength: small,
      maxLength: small,
      pattern: oneOf("^a", "b$"),
    }),
    fc.subarray(SCALARS, { minLength: 1, maxLength: 3 }).map((values) => ({ enum: values })),
    oneOf(
      {},
      { type: "boolean" },
      { type: "object" },
      { const: "a" },
      { not: { type: "string" } },
      { $ref: "#/definitions/Tree" },
    ),
    withSome(oneOf("array"), {
      items: tie("schema"),
      minItems: small,
      maxItems: small,
      uniqueItems: fc.boolean(),
    }),
    fc
      .tuple(oneOf("anyOf", "oneOf"), tie("schema"), tie("schema"))
      .map(([union, ...branches]) => ({ [union]: branches })),
    tie("object"),
  ),
}));

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    oneOf(...SCALARS),
    oneOf(...SCALARS),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(oneOf(...NAMES), tie("value"), { noNullPrototype: true }),
  ),
}));
const CALLS = await fc.sample(fc.dictionary(oneOf(...NAMES), value, { noNullPrototype: true }), {
  seed: 1,
  numRuns: 3000,
});

const withTree = (root, type) => ({
  ...root,
  definitions: { Tree: { type: [type, "array"], items: { $ref: "#/definitions/Tree" } } },
});

/** The same schema with one subschema, or one keyword, taken from another. */
function mutated(node, donor, choices) {
  const [choice = 0, ...rest] = choices;
  const inner = [
    ...Object.values(node.properties ?? {}),
    node.items ?? [],
    node.anyOf ?? [],
    node.oneOf ?? [],
  ].flat();
  if (inner.length > 0 && rest.length > 0)
    return mutated(inner[choice % inner.length], donor, rest);
  const keys = Object.keys({ ...node, ...donor });
  for (const key of choice % 4 === 0 ? keys : [keys[choice % keys.length]]) {
    if (key in donor) node[key] = donor[key];
    else Reflect.deleteProperty(node, key);
  }
}

/** A caller sends only the keys that an object declares. */
const declaredOnly = (root) =>
  JSON.parse(JSON.stringify(root), (_, each) => {
    if (!each?.properties) return each;
    const named = Object.fromEntries((each.required ?? []).map((name) => [name, {}]));
    return each.additionalProperties === undefined
      ? { ...each, properties: { ...named, ...each.properties }, additionalProperties: false }
      : each;
  });

function tree(root) {
  const workspace = open({ "tool.json": envelope(root) });
  const [tool] = workspace.toolsIn(at("tool.json"));
  return toolTreeOf(tool, workspace.contextOf(tool));
}

test(
  "no change that refuses a valid call is called compatible, and each example is such a call",
  { timeout: 600_000 },
  async () => {
    const ajv = new Ajv({ strict: false });
    const seen = { breaking: 0, compatible: 0 };
    await fc.assert(
      fc.property(
        object,
        fc.oneof(schema, object),
        fc.array(fc.nat(20), { minLength: 1, maxLength: 3 }),
        oneOf("integer", "number", "string"),
        (root, donor, choices, leaf) => {
          const changed = JSON.parse(JSON.stringify(root));
          mutated(changed, donor, choices);
          const [before, after] = [
            withTree(root, "integer"),
            withTree({ ...changed, type: "object" }, leaf),
          ];
          const [wasValid, wasUsual, isValid] = [before, declaredOnly(before), after].map((each) =>
            ajv.compile(each),
          );
          const changes = changeOfTool(tree(before), tree(after));
          for (const { example } of changes.filter((each) => each.example))
            expect([wasValid(example), isValid(example)], JSON.stringify(example)).toEqual([
              true,
              false,
            ]);
          const isCompatible = changes.every(({ effect }) => effect === "compatible");
          seen[isCompatible ? "compatible" : "breaking"]++;
          if (isCompatible)
            expect(
              CALLS.find((call) => wasValid(call) && wasUsual(call) && !isValid(call)),
            ).toBeUndefined();
        },
      ),
      runs(400),
    );
    expect(Math.min(seen.breaking, seen.compatible)).toBeGreaterThan(40);
  },
);
