import { words } from "../../model/phrasing";
import { DISPUTED, REFUSED, REPORTED, type Target } from "../target";

const UNCLEAR = {
  ...REPORTED,
  during: "strict-omitted",
  note: "The reports come from requests that leave out `strict`.",
} as const;

export const openai: Target = {
  name: "openai",
  title: "OpenAI",
  checked: "2027-01-02",
  sources: {
    "OpenAPI specification":
      "https://github.com/openai/openai-openapi/blob/f85dbe223d40e1a31cba812ab2d755c7e98a92a3/openapi.yaml",
    "API error for root keywords": "https://github.com/nspady/google-calendar-mcp/issues/39",
    "API error for an array without items": "https://github.com/ruvnet/ruflo/issues/1294",
    "API error for a root without properties": "https://github.com/posit-dev/mcptools/issues/89",
    "report on omitting strict": "https://github.com/Wei-Shaw/sub2api/issues/3221",
    "API error for a list under items":
      "https://github.com/advanced-security/codeql-development-mcp-server/issues/262",
    "report on the tool count": "https://github.com/zed-industries/zed/issues/42393",
  },
  envelopes: ["openai-chat", "openai-responses"],
  variants: { strict: "openai-strict" },
  enforced: [],
  keywords: [
    { ...REFUSED, keywords: ["oneOf", "anyOf", "allOf", "enum", "not", "const"], when: "at-root" },
    { ...REFUSED, keywords: ["$id"], when: "not-a-uri" },
    { ...UNCLEAR, keywords: ["oneOf"] },
    { ...REPORTED, keywords: ["items"], when: "as-list" },
  ],
  formats: [{ ...UNCLEAR, formats: ["uri"] }],
  patterns: [{ ...UNCLEAR, features: ["lookaround"] }],
  names: [
    { ...REFUSED, of: "tool", pattern: /^[\w-]+$/, rule: "take letters, digits, `_` and `-`" },
  ],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "root-without-properties" },
    { ...REFUSED, shape: "array-without-items" },
    {
      shape: "each-optional-property",
      effect: "changed",
      evidence: "reported",
      during: "strict-omitted",
      note: "With `strict` left out, Responses may make it mandatory, and the model then invents a value.",
    },
  ],
  limits: [
    { ...REFUSED, measure: "name-length", most: 64, during: "not-responses" },
    { ...REFUSED, measure: "name-length", most: 128, during: "responses" },
    {
      ...DISPUTED,
      measure: "name-length",
      most: 64,
      during: "responses",
      note: "Inside a namespace it is 128.",
    },
    {
      effect: "refused",
      evidence: "outdated",
      measure: "description-length",
      most: 1024,
      note: "It was last seen in 2025.",
    },
    { ...DISPUTED, measure: "tools", most: 128 },
  ],
};

const FORMATS = words("date-time time date duration email hostname ipv4 ipv6 uuid");

export const openaiStrict: Target = {
  ...openai,
  name: "openai-strict",
  title: "OpenAI strict",
  sources: {
    "Structured Outputs guide": "https://developers.openai.com/api/docs/guides/structured-outputs",
    "`lib/transform.ts` in openai 7.83.0": "https://github.com/openai/openai-node",
    "report on `$ref` siblings": "https://github.com/GREsau/schemars/issues/473",
    "API error for a schema without a type": "https://github.com/apexive/odoo-llm/issues/212",
  },
  envelopes: [],
  variants: {},
  enforced: words(`type enum const anyOf $ref properties required additionalProperties items pattern
    format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems`),
  keywords: [
    ...openai.keywords.filter(({ when }) => when !== "as-list"),
    {
      ...REFUSED,
      keywords: words(`allOf oneOf not if then else dependentRequired dependentSchemas dependencies
        uniqueItems contains minContains maxContains prefixItems additionalItems unevaluatedItems
        propertyNames minProperties maxProperties unevaluatedProperties contentEncoding
        contentMediaType contentSchema $anchor $dynamicAnchor $dynamicRef $recursiveAnchor
        $recursiveRef`),
    },
    { ...REFUSED, keywords: ["items"], when: "as-list" },
    { ...REFUSED, keywords: ["additionalProperties"], when: "not-false" },
    { ...REFUSED, keywords: ["$ref"], when: "external" },
    { ...REFUSED, keywords: ["$id"], when: "below-root" },
    { ...REFUSED, keywords: { allBut: [] }, when: "constrains-beside-ref" },
    { ...DISPUTED, keywords: ["description", "title", "default", "examples"], when: "beside-ref" },
    { ...DISPUTED, keywords: ["patternProperties"] },
    {
      keywords: ["default"],
      when: "is-null",
      effect: "changed",
      evidence: "documented",
      note: "Its SDK removes it before sending.",
    },
  ],
  formats: [{ ...REFUSED, formats: { allBut: FORMATS }, on: "string" }],
  patterns: [{ ...REFUSED, features: ["lookaround"] }],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "root-without-properties" },
    { ...REFUSED, shape: "array-without-items" },
    { ...REFUSED, shape: "open-object" },
    { ...REFUSED, shape: "optional-properties" },
    { ...REFUSED, shape: "boolean-schema" },
    { ...REFUSED, shape: "untyped-schema" },
    { ...REFUSED, shape: "undeclared-required" },
  ],
  limits: [
    ...openai.limits,
    { ...REFUSED, measure: "properties", most: 5000 },
    { ...REFUSED, measure: "depth", most: 10 },
    { ...REFUSED, measure: "enum-values", most: 1000 },
    { ...REFUSED, measure: "schema-characters", most: 120_000 },
    { ...REFUSED, measure: "long-enum-characters", most: 15_000 },
  ],
};
