import { only } from "../../model/collections";
import { capitalise, code } from "../../model/phrasing";
import { stringOf } from "../../model/value";
import { slippingPastSkipped } from "../../samples/counterexamples";
import { typeNamed } from "../../schema/types";
import { skippingType } from "../../validators/slots";
import { withQuirk } from "../../validators/validator";
import { schemaWith } from "../example-text";
import { addRootType } from "../fixes/keywords";
import type { ToolRule } from "../rule";

const GOOD = schemaWith('"city": { "type": "string" }', '"required": ["city"]');

export const skippedSchema: ToolRule = {
  name: "skipped-schema",
  category: "fail-open",
  severity: "warning",
  summary: "The slot validator skips a schema whose root `type` is not `object`.",
  explanation: `Every call then passes, whatever its arguments. Gemini's upper-case \`OBJECT\` is valid for Gemini,
and is skipped like any other.`,
  examples: [{ form: "schema", bad: GOOD.replace('"object"', '"string"'), good: GOOD }],
  check(tree) {
    const validator = only(tree.validators) && withQuirk(tree, "skips-other-roots");
    const value = validator && skippingType(tree)?.entry.value;
    const type = stringOf(value) ?? "";
    if (!value || !typeNamed(type, tree)) return [];
    return [
      {
        at: value,
        message: `${capitalise(validator.title)} skips a schema whose root type is ${code(type)}: any arguments reach the handler.`,
        pointer: "/type",
        example: () => slippingPastSkipped(tree),
        fixes: () => addRootType(tree.root.value),
      },
    ];
  },
};
