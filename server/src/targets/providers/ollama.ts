import { words } from "../../model/phrasing";
import { DROPPED, REPORTED, type Target } from "../target";

const INFERRED = { ...REPORTED, note: "This is read from its Go types, and was not run." } as const;

export const ollama: Target = {
  name: "ollama",
  title: "Ollama",
  checked: "2027-01-02",
  sources: {
    "`api/types.go`":
      "https://github.com/ollama/ollama/blob/fb30760996871fa9460115c753afd2c60d4ab0f7/api/types.go",
    "report on dropped keywords": "https://github.com/ollama/ollama/issues/17142",
  },
  envelopes: [],
  enforced: [],
  passesThrough: ["items", "$defs"],
  keywords: [
    { ...INFERRED, keywords: ["type"], when: "as-list-at-root" },
    { ...DROPPED, keywords: ["anyOf", "enum"], when: "at-root" },
    {
      ...DROPPED,
      keywords: { allBut: words("type description enum items anyOf properties required $defs") },
    },
  ],
  formats: [],
  patterns: [],
  names: [],
  shapes: [{ ...INFERRED, shape: "boolean-property" }],
  limits: [],
};
