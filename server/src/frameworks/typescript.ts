import { AI_SDK, LANGCHAIN, OPENAI_AGENTS } from "./agents";
import { ANTHROPIC_SDK } from "./anthropic";
import type { Adapter, Framework } from "./framework";
import { CLAUDE_AGENT_SDK, FASTMCP, MCP_SDK, MCP_SERVER } from "./mcp";

export const FRAMEWORKS: readonly Framework[] = [
  MCP_SDK,
  MCP_SERVER,
  FASTMCP,
  AI_SDK,
  OPENAI_AGENTS,
  CLAUDE_AGENT_SDK,
  LANGCHAIN,
  ANTHROPIC_SDK,
];

export const ADAPTERS: readonly Adapter[] = [
  { framework: AI_SDK.name, from: AI_SDK.from, name: "jsonSchema", runs: "nothing" },
  { framework: MCP_SERVER.name, from: MCP_SERVER.from, name: "fromJsonSchema", runs: "schema" },
  { framework: FASTMCP.name, from: FASTMCP.from, name: "jsonSchemaAdapter", runs: "schema" },
];

/** These are known by name, so they are not looked for in the workspace. */
export const KNOWN_PACKAGES = new RegExp(
  [
    ...FRAMEWORKS.map(({ from }) => from.source),
    "^(zod|zod-to-json-schema|typebox|@sinclair/typebox)(/|$)",
  ].join("|"),
);
