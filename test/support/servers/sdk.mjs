// A real server on stdio: of the SDK's version 1, or of version 2 that speaks only the newest protocol.
import process from "node:process";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { McpServer as McpServer2 } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

function withTool(server) {
  server.registerTool("find", { inputSchema: z.object({ n: z.number().max(9) }) }, () =>
    process.exit(9),
  );
  return server;
}

const about = { name: "desk", version: "2" };
if (process.argv[2] === "1")
  await withTool(new McpServer(about)).connect(new StdioServerTransport());
else serveStdio(() => withTool(new McpServer2(about)), { legacy: "reject" });
