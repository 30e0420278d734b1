import { code } from "../../model/phrasing";
import { childAt, pointerSegments } from "../../model/pointer";
import { expectsReject } from "../../samples/calls";
import { runsNothing, titleOf } from "../../validators/validator";
import { callWith } from "../example-text";
import type { SampleRule } from "../rule";

export const slippedValue: SampleRule = {
  name: "slipped-value",
  category: "sample",
  severity: "warning",
  summary: "A sample passes the validator, but breaks the schema.",
  explanation: `The handler receives this value although the schema forbids it. \`null\` for an optional parameter
is the commonest case: it skips both \`type\` and \`enum\`.`,
  examples: [{ form: "sample", bad: callWith('"count": 500'), good: callWith('"count": 50') }],
  check({ call, judgement }) {
    if (!judgement || expectsReject(call)) return [];
    const { tree, slipped, args } = judgement;
    const reason = runsNothing(tree) ? "no validator runs" : `passes ${titleOf(tree)}`;
    return slipped.map(({ pointer, keyword, message }) => ({
      at: pointerSegments(pointer).reduce(
        (value, segment) => childAt(value, segment) ?? value,
        args,
      ),
      message: `This breaks ${code(keyword)} but ${reason}, so the handler will receive it. ${message}`,
      facet: `${keyword} ${message}`,
      keyword,
    }));
  },
};
