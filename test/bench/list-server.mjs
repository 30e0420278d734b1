// An MCP server that does nothing but list the tools of a file.
import { readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

const RESULTS = {
  initialize: {
    protocolVersion: "2024-11-05",
    capabilities: { tools: {} },
    serverInfo: { name: "bench", version: "1" },
  },
  "tools/list": { tools: JSON.parse(readFileSync(process.argv[2], "utf8")) },
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (id !== undefined)
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method] })}\n`);
});
