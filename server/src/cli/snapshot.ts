import type { McpServer } from "../mcp/server";
import { reasonOf } from "../workspace/disk";
import { save } from "./save";
import { EXIT, note, UsageError } from "./terminal";

export interface SnapshotOptions {
  readonly output?: string;
  readonly timeout: number;
  readonly url?: string;
  readonly header?: string[];
}

export async function snapshot(command: string[], options: SnapshotOptions): Promise<number> {
  const { output, timeout } = options;
  const server = serverOf(command, options);
  const cancel = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => {
      // A second one does not wait for the server, which is killed on the way out.
      if (cancel.signal.aborted) process.exit(EXIT.failed);
      cancel.abort();
    });
  const { takeSnapshot } = await import("../mcp/snapshot");
  const result = await takeSnapshot(server, timeout, cancel.signal);
  if (result.failure !== undefined) throw new UsageError(result.failure);
  if (result.warning !== undefined) note(`warning: ${result.warning}`);
  if (output === undefined || output === "-") process.stdout.write(result.text);
  else {
    try {
      save(output, result.text);
    } catch (error) {
      throw new UsageError(`cannot write ${output}: ${reasonOf(error)}`);
    }
  }
  return EXIT.clean;
}

/** No message here quotes an option, which may hold a secret. */
function serverOf([command, ...args]: string[], { url, header = [] }: SnapshotOptions): McpServer {
  if ((command === undefined) === (url === undefined))
    throw new UsageError("give either a command after `--`, or `--url`");
  if (command !== undefined && header.length > 0)
    throw new UsageError("`--header` goes with `--url`");
  if (url === undefined) return { command: command ?? "", args };
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new UsageError("`--url` must be an http or https address");
  const headers = header.map((line) => {
    const [, name, value = ""] = /^([\w!#$%&'*+.^`|~-]+):([\t\x20-\x7e]*)$/.exec(line) ?? [];
    if (name === undefined)
      throw new UsageError('a header must be written "Name: value", in ASCII');
    return [name, value.trim()] as const;
  });
  return { url, headers: Object.fromEntries(headers) };
}
