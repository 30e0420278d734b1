import type { FrameworkUse, Rejected } from "../model/tool";
import type { Framework, Given, Misuse, Publishing } from "./framework";
import { asJson, bracketPath, pathFirst } from "./issue-texts";
import { closeOuterObjects, closePlainObjects, withObjectRoot } from "./rewrites";

const ZOD: readonly Given[] = ["shape", "object", "wrapped", "union", "intersection"];
const WHOLE_LIST_FAILS = "`tools/list` fails and the server lists no tool at all";

export const USUAL_PUBLISHING: Publishing = {
  options: {
    3: { strictUnions: true, pipeStrategy: "input" },
    4: { target: "draft-7", io: "input" },
  },
  whenUnrepresentable: WHOLE_LIST_FAILS,
};

const ONLY_OBJECTS: Misuse = {
  given: ["wrapped", "union", "intersection"],
  effect: "hidden",
  says: "With this the root is not a plain object, so the tool is published with no parameters, while its calls are still held to them.",
};

const invalidArguments = ({ tool }: Rejected): string => `Invalid arguments for tool ${tool}: `;
const withIssuesAsJson = (rejected: Rejected): string =>
  `MCP error -32602: Input validation error: ${invalidArguments(rejected)}${asJson(rejected)}`;

export const MCP_SDK: Framework = {
  name: "mcp-sdk",
  title: "the MCP SDK",
  package: "@modelcontextprotocol/sdk",
  from: /^@modelcontextprotocol\/sdk\b/,
  forms: [
    { call: "McpServer.registerTool", schemaKeys: ["inputSchema"], isNamedFirst: true },
    { call: "McpServer.tool", isNamedFirst: true },
    {
      call: "McpServer.experimental.tasks.registerToolTask",
      schemaKeys: ["inputSchema"],
      isNamedFirst: true,
    },
  ],
  flavour: "mcp",
  withJson: "unknown",
  publishing: USUAL_PUBLISHING,
  releases: [{ range: ">=1.3.0 <1.20.2", unknownAt: { 3: /\bpipe\b/ } }, { range: "^1.20.2" }],
  misuses: [
    {
      given: ["json"],
      effect: "broken",
      says: "`McpServer` takes Zod here and not JSON Schema, so the tool is published without these parameters or not at all.",
    },
    {
      given: ["object", "wrapped", "union", "intersection"],
      call: "McpServer.tool",
      effect: "broken",
      needs: "shape",
      says: "`.tool()` takes a raw shape and not a Zod schema, so the tool is published without these parameters or not at all.",
    },
    {
      given: ["object", "wrapped", "union", "intersection"],
      only: "<1.22.0",
      effect: "broken",
      needs: "shape",
      says: "Before 1.22 the SDK takes a raw shape here, and a Zod schema makes `tools/list` fail.",
    },
    {
      given: ZOD,
      zod: 4,
      only: "<1.23.0",
      effect: "broken",
      says: "Before 1.23 the SDK does not know Zod 4, so it publishes no parameters and every call fails.",
    },
    { ...ONLY_OBJECTS, unless: "<1.23.0" },
  ],
  repairs: [
    ["<1.21.0", (rejected) => `MCP error -32602: ${invalidArguments(rejected)}${asJson(rejected)}`],
    ["<1.30.0", withIssuesAsJson],
    [
      "*",
      (rejected) =>
        `MCP error -32602: Input validation error: ${invalidArguments(rejected)}${rejected.issues
          .map((issue) =>
            issue.path.length > 0 ? `${issue.message} at ${bracketPath(issue)}` : issue.message,
          )
          .join("\n")}`,
    ],
  ],
};

export const MCP_SERVER: Framework = {
  name: "mcp-server",
  title: "the MCP SDK",
  package: "@modelcontextprotocol/server",
  from: /^@modelcontextprotocol\/server\b/,
  forms: [{ call: "McpServer.registerTool", schemaKeys: ["inputSchema"], isNamedFirst: true }],
  flavour: "mcp",
  withJson: "unknown",
  publishing: {
    ...USUAL_PUBLISHING,
    options: { 3: {}, 4: { io: "input" } },
    rewrite: withObjectRoot,
  },
  releases: [{ range: "^2.0.0-0" }],
  misuses: [
    {
      given: ["json"],
      effect: "broken",
      says: "`registerTool` throws on a bare JSON Schema. It takes one inside `fromJsonSchema()`.",
    },
    {
      given: ZOD,
      zod: 3,
      effect: "broken",
      says: "Version 2 of the SDK cannot publish a Zod 3 schema, so the server lists no tool.",
    },
  ],
  repairs: [
    [
      "*",
      (rejected) =>
        rejected.issues.length > 0
          ? `Input validation error: ${invalidArguments(rejected)}${rejected.issues.map(pathFirst).join(", ")}`
          : "",
    ],
  ],
};

/** Later releases close these by where they stand. */
const CLOSED_OR_NOT = /\b(passthrough|loose(Object)?|catchall|and|intersection)\b/;

const failedValidation =
  (prefix: string) =>
  ({ tool, issues }: Rejected): string =>
    issues.length > 0
      ? `${prefix}Tool '${tool}' parameter validation failed: ${issues.map((issue) => (issue.path.length > 0 ? pathFirst(issue) : `root: ${issue.message}`)).join(", ")}. Please check the parameter types and values according to the tool's schema.`
      : "";

export const FASTMCP: Framework = {
  name: "fastmcp",
  title: "fastmcp",
  package: "fastmcp",
  from: /^fastmcp$/,
  forms: [{ call: "FastMCP.addTool", schemaKeys: ["parameters"] }],
  flavour: "mcp",
  withJson: "unknown",
  publishing: {
    ...USUAL_PUBLISHING,
    options: { ...USUAL_PUBLISHING.options, 3: {} },
    rewrite: closeOuterObjects,
  },
  releases: [
    {
      range: ">=1.23.1 <4.3.2",
      rewrite: undefined,
      withZod: ["<4.2.0", { options: { 3: {}, 4: { target: "draft-7" } } }],
    },
    { range: ">=4.3.2 <4.36.7" },
    {
      range: ">4.20.16 <5.0.0",
      rewrite: (schema, major) => (major === 4 ? closePlainObjects(schema) : schema),
      unknownAt: { 3: CLOSED_OR_NOT, 4: CLOSED_OR_NOT },
      whenUnrepresentable: "the tool is listed with no parameters",
    },
  ],
  misuses: [
    {
      given: ["shape"],
      effect: "broken",
      needs: "object",
      says: "fastmcp takes a Zod schema here, and fails on a raw shape.",
    },
    {
      given: ["json"],
      only: ">=4.17.1",
      effect: "broken",
      says: "fastmcp fails on a bare JSON Schema. It takes one inside `jsonSchemaAdapter()`.",
    },
    {
      given: ["json"],
      effect: "broken",
      says: "fastmcp takes a Zod schema here, and fails on a bare JSON Schema.",
    },
  ],
  repairs: [
    [">=4.36.7", failedValidation("")],
    [">=3.35.0 <=4.20.16", failedValidation("MCP error -32602: ")],
  ],
};

export const CLAUDE_AGENT_SDK: Framework = {
  name: "claude-agent-sdk",
  title: "the Claude Agent SDK",
  package: "@anthropic-ai/claude-agent-sdk",
  from: /^@anthropic-ai\/claude-(agent-sdk|code)$/,
  forms: [{ call: "tool" }],
  flavour: "mcp",
  withJson: "unknown",
  publishing: { ...USUAL_PUBLISHING, whenUnrepresentable: "the tool is left out of the list" },
  releases: [
    // These convert and parse with parts of a Zod 4 of their own, which lose limits of the project's.
    { range: ">=0.1.77 <0.3.358", unknownAt: { 4: /^(?!shape$)/ } },
    { range: "^0.3.358" },
  ],
  misuses: [ONLY_OBJECTS],
  repairs: [[">=0.3.358", withIssuesAsJson]],
};

/** The SDK's `Server`, which takes `tools/list` and `tools/call` as plain requests. */
export const LOW_LEVEL_SERVER: Omit<FrameworkUse, "at"> = {
  name: "mcp-low-level",
  title: "MCP's low-level `Server`",
  runs: "nothing",
};
