import { capitalise } from "../../model/phrasing";
import { VALIDATOR_NAMES } from "../../model/settings";
import { hedgeOf, verdictOf } from "../../rules/target/reports";
import { fateOf } from "../../schema/fate";
import type { Outline } from "../../schema/outline";
import { holdersOf, type Use } from "../../schema/walk";
import { keywordObjection } from "../../targets/objections";
import { targetsOf } from "../../targets/registry";
import type { Target } from "../../targets/target";
import { codeSpan, paragraphs, sentence, table } from "../markdown";
import { describeFate } from "./fate-words";

export function keywordHover(use: Use, outline: Outline): string {
  const { verdict, why } = describeFate(fateOf(use, outline), outline);
  const validator = capitalise(VALIDATOR_NAMES[outline.validator].replace("the ", ""));
  const targets = targetsOf(outline.tool, outline.host.settings);
  const rows = targets.map((target) => [target.title, targetVerdict(use, outline, target)]);
  return paragraphs(
    `**${codeSpan(use.entry.name)}**: ${use.keyword?.meaning ?? "Not a keyword of JSON Schema."}`,
    rows.length === 0
      ? `**${verdict}** ${outline.validator === "none" ? "here" : `by ${VALIDATOR_NAMES[outline.validator]}`}. ${sentence(why)}`
      : table(
          ["Layer", "This keyword"],
          [[validator, `**${verdict}.** ${sentence(why)}`], ...rows],
        ),
  );
}

function targetVerdict(use: Use, outline: Outline, target: Target): string {
  const outward = holdersOf(use.node).reverse();
  const passed = outward.findIndex(({ entry }) => target.passesThrough?.includes(entry.name));
  const judged = passed < 0 ? [...outward, use] : outward.slice(0, passed + 1);
  const objection = judged.map((each) => keywordObjection(each, outline, target)).find(Boolean);
  if (objection)
    return sentence(
      `${capitalise(objection.subject)} ${verdictOf(objection.claim)}${hedgeOf(objection.claim)}.`,
    );
  if (use.keyword?.role !== "constraint") return "Accepted.";
  return target.enforced.includes(use.entry.name)
    ? "**Enforced** as the model writes."
    : "Accepted, but not guaranteed.";
}
