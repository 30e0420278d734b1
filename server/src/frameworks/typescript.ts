import type { FrameworkUse } from "../model/tool";
import type { Adapter, Framework } from "./framework";

export const MCP_SDK: Framework = {
  name: "mcp-sdk",
  title: "the MCP SDK",
  package: "@modelcontextprotocol/sdk",
  from: /^@modelcontextprotocol\/sdk\b/,
  forms: [
    { call: "McpServer.registerTool", schemaKeys: ["inputSchema"] },
    { call: "McpServer.tool" },
  ],
  flavour: "mcp",
  withJson: "unknown",
};

export const MCP_SERVER: Framework = {
  name: "mcp-server",
  title: "the MCP SDK",
  package: "@modelcontextprotocol/server",
  from: /^@modelcontextprotocol\/server\b/,
  forms: [{ call: "McpServer.registerTool", schemaKeys: ["inputSchema"] }],
  flavour: "mcp",
  withJson: "unknown",
};

export const FASTMCP: Framework = {
  name: "fastmcp",
  title: "fastmcp",
  package: "fastmcp",
  from: /^fastmcp$/,
  forms: [{ call: "FastMCP.addTool", schemaKeys: ["parameters"] }],
  flavour: "mcp",
  withJson: "unknown",
};

export const AI_SDK: Framework = {
  name: "ai-sdk",
  title: "the AI SDK",
  package: "ai",
  from: /^(ai|@ai-sdk\/provider-utils)$/,
  forms: ["tool", "dynamicTool"].map((call) => ({
    call,
    schemaKeys: ["inputSchema", "parameters"],
  })),
  flavour: "plain",
  withJson: "unknown",
};

export const OPENAI_AGENTS: Framework = {
  name: "openai-agents",
  title: "OpenAI Agents",
  package: "@openai/agents",
  from: /^@openai\/agents(-core|-realtime|\/realtime)?$/,
  forms: [{ call: "tool", schemaKeys: ["parameters"] }],
  flavour: "plain",
  withJson: "nothing",
};

export const CLAUDE_AGENT_SDK: Framework = {
  name: "claude-agent-sdk",
  title: "the Claude Agent SDK",
  package: "@anthropic-ai/claude-agent-sdk",
  from: /^@anthropic-ai\/claude-(agent-sdk|code)$/,
  forms: [{ call: "tool" }],
  flavour: "mcp",
  withJson: "unknown",
};

export const LANGCHAIN: Framework = {
  name: "langchain",
  title: "LangChain",
  package: "@langchain/core",
  from: /^(@langchain\/core\/tools|langchain(\/tools)?)$/,
  forms: ["tool", "DynamicStructuredTool"].map((call) => ({ call, schemaKeys: ["schema"] })),
  flavour: "plain",
  withJson: "schema",
};

export const FRAMEWORKS: readonly Framework[] = [
  MCP_SDK,
  MCP_SERVER,
  FASTMCP,
  AI_SDK,
  OPENAI_AGENTS,
  CLAUDE_AGENT_SDK,
  LANGCHAIN,
];

export const ADAPTERS: readonly Adapter[] = [
  { framework: AI_SDK.name, from: AI_SDK.from, name: "jsonSchema", runs: "nothing" },
  { framework: MCP_SERVER.name, from: MCP_SERVER.from, name: "fromJsonSchema", runs: "schema" },
  { framework: FASTMCP.name, from: FASTMCP.from, name: "jsonSchemaAdapter", runs: "schema" },
];

/** The SDK's `Server`, which takes `tools/list` and `tools/call` as plain requests. */
export const LOW_LEVEL_SERVER: Omit<FrameworkUse, "at"> = {
  name: "mcp-low-level",
  title: "MCP's low-level `Server`",
  runs: "nothing",
};

export const JSON_VALIDATORS = /^(ajv|@cfworker\/json-schema|jsonschema)\b/;

/** These are known by name, so they are not looked for in the workspace. */
export const KNOWN_PACKAGES = new RegExp(
  [...FRAMEWORKS.map(({ from }) => from.source), "^(zod|typebox|@sinclair/typebox)\\b"].join("|"),
);
