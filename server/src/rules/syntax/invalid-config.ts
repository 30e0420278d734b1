import type { RuleInfo } from "../rule";

export const invalidConfig: RuleInfo = {
  name: "invalid-config",
  category: "syntax",
  severity: "error",
  summary: "`slotlint.json` has a mistake.",
  explanation: `A configuration is never half applied. While it has a mistake, the files below it are checked
with the defaults.`,
  examples: [
    { form: "config", bad: `{ "targets": ["open-ai"] }`, good: `{ "targets": ["openai"] }` },
  ],
};
