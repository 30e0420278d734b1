import type { Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { childAt, pointerSegments } from "../../model/pointer";
import type { Value } from "../../model/value";
import { expectsReject } from "../../samples/calls";
import { slippedIn } from "../../samples/judge";
import type { Violation } from "../../schema/conformant";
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
    const reason =
      judgement.outline.validator === "slots" ? "passes the slot validator" : "no validator runs";
    return slippedIn(judgement).map((violation) => ({
      ...violationReport(
        violation,
        judgement.args,
        `but ${reason}, so the handler will receive it`,
      ),
      keyword: violation.keyword,
    }));
  },
};

export function violationReport(
  { pointer, keyword, message }: Violation,
  args: Value,
  verdict: string,
): Report {
  const at = pointerSegments(pointer).reduce(
    (value, segment) => childAt(value, segment) ?? value,
    args,
  );
  return {
    at,
    message: `This breaks ${code(keyword)} ${verdict}. ${message}`,
    facet: `${keyword} ${message}`,
  };
}
