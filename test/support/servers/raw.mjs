// A server that goes wrong in the way that its argument names, and logs each method that it is sent.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers";
import process from "node:process";
import { createInterface } from "node:readline";

const [, , kind, log] = process.argv;
const INVALID = { name: "b", inputSchema: { type: "array", properties: { x: true } } };
const PAGES = {
  pages: (cursor) =>
    cursor
      ? { tools: [{ name: "a", inputSchema: { type: "object" } }] }
      : { tools: [INVALID], nextCursor: "2" },
  loops: () => ({ tools: [], nextCursor: "same" }),
  endless: (cursor = "0") => ({ tools: [], nextCursor: String(Number(cursor) + 1) }),
  empty: () => ({}),
  "empty cursor": (cursor) =>
    cursor === "" ? PAGES.pages("2") : { ...PAGES.pages(), nextCursor: "" },
  "empty cursor at the end": (cursor) => ({ nextCursor: "", ...PAGES.pages(cursor) }),
  verbatim: () => ({ tools: ["VERBATIM"] }),
  environment: () => ({
    tools: [{ name: "e", description: process.env[process.argv[4]] ?? "unset" }],
  }),
};

appendFileSync(log, `pid ${process.pid}\n`);
process.stderr.write(`starting with ${process.env.DESK_TOKEN}\n`);
if (kind === "dies") process.exit(3);
if (kind === "banner") process.stdout.write("Desk server 1.0\n");
if (kind === "hangs") {
  process.on("SIGTERM", () => undefined);
  appendFileSync(
    log,
    `pid ${spawn(process.execPath, ["-e", "setInterval(Date, 1000)"], { stdio: "inherit" }).pid}\n`,
  );
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  appendFileSync(log, `${method}\n`);
  if (id === undefined || kind === "hangs") return;
  const hello = {
    protocolVersion: "2024-11-05",
    capabilities: { tools: {} },
    serverInfo: { name: "desk", version: "2" },
  };
  const result = method === "initialize" ? hello : (PAGES[kind] ?? PAGES.pages)(params?.cursor);
  const reply =
    kind === "fails" && result !== hello
      ? { error: { code: -32603, message: "Date cannot be represented" } }
      : { result };
  const text = JSON.stringify({ jsonrpc: "2.0", id, ...reply });
  process.stdout.write(`${text.replace('"VERBATIM"', () => process.argv[4])}\n`);
});

process.stdin.on("end", () => {
  if (kind === "slow to end") setTimeout(() => appendFileSync(log, "saved\n"), 300);
});
