import { words } from "../../model/phrasing";
import { REFUSED, REPORTED, type Target } from "../target";

const FROM_MODEL = { ...REPORTED, note: "The rule is that of Anthropic's models." } as const;

const STRICT = { ...REFUSED, during: "strict" } as const;

export const bedrock: Target = {
  name: "bedrock",
  title: "Bedrock",
  checked: "2027-01-02",
  sources: {
    "API reference":
      "https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html",
    "structured output guide":
      "https://docs.aws.amazon.com/bedrock/latest/userguide/structured-output.html",
    "report on root unions": "https://github.com/vercel/ai/issues/20681",
    "report on model rules":
      "https://github.com/aws-solutions-library-samples/accelerated-intelligent-document-processing-on-aws/issues/709",
  },
  envelopes: ["bedrock"],
  enforced: [],
  keywords: [
    { ...FROM_MODEL, keywords: ["anyOf", "oneOf", "allOf"], when: "at-root" },
    {
      ...STRICT,
      keywords: words(
        "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength",
      ),
    },
    { ...STRICT, keywords: ["additionalProperties"], when: "not-false" },
  ],
  formats: [],
  patterns: [],
  names: [
    { ...REFUSED, of: "tool", pattern: /^[\w-]+$/, rule: "take letters, digits, `_` and `-`" },
    {
      ...FROM_MODEL,
      of: "parameter",
      pattern: /^[\w.-]{1,64}$/,
      rule: "take up to 64 letters, digits, `_`, `.` and `-`",
    },
  ],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "empty-description" },
    { ...STRICT, shape: "open-object" },
  ],
  limits: [
    { ...REFUSED, measure: "name-length", most: 64 },
    { ...FROM_MODEL, measure: "unions", most: 16, during: "strict" },
  ],
};
