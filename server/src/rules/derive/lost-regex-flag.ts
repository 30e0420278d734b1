import { code } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { get, stringOf } from "../../model/value";
import { nodePointer } from "../../schema/walk";
import { zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { stepsIn } from "./steps";

const withCode = (regex: string): string => zodWith(`{ colour: z.string().regex(${regex}) }`, 3);

export const lostRegexFlag: ToolRule = {
  name: "lost-regex-flag",
  category: "derive",
  severity: "hint",
  summary: "A regular expression is published without its flag.",
  explanation: `JSON Schema has no flags. The published \`pattern\` then forbids values that Zod takes, and a model or a client
that follows it cannot send them. This is a hint, since the usual spelling of a value still passes. A flag that changes nothing is not reported.`,
  examples: [
    { form: "typescript", bad: withCode("/^[0-9a-f]{6}$/i"), good: withCode("/^[0-9a-fA-F]{6}$/") },
  ],
  check: (tree) =>
    stepsIn(tree, /^regex$/).flatMap(({ step: { at, regexp, regexpAt }, node }) => {
      const flag = regexp && flagThatMatters(regexp);
      if (flag === undefined || stringOf(get(node.value, "pattern")) !== regexp?.source) return [];
      const message = `The ${code(flag)} flag is not published, so the \`pattern\` of ${subjectOf(node)} forbids values that Zod takes.`;
      return {
        at: regexpAt ?? at,
        message,
        pointer: appendToPointer(nodePointer(node), "pattern"),
      };
    }),
};

function flagThatMatters({ source, ignoreCase, dotAll, multiline }: RegExp): string | undefined {
  const plain = source.replace(/\\(p\{\w+\}|u[\da-f]{4}|x[\da-f]{2}|.)|\(\?<\w+>/gi, "");
  const outside = plain.replace(/\[[^\]]*\]/g, "");
  const lettersOf = (text: string, letters: RegExp): string =>
    (text.match(letters) ?? []).join("").toLowerCase();
  const classes = plain.match(/\[[^\]]*\]/g) ?? [];
  const hasOneCase =
    /[a-z]/i.test(outside) ||
    classes.some((each) => lettersOf(each, /[a-z]/g) !== lettersOf(each, /[A-Z]/g));
  if (ignoreCase && hasOneCase) return "i";
  if (dotAll && outside.includes(".")) return "s";
  return multiline && /[$^]/.test(outside) ? "m" : undefined;
}
