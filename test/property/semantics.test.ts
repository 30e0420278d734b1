import Ajv from "ajv/dist/2020";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/model/edit";
import { validate } from "../../server/src/runtime/library";
import { args, runs, toolSchema } from "../support/arbitraries";
import { actionsOn, at, envelope, lintSchema, open } from "../support/engine";

/** Ajv is the second opinion, since the product itself uses another conformant validator. */
const ajv = new Ajv({ strict: false });
const conformant = (schema) => ajv.compile(JSON.parse(JSON.stringify(schema)));
const someArgs = fc.array(args, { minLength: 40, maxLength: 40 });

test("a rewrite that is called equivalent accepts the same arguments", async () => {
  const tried = new Set();
  await fc.assert(
    fc.property(
      toolSchema,
      someArgs,
      fc.constantFrom([], ["gemini"], ["anthropic-strict"]),
      (schema, calls, targets) => {
        const text = envelope(schema);
        const workspace = open({ "t.json": text }, { targets });
        const actions = workspace
          .findingsIn(at("t.json"))
          .flatMap((finding) => actionsOn(workspace, finding));
        for (const action of actions.filter(({ title }) => /^(Rewrite `|Inline)/.test(title))) {
          tried.add(action.title.replace(/ \(.*/, ""));
          const [before, after] = [
            schema,
            JSON.parse(applyEdits(text, action.edits)).inputSchema,
          ].map(conformant);
          expect(
            calls.map((call) => after(call)),
            action.title,
          ).toEqual(calls.map((call) => before(call)));
        }
      },
    ),
    runs(600),
  );
  expect([...tried]).toEqual(
    expect.arrayContaining([
      "Rewrite `const` as an `enum` of one value",
      "Rewrite `oneOf` as an `enum`",
      "Rewrite `anyOf` as a list of types",
      "Rewrite `oneOf` as `anyOf`",
      "Inline the `$ref`",
      "Inline every `$ref` and remove the definitions",
    ]),
  );
}, 0);

test("each counterexample is judged differently by the two validators, and no gap is silent", async () => {
  await fc.assert(
    fc.property(toolSchema, someArgs, (schema, calls) => {
      const findings = lintSchema(schema);
      const isValid = conformant(schema);
      for (const { example, category } of findings) {
        const call = example?.();
        if (call === undefined) continue;
        const plain = JSON.parse(JSON.stringify(call));
        expect([validate(schema, plain).length === 0, isValid(plain)]).toEqual([
          category === "fail-open",
          category !== "fail-open",
        ]);
      }
      // `null` for an optional property always slips, and is told in hovers instead.
      const slips = calls.some(
        (call) =>
          !Object.values(call).includes(null) &&
          validate(schema, call).length === 0 &&
          !isValid(call),
      );
      if (slips)
        expect(findings.filter(({ category }) => /fail-open|schema/.test(category))).not.toEqual(
          [],
        );
    }),
    runs(300),
  );
}, 0);
