import { CATEGORIES, type Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { spanOf, wholeFile, type SourceFile } from "../../model/span";
import { likelyName } from "../../schema/spelling";
import type { RuleInfo } from "../rule";
import type { Silencer } from "../silencing";
import { didYouMean } from "../wording";

const tool = (limit: string): string => `{
  "name": "search",
  "inputSchema": {
    "type": "object",
    "properties": {
      // slotlint-ignore ignored-keyword: the handler clamps it
      "count": { "type": "integer"${limit} }
    }
  }
}`;

export const unusedIgnore: RuleInfo = {
  name: "unused-ignore",
  category: "syntax",
  severity: "warning",
  summary: "An ignore comment silences nothing.",
  explanation: `A comment that outlives its finding would hide the next one. \`// slotlint-ignore RULE: reason\`
covers the line that it shares with code, or else the next one, or the whole tool when it stands above the declaration.`,
  examples: [{ form: "json", bad: tool(""), good: tool(', "maximum": 100') }],
};

export function checkSilencer(
  source: SourceFile,
  silencer: Silencer,
  ruleNames: readonly string[],
): Report[] {
  const { start, end, ignored, used } = silencer;
  const idle = ignored.find((item) => !used.has(item))?.rule;
  const report = (message: string): Report[] => [
    { at: spanOf(wholeFile(source), start, end), message, faded: true },
  ];
  if (ignored.length === 0) return report("This comment names no rule, so it silences nothing.");
  if (idle === undefined) return [];
  const known = [...ruleNames, ...CATEGORIES];
  if (known.includes(idle)) return report(`There is no ${code(idle)} finding here to silence.`);
  return report(
    `${code(idle)} is not a rule, so this silences nothing.${didYouMean([likelyName(idle, known) ?? []].flat())}`,
  );
}
