import { outcomeOf } from "../../samples/judge";
import type { SampleRule } from "../rule";

const call = (title: string): string =>
  `{ "name": "search", "arguments": { "query": "tea", "title": "${title}" } }`;

export const uncheckedCall: SampleRule = {
  name: "unchecked-call",
  category: "sample",
  severity: "warning",
  summary: "A sample could not be judged.",
  explanation: `A part of the schema that bears on the call is only known at run time, or one of the schema's
patterns takes too long on it. Such a call neither passes nor fails.`,
  examples: [
    {
      form: "sample",
      bad: call("a long title on which a pattern with nested repeats never ends?"),
      good: call("tides"),
    },
  ],
  check: (sample) =>
    sample.judgement && outcomeOf(sample) === "unchecked"
      ? [
          {
            at: sample.call?.name ?? sample.item,
            message: `This call is not checked, because ${sample.judgement.caveat ?? ""}.`,
          },
        ]
      : [],
};
