import { words } from "../../model/phrasing";
import { DROPPED, REFUSED, type Target } from "../target";

const GPT_4 = { evidence: "some-models", note: "The models are `gpt-4*`." } as const;

export const vscode: Target = {
  name: "vscode",
  title: "VS Code",
  checked: "2027-01-02",
  sources: {
    "contribution point":
      "https://github.com/microsoft/vscode/blob/01b4e450bd38ecc19ffe8a7ccb260147dc8fd56e/src/vs/workbench/contrib/chat/common/tools/languageModelToolsContribution.ts",
    "Copilot's schema normaliser":
      "https://github.com/microsoft/vscode/blob/1e35be9c32be402c495b477faeb12cd7a336b0b8/extensions/copilot/src/extension/tools/common/toolSchemaNormalizer.ts",
  },
  envelopes: ["vscode"],
  enforced: [],
  passesThrough: ["$defs", "definitions"],
  keywords: [
    { ...DROPPED, keywords: words("oneOf anyOf allOf not if"), when: "at-root" },
    {
      ...GPT_4,
      effect: "dropped",
      keywords: words(
        "minimum maximum minLength maxLength minItems maxItems pattern format default uniqueItems",
      ),
    },
  ],
  formats: [],
  patterns: [],
  names: [
    {
      ...REFUSED,
      of: "tool",
      pattern: /^[\w-]+$/,
      rule: "take letters, digits, `_` and `-`",
      during: "own-envelope",
    },
    {
      ...REFUSED,
      of: "tool",
      pattern: /^(?!copilot_|vscode_)/,
      rule: "cannot start with `copilot_` or `vscode_`",
      during: "unprivileged-contribution",
    },
  ],
  shapes: [
    { ...REFUSED, shape: "array-without-items" },
    { ...DROPPED, shape: "root-not-object", note: "An empty object takes its place." },
    { ...REFUSED, shape: "incomplete-contribution", during: "own-envelope" },
    { ...REFUSED, shape: "reserved-tag", during: "unprivileged-contribution" },
  ],
  limits: [{ ...GPT_4, effect: "cut", measure: "inner-description-length", most: 1024 }],
};
