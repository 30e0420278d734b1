import { spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  deserializeMessage,
  serializeMessage,
  type JSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { spawn } from "cross-spawn";
import { LIMITS } from "../model/limits";
import type { StdioServer } from "./server";

const KEPT_CHARACTERS = 4000;
const GRACE_MILLISECONDS = 500;
/** How long a server may take to end by itself, once its input is closed. */
const SHUTDOWN_MILLISECONDS = 2000;

/** A server's process. The SDK's own transport ends only the child, which leaves behind whatever `npx` or a shell started. */
export class ChildTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The end of its standard error, and the first line of its standard output that was no message. */
  errors = "";
  banner: string | undefined;
  /** How it ended by itself, as a clause. */
  ending: string | undefined;
  private child: ChildProcess | undefined;
  private closing: Promise<void> | undefined;

  /** `onText` gets each message as it was written. */
  constructor(
    private readonly server: StdioServer,
    private readonly onText: (message: string) => void,
  ) {}

  async start(): Promise<void> {
    const { command, args, env, cwd, shell } = this.server;
    // A group of its own can be ended whole.
    const child = spawn(command, args, {
      env: { ...process.env, ...env },
      cwd,
      shell,
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    await once(child, "spawn");
    this.child = child;
    process.once("exit", this.kill);
    child.stdin.on("error", () => undefined);
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      const all = this.errors + text;
      // Only whole lines are dropped, so that no secret is left in half.
      this.errors =
        all.length > KEPT_CHARACTERS ? all.slice(-KEPT_CHARACTERS).replace(/^.*\n?/, "") : all;
    });
    let [size, pending] = [0, ""];
    // `readline` would also end a line at U+2028, which JSON allows inside a string.
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (this.closing) return;
      if ((size += text.length) > LIMITS.snapshotBytes)
        this.end(`wrote over ${LIMITS.snapshotBytes / 1024 / 1024} MB`);
      const [first = "", ...rest] = text.split("\n");
      const lines = [pending + first, ...rest];
      pending = lines.pop() ?? "";
      for (const line of lines) this.receive(line);
    });
    child.stdout.on("end", () => {
      this.receive(pending);
    });
    child.on("exit", (status, signal) => {
      // What it wrote last may still be in the pipes.
      void Promise.race([
        once(child, "close"),
        sleep(GRACE_MILLISECONDS, undefined, { ref: false }),
      ]).then(() => {
        this.end(
          status === null ? `was ended by ${signal ?? "a signal"}` : `exited with status ${status}`,
        );
      });
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message));
    return Promise.resolve();
  }

  close(): Promise<void> {
    return (this.closing ??= this.stop());
  }

  private receive(line: string): void {
    try {
      const message = deserializeMessage(line);
      this.onText(line);
      this.onmessage?.(message);
    } catch {
      if (line.trim() !== "") this.banner ??= line.trimEnd();
    }
  }

  private end(how: string): void {
    if (!this.closing) this.ending = how;
    void this.close();
  }

  /** As MCP asks: its input is closed, then it is told to end, and only then killed. */
  private async stop(): Promise<void> {
    const { child } = this;
    const exit = async (milliseconds: number): Promise<void> => {
      if (child?.exitCode === null && child.signalCode === null)
        await Promise.race([once(child, "exit"), sleep(milliseconds, undefined, { ref: false })]);
    };
    child?.stdin?.end();
    await exit(SHUTDOWN_MILLISECONDS);
    this.signal("SIGTERM");
    await exit(GRACE_MILLISECONDS);
    this.kill();
    child?.stdout?.destroy();
    child?.stderr?.destroy();
    process.off("exit", this.kill);
    this.onclose?.();
  }

  private readonly kill = (): void => {
    this.signal("SIGKILL");
  };

  private signal(name: NodeJS.Signals): void {
    const pid = this.child?.pid;
    if (pid === undefined) return;
    try {
      if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
      else process.kill(-pid, name);
    } catch {
      // It has ended already.
    }
  }
}
