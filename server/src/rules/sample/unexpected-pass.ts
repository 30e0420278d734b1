import { VALIDATOR_NAMES } from "../../model/settings";
import { get } from "../../model/value";
import { isRejected } from "../../samples/judge";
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
  check({ item, call, judgement }) {
    if (!call?.expectsReject || !judgement || isRejected(judgement) || judgement.caveat) return [];
    const { validator } = judgement.outline;
    const outcome =
      validator === "none" ? "no validator runs" : `it passes ${VALIDATOR_NAMES[validator]}`;
    return [
      {
        at: get(item, "expect") ?? call.name ?? item,
        message: `This call is expected to be rejected, but ${outcome}.`,
      },
    ];
  },
};
