import { words } from "../../model/phrasing";
import { REFUSED, REPORTED, type Target } from "../target";

export const anthropic: Target = {
  name: "anthropic",
  title: "Anthropic",
  checked: "2027-01-02",
  sources: {
    "TypeScript SDK":
      "https://github.com/anthropics/anthropic-sdk-typescript/tree/bfa9197f0182084941052be9752c948638421601/src",
    "documentation, in a third party's copy":
      "https://github.com/JokerRun/claude-docs-sitemap/tree/9a8a27c4733cce5f7ba7f8fc7c7c8b0a318e7694/content/claude-docs",
    "API error for root unions": "https://github.com/yvgude/lean-ctx/issues/1346",
    "API error for property names": "https://github.com/beautyfree/appstore-connect-mcp/issues/2",
    "API error for repeated names": "https://github.com/anthropics/claude-code/issues/10687",
    "API error for list-form items": "https://github.com/hyperdxio/hyperdx/pull/2925",
  },
  envelopes: ["anthropic"],
  refusesRepeatedNames: true,
  variants: { strict: "anthropic-strict" },
  enforced: [],
  keywords: [
    { ...REFUSED, keywords: ["anyOf", "oneOf", "allOf"], when: "at-root" },
    { ...REFUSED, keywords: ["items"], when: "as-list" },
  ],
  formats: [],
  patterns: [],
  names: [
    { ...REFUSED, of: "tool", pattern: /^[\w-]+$/, rule: "take letters, digits, `_` and `-`" },
    {
      ...REFUSED,
      of: "parameter",
      pattern: /^[\w.-]{1,64}$/,
      rule: "take up to 64 letters, digits, `_`, `.` and `-`",
    },
  ],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "schema-in-string", during: "own-envelope" },
    { ...REFUSED, shape: "failing-example" },
  ],
  limits: [
    { ...REFUSED, measure: "name-length", most: 128 },
    { ...REFUSED, measure: "tools", most: 10_000 },
  ],
};

export const anthropicStrict: Target = {
  ...anthropic,
  name: "anthropic-strict",
  title: "Anthropic strict",
  sources: {
    ...anthropic.sources,
    "schema rules":
      "https://platform.claude.com/docs/pt-BR/build-with-claude/structured-outputs/schema-rules",
    "API error for bounds": "https://github.com/earendil-works/pi/issues/9953",
  },
  envelopes: [],
  variants: {},
  enforced: words(`type enum const anyOf allOf $ref properties required additionalProperties items
    pattern format minItems`),
  keywords: [
    ...anthropic.keywords,
    {
      ...REFUSED,
      keywords:
        words(`minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength
        maxItems uniqueItems contains minContains maxContains prefixItems unevaluatedItems oneOf not`),
    },
    { ...REPORTED, keywords: words("if then else propertyNames minProperties maxProperties") },
    { ...REFUSED, keywords: ["minItems"], when: "above-1" },
    { ...REFUSED, keywords: ["additionalProperties"], when: "not-false" },
    { ...REFUSED, keywords: ["enum", "const"], when: "holds-container" },
    { ...REFUSED, keywords: ["$ref"], when: "external" },
    { ...REFUSED, keywords: ["$ref"], when: "recursive" },
    { ...REFUSED, keywords: ["anyOf"], when: "beside-type" },
    { ...REFUSED, keywords: ["allOf"], when: "composite-members" },
    { ...REFUSED, keywords: ["allOf"], when: "conflicting-members" },
  ],
  formats: [
    {
      ...REFUSED,
      formats: { allBut: words("date-time time date duration email hostname ipv4 ipv6 uuid uri") },
      on: "string",
    },
  ],
  patterns: [
    {
      ...REFUSED,
      features: ["a backreference", "lookaround", "a word boundary", "a large counted range"],
    },
  ],
  shapes: [...anthropic.shapes, { ...REFUSED, shape: "open-object" }],
  limits: [
    { ...REFUSED, measure: "name-length", most: 128 },
    { ...REFUSED, measure: "tools", most: 20, note: "Only strict tools count." },
    { ...REFUSED, measure: "optionals", most: 24 },
    { ...REFUSED, measure: "unions", most: 16 },
  ],
};
