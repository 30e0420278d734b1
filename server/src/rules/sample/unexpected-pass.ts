import { outcomeOf } from "../../samples/judge";
import { runsNothing, titleOf } from "../../validators/validator";
import type { SampleRule } from "../rule";

const call = (args: string): string =>
  `{ "name": "search", "expect": "reject", "arguments": { ${args} } }`;

export const unexpectedPass: SampleRule = {
  name: "unexpected-pass",
  category: "sample",
  severity: "error",
  summary: 'A sample marked `"expect": "reject"` passes.',
  explanation:
    "Such a sample is a regression test. The schema has become looser, or never caught this mistake.",
  examples: [
    { form: "sample", bad: call('"query": "tea", "count": 500'), good: call('"count": 5') },
  ],
  check(sample) {
    const { call, judgement } = sample;
    if (!call?.expect || !judgement || outcomeOf(sample) !== "passed") return [];
    const { tree, caveat } = judgement;
    // What Slotlint cannot run may be just what the sample tests.
    if (caveat !== undefined) return [];
    const outcome = runsNothing(tree) ? "no validator runs" : `it passes ${titleOf(tree)}`;
    return [
      {
        at: call.expect,
        message: `This call is expected to be rejected, but ${outcome}.`,
      },
    ];
  },
};
