import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

function framed(message: object): string {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

/** Runs both programs once, so that even their first start finds compiled code. */
export async function warmUp(): Promise<void> {
  spawnSync(process.execPath, [
    "dist/cli.js",
    "check",
    "examples/src/catalogue.rs",
    "examples/tools/branches.jsonc",
  ]);

  const textDocument = {
    uri: "file:///tools.jsonc",
    languageId: "jsonc",
    version: 1,
    text: readFileSync("examples/tools/branches.jsonc", "utf8"),
  };
  const server = spawn(process.execPath, ["dist/server.js", "--stdio"]);
  const messages = [
    { id: 1, method: "initialize", params: { capabilities: {} } },
    { method: "initialized", params: {} },
    { method: "textDocument/didOpen", params: { textDocument } },
    { id: 2, method: "textDocument/diagnostic", params: { textDocument } },
  ];
  server.stdin.write(messages.map(framed).join(""));
  server.stdout.on("data", (data) => {
    if (String(data).includes('"id":2')) server.stdin.end();
  });
  await once(server, "exit");
}
