import { code } from "../model/phrasing";
import { explainRule } from "../rules/explain";
import { RULE_NAMES, RULES } from "../rules/registry";
import { didYouMean } from "../rules/wording";
import { nearestNames } from "../schema/spelling";
import { EXIT, print, UsageError } from "./terminal";

export function explain(name: string | undefined): number {
  const rule = RULES.find((each) => each.name === name);
  const listed = RULES.filter(({ category }) => name === undefined || category === name);
  if (rule) print([explainRule(rule)]);
  else if (listed.length > 0) {
    const width = Math.max(...RULE_NAMES.map((each) => each.length));
    print(
      listed.map(
        (each) => `${each.name.padEnd(width)}  ${each.category.padEnd(11)}  ${each.summary}`,
      ),
    );
  } else {
    throw new UsageError(
      `no rule is named ${code(name ?? "")}.${didYouMean(nearestNames(name ?? "", RULE_NAMES, 1))}`,
    );
  }
  return EXIT.clean;
}
