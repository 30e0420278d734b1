import { once } from "node:events";
import { Client, type StandardSchemaV1 } from "@modelcontextprotocol/client";
import { parse } from "jsonc-parser";
import { version } from "../../../package.json";
import { code, countOf, shortened } from "../model/phrasing";
import { ChildTransport } from "./child";
import { endSession, httpTransport } from "./http";
import { credentialFinder, withoutSecrets } from "./secrets";
import type { McpServer } from "./server";
import { allPages, findInList, printList, type RawTool } from "./tool-list";

export type Snapshot =
  | { readonly text: string; readonly warning: string | undefined; readonly failure?: undefined }
  | { readonly failure: string };

/** The SDK's own schema for the result would throw on the very tools that have to be shown. */
const ANY_RESULT: StandardSchemaV1 = {
  "~standard": {
    version: 1,
    vendor: "slotlint",
    validate: (value) => ({ value }),
  },
};

/** Asks a server for its tools, and for nothing else. */
export async function takeSnapshot(
  server: McpServer,
  seconds: number,
  cancel: AbortSignal,
): Promise<Snapshot> {
  const deadline = AbortSignal.timeout(Math.min(seconds * 1000, LONGEST_TIMER));
  const signal = AbortSignal.any([cancel, deadline]);
  const hidden = (text: string): string => withoutSecrets(text, server);
  let attempt = await listTools(server, "legacy", signal);
  for (const way of "url" in server ? (["newest", "sse"] as const) : (["newest"] as const)) {
    if (attempt.isConnected || !isRefusedHandshake(attempt.error) || signal.aborted) break;
    const next = await listTools(server, way, signal);
    if (next.isConnected) attempt = next;
  }
  const { list, child, error, isConnected } = attempt;
  const banner =
    child?.banner === undefined
      ? undefined
      : `The server wrote text that is no MCP message to standard output, which some clients fail on: ${shortened(hidden(child.banner), LONGEST_QUOTE)}`;
  if (list) {
    const leak = findInList(list.tools, credentialFinder(server));
    return leak
      ? {
          failure: `The list is not saved, because ${hidden(leak.place)} holds the value of ${leak.found}. The server shows that credential to every client and model.`,
        }
      : { text: printList(list.serverInfo, list.tools), warning: banner };
  }
  if (cancel.aborted) return { failure: "The snapshot was cancelled." };
  const step = isConnected ? "`tools/list`" : "the handshake";
  const cause = deadline.aborted
    ? `The server did not answer ${step} within ${countOf(seconds, "second")}.`
    : causeOf(error, step, child, server, hidden);
  const errors = child?.errors.trim()
    ? `Its standard error ends:\n${hidden(child.errors.trim())}`
    : undefined;
  return { failure: [cause, banner, errors].filter(Boolean).join("\n") };
}

const LONGEST_TIMER = 2 ** 31 - 1;
const LONGEST_QUOTE = 400;

interface Attempt {
  list?: { readonly serverInfo: object; readonly tools: readonly RawTool[] };
  error?: unknown;
  isConnected: boolean;
  readonly child: ChildTransport | undefined;
}

/** `legacy` is tried first, because some older servers end on a request that comes before `initialize`. */
async function listTools(
  server: McpServer,
  way: "legacy" | "newest" | "sse",
  signal: AbortSignal,
): Promise<Attempt> {
  const mode = way === "newest" ? "auto" : "legacy";
  const client = new Client({ name: "slotlint", version }, { versionNegotiation: { mode } });
  let answer = "";
  const overhear = (message: string): void => {
    if ((parse(message) as { result?: unknown } | undefined)?.result) answer = message;
  };
  const transport =
    "url" in server
      ? httpTransport(server, way === "sse" ? way : "streamable", overhear)
      : new ChildTransport(server, overhear);
  const attempt: Attempt = {
    isConnected: false,
    child: transport instanceof ChildTransport ? transport : undefined,
  };
  const options = { signal, timeout: LONGEST_TIMER };
  try {
    // Opening a stream of events is no request, so it does not heed the signal.
    await Promise.race([client.connect(transport, options), once(signal, "abort")]);
    signal.throwIfAborted();
    attempt.isConnected = true;
    const tools = await allPages(async (cursor) => {
      const params = cursor === undefined ? {} : { cursor };
      await client.request({ method: "tools/list", params }, ANY_RESULT, options);
      return answer;
    });
    const { name = null, version: own = null } = client.getServerVersion() ?? {};
    attempt.list = { serverInfo: { name, version: own }, tools };
  } catch (error) {
    attempt.error = error;
  } finally {
    await endSession(transport);
    await transport.close();
  }
  return attempt;
}

interface Failure {
  readonly message: string;
  readonly code?: unknown;
  readonly status?: number;
  readonly cause?: { readonly message?: string; readonly code?: string };
}

function wantsAuthentication({ status, message }: Failure): boolean {
  return status === 401 || status === 403 || /^unauthorized/i.test(message);
}

function isRefusedHandshake(error: unknown): boolean {
  const failure = error as Failure;
  return (
    !wantsAuthentication(failure) &&
    (typeof failure.code === "number" || failure.status !== undefined)
  );
}

function causeOf(
  error: unknown,
  step: string,
  child: ChildTransport | undefined,
  server: McpServer,
  hidden: (text: string) => string,
): string {
  const failure = error as Failure;
  const { message, code: kind, status, cause } = failure;
  if (child?.ending !== undefined) return `The server ${child.ending} before it answered ${step}.`;
  if ("command" in server && (kind === "ENOENT" || kind === "EACCES"))
    return `${code(server.command)} cannot be started: ${kind === "ENOENT" ? "it was not found" : "it may not be run"}.`;
  if (wantsAuthentication(failure))
    return `The server wants authentication (HTTP ${status ?? 401}). Give it a valid header, such as \`Authorization\`.`;
  if (message === "fetch failed")
    return `The server cannot be reached: ${hidden(cause?.code ?? cause?.message ?? message)}.`;
  return `The server failed ${step}${status === undefined ? "" : ` with HTTP ${status}`}: ${shortened(hidden(message), LONGEST_QUOTE)}`;
}
