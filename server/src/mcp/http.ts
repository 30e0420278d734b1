import { setTimeout as sleep } from "node:timers/promises";
import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type FetchLike,
  type Transport,
} from "@modelcontextprotocol/client";
import { createParser } from "eventsource-parser";
import { LIMITS } from "../model/limits";
import type { HttpServer } from "./server";

const GRACE_MILLISECONDS = 2000;

/** `onText` gets each message as it was written, before the SDK does. */
export function httpTransport(
  { url, headers }: HttpServer,
  kind: "streamable" | "sse",
  onText: (message: string) => void,
): Transport {
  const options = { requestInit: { headers }, fetch: overhearing(onText) };
  return kind === "sse"
    ? // eslint-disable-next-line @typescript-eslint/no-deprecated -- many servers speak nothing newer
      new SSEClientTransport(new URL(url), options)
    : new StreamableHTTPClientTransport(new URL(url), options);
}

/** Lets the server free its session. One that does not answer is not waited for. */
export async function endSession(transport: Transport): Promise<void> {
  if (!(transport instanceof StreamableHTTPClientTransport)) return;
  await Promise.race([
    transport.terminateSession().catch(() => undefined),
    sleep(GRACE_MILLISECONDS, undefined, { ref: false }),
  ]);
}

function overhearing(onText: (message: string) => void): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.ok || !response.body) return response;
    const isStream = response.headers.get("content-type")?.includes("text/event-stream");
    const events = createParser({
      onEvent: ({ data }) => {
        onText(data);
      },
    });
    const decoder = new TextDecoder();
    let [whole, size] = ["", 0];
    const listener = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, onward) {
        if ((size += bytes.length) > LIMITS.snapshotBytes)
          throw new Error(`it wrote over ${LIMITS.snapshotBytes / 1024 / 1024} MB`);
        const text = decoder.decode(bytes, { stream: true });
        if (isStream) events.feed(text);
        else whole += text;
        onward.enqueue(bytes);
      },
      flush() {
        if (whole !== "") onText(whole);
      },
    });
    return new Response(response.body.pipeThrough(listener), response);
  };
}
