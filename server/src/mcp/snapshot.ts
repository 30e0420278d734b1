import {
  Client,
  StreamableHTTPClientTransport,
  type StandardSchemaV1,
} from "@modelcontextprotocol/client";
import { version } from "../../../package.json";
import { compareTexts } from "../model/collections";
import { isJsonObject, type Json, type JsonObject } from "../model/json";
import { LIMITS } from "../model/limits";
import { code, countOf, shortened } from "../model/phrasing";
import { ChildTransport } from "./child";
import { secretsOf, withoutSecrets } from "./secrets";
import type { McpServer } from "./server";

export type Snapshot =
  | { readonly text: string; readonly warning: string | undefined; readonly failure?: undefined }
  | { readonly failure: string };

/** The SDK's own schema for the result would throw on the very tools that have to be shown. */
const ANY_RESULT: StandardSchemaV1<unknown, JsonObject> = {
  "~standard": {
    version: 1,
    vendor: "slotlint",
    validate: (value) => ({ value: value as JsonObject }),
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
  const hidden = (text: string): string => withoutSecrets(text, secretsOf(server, true));
  // Some older servers end on a request that comes before `initialize`, so the newer handshake is the second try.
  let attempt = await listTools(server, "legacy", signal);
  if (
    !attempt.list &&
    !attempt.isConnected &&
    isRefusedHandshake(attempt.error) &&
    !signal.aborted
  ) {
    const second = await listTools(server, "auto", signal);
    if (second.isConnected) attempt = second;
  }
  const { list, child, error, isConnected } = attempt;
  const banner =
    child?.banner === undefined
      ? undefined
      : `The server wrote text that is no MCP message to standard output, which some clients fail on: ${shortened(hidden(child.banner), LONGEST_QUOTE)}`;
  if (list) {
    const secrets = secretsOf(server, false);
    const text = JSON.stringify(
      list,
      (_, value: unknown) => (typeof value === "string" ? withoutSecrets(value, secrets) : value),
      2,
    );
    return { text: `${text}\n`, warning: banner };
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
  list?: JsonObject;
  error?: unknown;
  isConnected: boolean;
  readonly child: ChildTransport | undefined;
}

async function listTools(
  server: McpServer,
  mode: "legacy" | "auto",
  signal: AbortSignal,
): Promise<Attempt> {
  const client = new Client({ name: "slotlint", version }, { versionNegotiation: { mode } });
  const transport =
    "url" in server
      ? new StreamableHTTPClientTransport(new URL(server.url), {
          requestInit: { headers: server.headers },
        })
      : new ChildTransport(server);
  const attempt: Attempt = {
    isConnected: false,
    child: transport instanceof ChildTransport ? transport : undefined,
  };
  const options = { signal, timeout: LONGEST_TIMER };
  const stop = (): void => void transport.close();
  signal.addEventListener("abort", stop);
  try {
    await client.connect(transport, options);
    attempt.isConnected = true;
    const tools = await allPages((cursor) =>
      client.request(
        { method: "tools/list", params: cursor === undefined ? {} : { cursor } },
        ANY_RESULT,
        options,
      ),
    );
    const { name = null, version: own = null } = client.getServerVersion() ?? {};
    attempt.list = { serverInfo: { name, version: own }, tools: tools.sort(byName) };
  } catch (error) {
    attempt.error = error;
  } finally {
    signal.removeEventListener("abort", stop);
    await transport.close();
  }
  return attempt;
}

async function allPages(ask: (cursor: string | undefined) => Promise<JsonObject>): Promise<Json[]> {
  const pages: Json[][] = [];
  const cursors = new Set<string | undefined>([undefined]);
  for (const cursor of cursors) {
    const { tools, nextCursor } = await ask(cursor);
    if (!Array.isArray(tools)) throw new Error("its result has no list of `tools`");
    pages.push(tools);
    if (typeof nextCursor !== "string" || nextCursor === "") break;
    if (cursors.has(nextCursor))
      throw new Error("it gave the same cursor twice, so its pages never end");
    if (cursors.add(nextCursor).size > LIMITS.pages)
      throw new Error(`it has over ${LIMITS.pages} pages`);
  }
  return pages.flat();
}

function byName(a: Json, b: Json): number {
  const [first = "", second = ""] = [a, b].map((tool) =>
    isJsonObject(tool) && typeof tool.name === "string" ? tool.name : "",
  );
  return compareTexts(first, second);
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
