import { table } from "../../server/src/features/markdown";
import { explainRule } from "../../server/src/rules/explain";
import { RULES } from "../../server/src/rules/registry";

export function rulesPage(): string {
  const rows = RULES.map(({ name, category, severity, summary }) => [
    `[${name}](#${name})`,
    category,
    severity,
    summary,
  ]);
  const sections = [...Map.groupBy(RULES, ({ category }) => category)].flatMap(
    ([category, rules]) => [
      `## Category \`${category}\``,
      ...rules.map((rule) => explainRule(rule, "###")),
    ],
  );
  return [
    "<!-- Generated from the rules by `npm run generate`. -->",
    "# Rules",
    `An error means that the tool is broken: it is published differently from how it reads, its schema is
invalid, or a target refuses it. A warning means that it fails open or closed, or will probably be
refused. \`slotlint explain RULE\` prints a rule's section.`,
    table(["Rule", "Category", "Default", "Reports"], rows),
    ...sections,
  ].join("\n\n");
}
