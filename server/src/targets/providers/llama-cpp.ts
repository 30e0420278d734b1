import { words } from "../../model/phrasing";
import { DROPPED, REFUSED, type Target } from "../target";

const BOUNDS = words("minimum maximum exclusiveMinimum exclusiveMaximum");

export const llamaCpp: Target = {
  name: "llama.cpp",
  title: "llama.cpp",
  checked: "2027-01-02",
  sources: {
    "grammar README":
      "https://github.com/ggml-org/llama.cpp/blob/075b161d6e9518cae60d260e5d353b055c3e1b81/grammars/README.md",
    "`common/json-schema.cpp`":
      "https://github.com/ggml-org/llama.cpp/blob/198c6becbcc96341bd1d05bd3922fe450796e956/common/json-schema.cpp",
    "change for patterns": "https://github.com/ggml-org/llama.cpp/pull/26939",
    "change for long lengths": "https://github.com/ggml-org/llama.cpp/pull/26613",
  },
  envelopes: [],
  enforced: [
    ...BOUNDS,
    ...words(`type required properties additionalProperties enum const anyOf $ref items prefixItems
      minItems maxItems minLength maxLength pattern format`),
  ],
  keywords: [
    { ...REFUSED, keywords: ["enum"], when: "empty" },
    { ...REFUSED, keywords: ["$ref"], when: "not-a-pointer" },
    { ...REFUSED, keywords: ["minLength", "minItems"], when: "above-2000" },
    { ...DROPPED, keywords: ["maxLength", "maxItems"], when: "above-2000" },
    { ...DROPPED, keywords: BOUNDS, when: "on-number" },
    {
      ...DROPPED,
      keywords: words(`multipleOf uniqueItems contains not if dependentSchemas dependentRequired
        patternProperties propertyNames minProperties maxProperties`),
    },
    { ...DROPPED, keywords: { allBut: [] }, when: "constrains-beside-ref" },
    { ...DROPPED, keywords: { allBut: ["type", "oneOf"] }, when: "constrains-beside-union" },
    { ...DROPPED, keywords: ["allOf"], when: "beside-properties" },
    { ...DROPPED, keywords: ["prefixItems"], when: "beside-items" },
    {
      keywords: ["format", "minLength", "maxLength"],
      when: "beside-pattern",
      effect: "dropped",
      evidence: "conflicting",
      note: "The older converter takes only the first of them.",
    },
  ],
  formats: [
    {
      ...DROPPED,
      formats: { allBut: words("date time date-time uuid uuid1 uuid2 uuid3 uuid4 uuid5") },
    },
  ],
  patterns: [
    {
      ...DROPPED,
      features: ["no anchors", "lookaround", "a shorthand class"],
      note: "Builds before August 2026 refuse it.",
    },
  ],
  names: [],
  shapes: [{ ...REFUSED, shape: "boolean-schema" }],
  limits: [],
};
