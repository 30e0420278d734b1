import { GEMINI_FIELDS } from "../../schema/gemini-spelling";
import { DISPUTED, REFUSED, REPORTED, type Target } from "../target";

const SDK =
  "https://github.com/googleapis/js-genai/tree/6e9b35c45e21f0d37179a24d29dca01ebed698e6/src";

/** Google's JavaScript SDK rewrites these before it sends them. */
const WITHOUT_SDK = { ...REFUSED, during: "without-gemini-sdk" } as const;

const BOTH_FIELDS = {
  checked: "2027-01-02",
  enforced: [],
  patterns: [],
  names: [
    {
      ...REFUSED,
      of: "tool",
      pattern: /^[A-Za-z_][\w.:-]*$/,
      rule: "start with a letter or `_`, and take letters, digits, `_`, `.`, `:` and `-`",
    },
    { ...DISPUTED, of: "tool", pattern: /^[^:]*$/, rule: "take no `:` by Vertex AI's guide" },
  ],
  limits: [
    { ...REFUSED, measure: "name-length", most: 128 },
    { ...DISPUTED, measure: "name-length", most: 64 },
    { ...REFUSED, measure: "tools", most: 512 },
    { ...REPORTED, measure: "depth", most: 32, note: "It is Vertex AI's." },
  ],
} satisfies Partial<Target>;

export const gemini: Target = {
  ...BOTH_FIELDS,
  name: "gemini",
  title: "Gemini",
  sources: {
    "JavaScript SDK": SDK,
    "API error for unknown fields": "https://github.com/aaif-goose/goose/issues/5242",
    "API error for type lists": "https://github.com/aaif-goose/goose/issues/5506",
    "API error for undeclared required names": "https://github.com/1jehuang/jcode/issues/655",
    "report on formats": "https://github.com/aaif-goose/goose/issues/2887",
    "report on arrays without items": "https://github.com/NousResearch/hermes-agent/pull/98928",
  },
  envelopes: ["gemini"],
  variants: { "gemini-json-schema": "gemini-json-schema" },
  through: {
    // @ai-sdk/google 4 sends `parametersJsonSchema`, and 3 converts the schema.
    "ai-sdk": { variant: "gemini-json-schema" },
    "openai-agents": { variant: "gemini-json-schema" },
    langchain: { removes: ["$schema", "additionalProperties"] },
  },
  keywords: [
    { ...DISPUTED, keywords: ["ref", "defs"], note: "Only Vertex AI knows it." },
    { ...WITHOUT_SDK, keywords: ["additionalProperties"] },
    { ...REFUSED, keywords: { allBut: [...GEMINI_FIELDS, "additionalProperties"] } },
    { ...WITHOUT_SDK, keywords: ["type"], when: "as-list" },
    { ...REFUSED, keywords: ["items"], when: "as-list" },
    { ...REFUSED, keywords: ["items"], when: "on-non-array" },
    { ...WITHOUT_SDK, keywords: ["anyOf"], when: "with-siblings" },
    { ...REFUSED, keywords: ["anyOf"], when: "beside-type" },
    { ...REFUSED, keywords: ["enum"], when: "holds-non-string" },
    { ...DISPUTED, keywords: ["enum"], when: "on-non-string" },
  ],
  formats: [{ ...DISPUTED, formats: { allBut: ["enum", "date", "date-time"] }, on: "string" }],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "untyped-schema" },
    { ...REFUSED, shape: "boolean-schema" },
    { ...REFUSED, shape: "undeclared-required" },
    { ...REPORTED, shape: "array-without-items" },
    {
      ...DISPUTED,
      shape: "root-with-no-parameters",
      note: "In a request to Gemini itself, leave `parameters` out instead.",
    },
  ],
};

export const geminiJsonSchema: Target = {
  ...BOTH_FIELDS,
  name: "gemini-json-schema",
  title: "Gemini (JSON Schema)",
  sources: {
    "JavaScript SDK": SDK,
    "report on `maxItems`": "https://github.com/googleapis/python-genai/issues/2170",
  },
  envelopes: ["gemini-json-schema"],
  keywords: [],
  formats: [],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "both-parameter-fields" },
  ],
  limits: [
    ...BOTH_FIELDS.limits,
    {
      ...REPORTED,
      measure: "max-items-total",
      most: 960,
      note: "One user measured it, on one model.",
    },
  ],
};
