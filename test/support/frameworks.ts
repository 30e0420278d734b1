import { createSdkMcpServer, tool as claudeTool } from "@anthropic-ai/claude-agent-sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { runRunnableTool } from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import { tool as langChainTool } from "@langchain/core/tools";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as McpServer2 } from "@modelcontextprotocol/server";
import { RunContext, tool as agentsTool } from "@openai/agents";
import { generateText, tool as aiTool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { FastMCP } from "fastmcp";
import { readFileSync } from "node:fs";
import { z as z4 } from "zod";
import { z as z3 } from "zod3";
import { at, open, packageWith } from "./engine";

const ABOUT = { name: "s", version: "1.0.0" } as const;
const versionOf = (name) =>
  JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version;
const reply = (args) => ({ content: [{ type: "text", text: JSON.stringify(args) }] });

async function overMcp(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(ABOUT);
  await Promise.all([server.connect(far), client.connect(near)]);
  return {
    schema: async () =>
      (await client.request({ method: "tools/list" }, z4.any())).tools[0].inputSchema,
    async call(args) {
      try {
        const { isError, content } = await client.callTool({ name: "t", arguments: args });
        return isError ? { repair: content[0].text } : { received: JSON.parse(content[0].text) };
      } catch (error) {
        // The client says its own prefix before the server's.
        return { repair: error.message.replace(/^MCP error -32602: (?=MCP)/, "") };
      }
    },
  };
}

function registered(server, inputSchema) {
  server.registerTool("t", { inputSchema }, reply);
  return overMcp(server);
}

async function throughAiSdk(options, args) {
  const model = new MockLanguageModelV3({
    doGenerate: {
      content: [{ type: "tool-call", toolCallId: "1", toolName: "t", input: JSON.stringify(args) }],
      finishReason: { unified: "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    },
  });
  const { response } = await generateText({
    model,
    prompt: "go",
    tools: { t: aiTool({ ...options, execute: (input) => input }) },
  });
  const { type, value } = response.messages.at(-1).content[0].output;
  return {
    schema: model.doGenerateCalls[0].tools[0].inputSchema,
    outcome: type === "error-text" ? { repair: value } : { received: value },
  };
}

const aiSdk = (key) => ({
  package: "ai",
  source: (schema) =>
    `import { tool } from "ai"; export const t = tool({ ${key}: ${schema}, execute });`,
  start: (schema) => ({
    schema: async () => (await throughAiSdk({ [key]: schema }, {})).schema,
    call: async (args) => (await throughAiSdk({ [key]: schema }, args)).outcome,
  }),
});

const anthropic = (make, path) => ({
  package: "@anthropic-ai/sdk",
  source: (schema) =>
    `import { ${make.name} } from "@anthropic-ai/sdk/helpers/beta/${path}"; ${make.name}({ name: "t", description: "d", inputSchema: ${schema}, run });`,
  start(inputSchema) {
    const made = make({
      name: "t",
      description: "d",
      inputSchema,
      run: (args) => JSON.stringify(args),
    });
    return {
      schema: () => made.input_schema,
      async call(args) {
        const { isError, content } = await runRunnableTool(made, args, undefined);
        return isError ? { repair: content } : { received: JSON.parse(String(content)) };
      },
    };
  },
});

const SDK_IMPORT = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";';

/** Each framework twice: as the source that Slotlint reads, and as the real package. */
export const FRAMEWORKS = {
  sdk: {
    package: "@modelcontextprotocol/sdk",
    source: (schema) =>
      `${SDK_IMPORT} new McpServer(about).registerTool("t", { inputSchema: ${schema} }, run);`,
    start: (schema) => registered(new McpServer(ABOUT), schema),
  },
  sdkTool: {
    package: "@modelcontextprotocol/sdk",
    source: (schema) => `${SDK_IMPORT} new McpServer(about).tool("t", "d", ${schema}, run);`,
    start(schema) {
      const server = new McpServer(ABOUT);
      server.tool("t", "d", schema, reply);
      return overMcp(server);
    },
  },
  sdk2: {
    package: "@modelcontextprotocol/server",
    source: (schema) =>
      `import { McpServer } from "@modelcontextprotocol/server"; new McpServer(about).registerTool("t", { inputSchema: ${schema} }, run);`,
    start: (schema) => registered(new McpServer2(ABOUT), schema),
  },
  fastmcp: {
    package: "fastmcp",
    source: (schema) =>
      `import { FastMCP } from "fastmcp"; new FastMCP(about).addTool({ name: "t", parameters: ${schema}, execute });`,
    start(parameters) {
      const quiet = () => undefined;
      const server = new FastMCP({
        ...ABOUT,
        logger: { debug: quiet, error: quiet, info: quiet, log: quiet, warn: quiet },
      });
      server.addTool({ name: "t", parameters, execute: async (args) => JSON.stringify(args) });
      return overMcp(server);
    },
  },
  claude: {
    package: "@anthropic-ai/claude-agent-sdk",
    source: (schema) =>
      `import { tool } from "@anthropic-ai/claude-agent-sdk"; tool("t", "d", ${schema}, run);`,
    start: (schema) =>
      overMcp(
        createSdkMcpServer({ name: "s", tools: [claudeTool("t", "d", schema, reply)] }).instance,
      ),
  },
  anthropic: anthropic(betaZodTool, "zod"),
  anthropicJson: anthropic(betaTool, "json-schema"),
  ai: aiSdk("inputSchema"),
  aiOldKey: aiSdk("parameters"),
  agents: {
    package: "@openai/agents",
    source: (schema) =>
      `import { tool } from "@openai/agents"; tool({ name: "t", description: "d", parameters: ${schema}, execute });`,
    start(parameters) {
      const made = agentsTool({
        name: "t",
        description: "d",
        parameters,
        execute: (received) => ({ received }),
      });
      return {
        schema: () => made.parameters,
        async call(args) {
          const result = await made.invoke(new RunContext(), JSON.stringify(args));
          return typeof result === "string" ? { repair: result } : result;
        },
      };
    },
  },
  langchain: {
    package: "@langchain/core",
    source: (schema) =>
      `import { tool } from "@langchain/core/tools"; tool(run, { name: "t", description: "d", schema: ${schema} });`,
    start(schema) {
      const made = langChainTool((received) => ({ received }), {
        name: "t",
        description: "d",
        schema,
      });
      return {
        schema: () => convertToOpenAITool(made).function.parameters,
        call: (args) => made.invoke(args).catch((error) => ({ repair: error.message })),
      };
    },
  },
};

/** One tool, from its schema's expression and the statements before it. */
export function toolIn(name, major, schema, prelude = "") {
  const framework = FRAMEWORKS[name];
  const files = {
    "tool.ts": `import { z } from "zod"; ${prelude} ${framework.source(schema)}`,
    ...packageWith({
      zod: versionOf(major === 3 ? "zod3" : "zod"),
      [framework.package]: versionOf(framework.package),
    }),
  };
  return {
    files,
    read: () => open(files).toolsIn(at("tool.ts"))[0],
    start: async () =>
      framework.start(new Function("z", `${prelude}; return ${schema};`)(major === 3 ? z3 : z4)),
  };
}

export const asJson = (value) => JSON.parse(JSON.stringify(value));

/** A judgement in the terms of `call`. */
export const outcomeOf = ({ rejectedBy, repair, received }, args) =>
  rejectedBy ? { repair } : { received: received ?? args };
