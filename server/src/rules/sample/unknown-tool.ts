import { code } from "../../model/phrasing";
import { nearestNames } from "../../schema/spelling";
import { changeTo } from "../fixes/values";
import type { SampleRule } from "../rule";
import { didYouMean } from "../wording";

const call = (name: string): string => `{ "name": "${name}", "arguments": { "query": "tea" } }`;

export const unknownTool: SampleRule = {
  name: "unknown-tool",
  category: "sample",
  severity: "error",
  summary: "A sample does not lead to exactly one tool.",
  explanation: `A name finds its tool in the file of the same stem, or else in the nearest file. Where two are
equally near, \`"source": "path#owner"\` or \`"source": "path:line"\` beside the call settles it. Bare arguments need a file that is
named after their tool.`,
  examples: [
    { form: "sample", bad: call("serach"), good: call("search") },
    { form: "sample", bad: '{ "query": "tea" }', good: call("search") },
  ],
  check({ item, call, candidates, directory }) {
    const name = call?.name;
    if (candidates.length === 1) return [];
    if (!name) {
      return [
        {
          at: item,
          message:
            'This names no tool. Write `{"name": .., "arguments": ..}`, or name the file after the tool.',
        },
      ];
    }
    if (candidates.length > 1) {
      const message = `${candidates.length} tools named ${code(name.value)} are equally near. Add \`"source": "path:line"\` beside the call.`;
      return [
        {
          at: name,
          message,
          related: candidates.map((tool) => ({ at: tool.name, message: "One of them is here." })),
        },
      ];
    }
    const nearest = nearestNames(name.value, directory.names(), 3);
    return [
      {
        at: name,
        message: `No tool is named ${code(name.value)}.${didYouMean(nearest)}`,
        fixes: () => nearest.map((other) => changeTo(name, other)),
      },
    ];
  },
};
