import { code } from "../../model/phrasing";
import { childAt, pointerSegments } from "../../model/pointer";
import type { Value } from "../../model/value";
import { expectsReject } from "../../samples/calls";
import type { Handling } from "../../validators/handling";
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
    const { tree, slipped, handled, args } = judgement;
    const reason = runsNothing(tree) ? "no validator runs" : `passes ${titleOf(tree)}`;
    return handled
      .filter(({ violation }) => slipped.includes(violation))
      .map(({ violation: { pointer, keyword, message }, outcome, at }) => ({
        at: valueAt(pointer, args),
        message: `This breaks ${code(keyword)} but ${reason}, so the handler will receive it${AFTERWARDS[outcome] ?? ""}. ${message}`,
        related:
          at && outcome !== "unknown" ? [{ at, message: "The handler does so here." }] : undefined,
        facet: `${keyword} ${message}`,
        keyword,
      }));
  },
};

const AFTERWARDS: Partial<Record<Handling["outcome"], string>> = {
  uses: ", and uses it as it is",
  forwards: ", and passes it on as it is",
  mistakes: ", and takes it for another value",
};

export function valueAt(pointer: string, args: Value): Value {
  return pointerSegments(pointer).reduce(
    (value, segment) => childAt(value, segment) ?? value,
    args,
  );
}
