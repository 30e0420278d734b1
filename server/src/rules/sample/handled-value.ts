import { code } from "../../model/phrasing";
import { isKept } from "../../validators/handling";
import { callWith } from "../example-text";
import type { SampleRule } from "../rule";
import { valueAt } from "./slipped-value";

const WORDS: Readonly<Record<string, string>> = {
  refuses: "refuses the call",
  changes: "takes another value in its place",
  withholds: "checks it",
};

export const handledValue: SampleRule = {
  name: "handled-value",
  category: "sample",
  severity: "information",
  summary: "A sample breaks the schema, and the handler deals with that.",
  explanation: `No validator rejects the value. Slotlint ran the call through the handler, which refuses it or changes
the value. The finding links to that line.`,
  examples: [{ form: "handled", bad: callWith('"count": 500'), good: callWith('"count": 50') }],
  check: ({ judgement }) =>
    (judgement?.handled ?? [])
      .filter(isKept)
      .flatMap(({ violation: { pointer, keyword, message }, outcome, at }) =>
        judgement
          ? {
              at: valueAt(pointer, judgement.args),
              message: `This breaks ${code(keyword)}, and the handler ${WORDS[outcome] ?? ""}. ${message}`,
              related: at && [{ at, message: "The handler does so here." }],
              facet: `${keyword} ${message}`,
            }
          : [],
      ),
};
