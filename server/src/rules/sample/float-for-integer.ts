import { code } from "../../model/phrasing";
import { textOf } from "../../model/span";
import { entriesOf, get } from "../../model/value";
import { isFloat } from "../../runtime/serde";
import { typesOf } from "../../schema/types";
import { withQuirk } from "../../validators/validator";
import { callWith } from "../example-text";
import { changeTo } from "../fixes/values";
import type { SampleRule } from "../rule";

export const floatForInteger: SampleRule = {
  name: "float-for-integer",
  category: "sample",
  severity: "information",
  summary: "A sample writes an integer as a float.",
  explanation: `\`5.0\` passes \`"type": "integer"\`, but serde_json keeps it a float: \`as_i64()\` and \`as_u64()\` give
\`None\`, and it is not in \`"enum": [5]\`.`,
  examples: [{ form: "sample", bad: callWith('"count": 5.0'), good: callWith('"count": 5') }],
  check({ judgement }) {
    const isRustReader = judgement?.tree.tool.handler?.reads.some(({ accessor }) => accessor);
    if (!judgement || !(withQuirk(judgement.tree, "keeps-floats") ?? isRustReader)) return [];
    const { args, tree } = judgement;
    return entriesOf(args).flatMap(({ name, value }) => {
      if (value.kind !== "number" || !Number.isSafeInteger(value.value) || !isFloat(value.printed))
        return [];
      const property = get(get(tree.root.value, "properties"), name);
      const types = property && typesOf(property, tree);
      if (!types?.includes("integer") || types.includes("number")) return [];
      const loss = get(property, "enum")
        ? "it equals no integer in `enum`"
        : "`as_i64()` and `as_u64()` give `None`";
      return {
        at: value,
        message: `${code(textOf(value))} passes as an integer, but stays a float to serde_json: ${loss}.`,
        fixes: () => [changeTo(value, value.value)],
      };
    });
  },
};
