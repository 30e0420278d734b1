import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod/v4";

export const server = new McpServer({ name: "desk", version: "1.0.0" });

server.registerTool(
  "send_notice",
  {
    description: "Tell a member that a loan is due",
    inputSchema: {
      member: z.string().min(4),
      due: z.date(),
      copies: z.number().int().max(3).default(1),
      urgent: z.coerce.boolean(),
    },
  },
  async (notice) => ({ content: [{ type: "text", text: JSON.stringify(notice) }] }),
);
