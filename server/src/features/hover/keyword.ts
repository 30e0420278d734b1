import { firstOf } from "../../model/collections";
import { capitalise } from "../../model/phrasing";
import { hedgeOf, verdictOf } from "../../rules/target/reports";
import { holdersOf, type KeywordUse } from "../../schema/walk";
import { keywordObjection } from "../../targets/objections";
import { targetsOf } from "../../targets/registry";
import type { Target } from "../../targets/target";
import { fateOf } from "../../validators/fate";
import type { ToolTree } from "../../validators/tool-tree";
import { isUnknown, runsNothing, titleOf, type Fate } from "../../validators/validator";
import { codeSpan, paragraphs, sentence, table } from "../markdown";
import type { Project } from "../project";
import { linkTo } from "./evidence";

const VERDICTS: Record<Fate["kind"], string> = {
  enforced: "Enforced",
  ignored: "Not enforced",
  invalid: "Not enforced",
  unrecognised: "Not enforced",
  idle: "Nothing to enforce",
  annotation: "Nothing to enforce",
  unknown: "Not known",
};

export function keywordHover(use: KeywordUse, tree: ToolTree, project: Project): string {
  const { kind, why, by = titleOf(tree), at } = fateOf(use, tree);
  const evidence =
    at ??
    (kind === "annotation" || tree.tool.chain
      ? undefined
      : firstOf(tree.validators.toReversed(), (each) => each.evidence.at));
  const reason = sentence(why) + (evidence ? ` See ${linkTo(evidence, project)}.` : "");
  const isNobody = kind !== "enforced" && (runsNothing(tree) || isUnknown(tree));
  const layer = isNobody
    ? "Your program"
    : by.replace(/^the (.)/, (_, first: string) => first.toUpperCase());
  const rows = targetsOf(tree.tool, tree.context.settings).map((target) => [
    target.title,
    targetVerdict(use, tree, target),
  ]);
  return paragraphs(
    `**${codeSpan(use.entry.name)}**: ${use.keyword?.meaning ?? "Not a keyword of JSON Schema."}`,
    rows.length === 0
      ? `**${VERDICTS[kind]}** ${isNobody ? "here" : `by ${by}`}. ${reason}`
      : table(["Layer", "This keyword"], [[layer, `**${VERDICTS[kind]}.** ${reason}`], ...rows]),
  );
}

function targetVerdict(use: KeywordUse, tree: ToolTree, target: Target): string {
  const outward = holdersOf(use.node).reverse();
  const passed = outward.findIndex(({ entry }) => target.passesThrough?.includes(entry.name));
  const judged = passed < 0 ? [...outward, use] : outward.slice(0, passed + 1);
  const objection = judged.map((each) => keywordObjection(each, tree, target)).find(Boolean);
  if (objection)
    return sentence(
      `${capitalise(objection.subject)} ${verdictOf(objection.claim)}${hedgeOf(objection.claim)}.`,
    );
  if (use.keyword?.role !== "constraint") return "Accepted.";
  return target.enforced.includes(use.entry.name)
    ? "**Enforced** as the model writes."
    : "Accepted, but not guaranteed.";
}
