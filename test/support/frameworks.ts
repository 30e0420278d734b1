import { readFileSync } from "node:fs";
import { at, open, packageWith } from "./engine";

const ABOUT = { name: "s", version: "1.0.0" } as const;
const versionOf = (name) =>
  JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version;
const reply = (args) => ({ content: [{ type: "text", text: JSON.stringify(args) }] });

/** Loads the project's own copy of a package. The test of versions loads others. */
const loadOwn = (name) => import(name);

async function overMcp(server) {
  const { Client } = await loadOwn("@modelcontextprotocol/sdk/client/index.js");
  const { InMemoryTransport } = await loadOwn("@modelcontextprotocol/sdk/inMemory.js");
  const { z } = await loadOwn("zod");
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(ABOUT);
  await Promise.all([server.connect(far), client.connect(near)]);
  return {
    schema: async () =>
      (await client.request({ method: "tools/list" }, z.any())).tools[0].inputSchema,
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

function registered({ McpServer }, inputSchema) {
  const server = new McpServer(ABOUT);
  server.registerTool("t", { inputSchema }, reply);
  return overMcp(server);
}

async function throughAiSdk({ generateText, tool, stepCountIs, isStepCount }, options, args) {
  let schema, outcome;
  const input = JSON.stringify(args);
  const model = {
    specificationVersion: (stepCountIs ?? isStepCount) ? "v2" : "v1",
    provider: "test",
    modelId: "test",
    supportedUrls: {},
    async doGenerate({ tools, mode }) {
      schema = tools?.[0].inputSchema ?? mode.tools[0].parameters;
      const call = { type: "tool-call", toolCallId: "1", toolName: "t", input, args: input };
      return {
        content: [call],
        toolCalls: [call],
        finishReason: "tool-calls",
        usage: {},
        warnings: [],
      };
    },
  };
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const execute = (received) => (outcome = { received });
  try {
    const { response } = await generateText({
      model,
      prompt: "go",
      tools: { t: tool({ ...options, execute }) },
    });
    outcome ??= { repair: response.messages.at(-1).content[0].output.value };
  } catch (error) {
    // Early releases throw on a call that they reject.
    if (!schema) throw error;
    outcome = { repair: error.message };
  }
  return { schema, outcome };
}

const aiSdk = (key) => ({
  package: "ai",
  source: (schema) =>
    `import { tool } from "ai"; export const t = tool({ ${key}: ${schema}, execute });`,
  start: (schema, load) => ({
    schema: async () => (await throughAiSdk(await load("ai"), { [key]: schema }, {})).schema,
    call: async (args) => (await throughAiSdk(await load("ai"), { [key]: schema }, args)).outcome,
  }),
});

const anthropic = (make, path) => ({
  package: "@anthropic-ai/sdk",
  source: (schema) =>
    `import { ${make} } from "@anthropic-ai/sdk/helpers/beta/${path}"; ${make}({ name: "t", description: "d", inputSchema: ${schema}, run });`,
  async start(inputSchema, load) {
    const { runRunnableTool } = await loadOwn("@anthropic-ai/sdk/lib/tools/BetaRunnableTool");
    const made = (await load(`@anthropic-ai/sdk/helpers/beta/${path}`))[make]({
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

const SDK = "@modelcontextprotocol/sdk/server/mcp.js";
const SDK_IMPORT = `import { McpServer } from "${SDK}";`;

/** Each framework twice: as the source that Slotlint reads, and as the real package. */
export const FRAMEWORKS = {
  sdk: {
    package: "@modelcontextprotocol/sdk",
    source: (schema) =>
      `${SDK_IMPORT} new McpServer(about).registerTool("t", { inputSchema: ${schema} }, run);`,
    start: async (schema, load) => registered(await load(SDK), schema),
  },
  sdkTool: {
    package: "@modelcontextprotocol/sdk",
    source: (schema) => `${SDK_IMPORT} new McpServer(about).tool("t", "d", ${schema}, run);`,
    async start(schema, load) {
      const server = new (await load(SDK)).McpServer(ABOUT);
      server.tool("t", "d", schema, reply);
      return overMcp(server);
    },
  },
  sdk2: {
    package: "@modelcontextprotocol/server",
    source: (schema) =>
      `import { McpServer } from "@modelcontextprotocol/server"; new McpServer(about).registerTool("t", { inputSchema: ${schema} }, run);`,
    start: async (schema, load) => registered(await load("@modelcontextprotocol/server"), schema),
  },
  fastmcp: {
    package: "fastmcp",
    source: (schema) =>
      `import { FastMCP } from "fastmcp"; new FastMCP(about).addTool({ name: "t", parameters: ${schema}, execute });`,
    async start(parameters, load) {
      const { FastMCP, FastMCPSession } = await load("fastmcp");
      const quiet = () => undefined;
      const logger = { debug: quiet, error: quiet, info: quiet, log: quiet, warn: quiet };
      const tool = { name: "t", parameters, execute: async (args) => JSON.stringify(args) };
      const server = new FastMCP({ ...ABOUT, logger });
      server.addTool(tool);
      // Older releases connect to a transport of ours only through a session.
      const lists = { tools: [tool], prompts: [], resources: [], resourcesTemplates: [] };
      return overMcp(server.connect ? server : new FastMCPSession({ ...ABOUT, ...lists, logger }));
    },
  },
  claude: {
    package: "@anthropic-ai/claude-agent-sdk",
    source: (schema) =>
      `import { tool } from "@anthropic-ai/claude-agent-sdk"; tool("t", "d", ${schema}, run);`,
    async start(schema, load) {
      const { createSdkMcpServer, tool } = await load("@anthropic-ai/claude-agent-sdk");
      return overMcp(
        createSdkMcpServer({ name: "s", tools: [tool("t", "d", schema, reply)] }).instance,
      );
    },
  },
  anthropic: anthropic("betaZodTool", "zod"),
  anthropicJson: anthropic("betaTool", "json-schema"),
  ai: aiSdk("inputSchema"),
  aiOldKey: aiSdk("parameters"),
  agents: {
    package: "@openai/agents",
    source: (schema) =>
      `import { tool } from "@openai/agents"; tool({ name: "t", description: "d", parameters: ${schema}, execute });`,
    async start(parameters, load) {
      const { RunContext, tool } = await load("@openai/agents");
      const made = tool({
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
    async start(schema, load) {
      const { tool } = await load("@langchain/core/tools");
      const { convertToOpenAITool } = await load("@langchain/core/utils/function_calling");
      const made = tool((received) => ({ received }), {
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
    async start(load = loadOwn, zod = major === 3 ? "zod3" : "zod") {
      const { z } = await load(zod);
      return framework.start(new Function("z", `${prelude}; return ${schema};`)(z), load);
    },
  };
}

export const asJson = (value) => JSON.parse(JSON.stringify(value));

/** A judgement in the terms of `call`. */
export const outcomeOf = ({ rejectedBy, repair, received }, args) =>
  rejectedBy ? { repair } : { received: received ?? args };
