import { printJson } from "../../model/json";
import { code } from "../../model/phrasing";
import { entryOf, stringOf } from "../../model/value";
import { expectsReject } from "../../samples/calls";
import { removeKeyword } from "../fixes/keywords";
import { changeTo } from "../fixes/values";
import type { SampleRule } from "../rule";

const call = (word: string): string => `{ "name": "search", "expect": "${word}", "arguments": {} }`;

export const unknownExpectation: SampleRule = {
  name: "unknown-expectation",
  category: "sample",
  severity: "error",
  summary: 'A sample has an `expect` other than `"reject"`.',
  explanation:
    "A regression test with a slip in it would test nothing. A call that should pass needs no `expect`.",
  examples: [{ form: "sample", bad: call("rejected"), good: call("reject") }],
  check({ item, call }) {
    const expect = call?.expect;
    if (!expect || expectsReject(call)) return [];
    const entry = entryOf(item, "expect");
    return [
      {
        at: expect,
        message: `${code(stringOf(expect) ?? printJson(expect))} is not a value of \`expect\`, so this call is not checked. The only one is \`reject\`.`,
        fixes: () => [
          changeTo(expect, "reject"),
          ...(entry && item.kind === "object" && !/^rej/i.test(stringOf(expect) ?? "")
            ? [removeKeyword({ owner: item, entry })]
            : []),
        ],
      },
    ];
  },
};
