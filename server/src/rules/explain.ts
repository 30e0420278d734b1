import type { Example, RuleInfo } from "./rule";

const LANGUAGES: Record<Example["form"], string> = {
  schema: "jsonc",
  chain: "rust",
  python: "python",
  rust: "rust",
  typescript: "ts",
  json: "jsonc",
  sample: "jsonc",
  handled: "jsonc",
  config: "jsonc",
};

function exampleBlock({ form, bad, good, settings, dependencies = {} }: Example): string {
  const releases = Object.entries(dependencies).map((each) => ` with ${each.join(" ")}`);
  const condition = settings?.targets ? ` for ${settings.targets.join(", ")}` : "";
  const comment = form === "python" ? "#" : "//";
  return `\`\`\`${LANGUAGES[form]}\n${comment} Reported${condition}${releases.join("")}\n${bad}\n\n${comment} Not reported\n${good}\n\`\`\``;
}

/** A rule's page, in Markdown. The reference, `explain` and the editor's links all show this. */
export function explainRule(rule: RuleInfo, heading = "#"): string {
  return [
    `${heading} ${rule.name}`,
    `${rule.summary} Category \`${rule.category}\`, ${rule.severity} by default.`,
    rule.explanation,
    ...rule.examples.slice(0, 1).map(exampleBlock),
  ].join("\n\n");
}
