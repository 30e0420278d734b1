import { words } from "../../model/phrasing";
import { DISPUTED, DROPPED, REFUSED, type Target } from "../target";

const SHOULD = { effect: "discouraged", evidence: "documented" } as const;
const SOME_CLIENTS = { effect: "refused", evidence: "some-models" } as const;
const SDK_ONLY = {
  ...DISPUTED,
  note: "The specification allows it, but clients on the TypeScript SDK fail the whole list.",
} as const;

export const mcp: Target = {
  name: "mcp",
  title: "MCP",
  checked: "2027-01-02",
  sources: {
    "specification, revision 2026-07-28":
      "https://github.com/modelcontextprotocol/modelcontextprotocol/tree/b0f60ba5409db7a6582440a7b473cc0398890f15",
    "report on the TypeScript SDK": "https://github.com/kenn-io/msgvault/issues/626",
    "report on draft-07 output schemas": "https://github.com/anthropics/claude-code/issues/86142",
    "report on schemars formats": "https://github.com/apollographql/apollo-mcp-server/issues/245",
  },
  envelopes: ["mcp"],
  readsOutputSchema: true,
  enforced: [],
  keywords: [
    { ...REFUSED, keywords: ["items"], when: "as-list-in-2020" },
    { ...DROPPED, keywords: ["$ref"], when: "over-network", note: "Clients must not fetch it." },
  ],
  formats: [
    {
      ...SOME_CLIENTS,
      formats: words("int int8 int16 int128 uint uint8 uint16 uint32 uint64 uint128"),
      note: "It is a schemars label, on which a strict Ajv throws. The official TypeScript clients accept it.",
    },
  ],
  patterns: [],
  names: [
    { ...SHOULD, of: "tool", pattern: /^[\w.-]+$/, rule: "take letters, digits, `_`, `.` and `-`" },
  ],
  shapes: [
    { ...REFUSED, shape: "root-not-object" },
    { ...REFUSED, shape: "bad-mcp-header" },
    { ...SDK_ONLY, shape: "boolean-parameter" },
    { ...REFUSED, shape: "schema-in-string", during: "own-envelope" },
    { ...SDK_ONLY, shape: "non-object-output" },
    { ...SOME_CLIENTS, shape: "old-output-draft", note: "Clients need only support 2020-12." },
  ],
  limits: [
    { ...SHOULD, measure: "name-length", most: 128 },
    {
      measure: "description-length",
      most: 2048,
      effect: "cut",
      evidence: "some-models",
      note: "It is Claude Code's.",
    },
  ],
};
