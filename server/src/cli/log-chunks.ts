import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import { LIMITS } from "../model/limits";
import { lineNumberAt } from "../model/lines";
import type { SourceFile } from "../model/span";
import { decode } from "../workspace/disk";
import { UsageError } from "./terminal";

/** A part of a log that holds whole entries. */
export interface LogChunk extends SourceFile {
  /** The lines before it. */
  readonly linesBefore: number;
  /** How much of the log has been read, from 0 to 1, where its size is known. */
  readonly progress: number | undefined;
  readonly isLast: boolean;
}

/** Small enough that a chunk's objects die in V8's young generation. */
const CHUNK_BYTES = 16 * 1024;
const NEWLINE = 0x0a;

/** Reads a log of any size. Standard input is `-`. */
export async function* logChunks(path: string): AsyncGenerator<LogChunk> {
  const file = resolve(path);
  const isPiped = path === "-" || path === "/dev/stdin";
  // Comments in a sample file can look like the start of an entry.
  const canCut = !/\.args\.jsonc?$/.test(path);
  let [pending, pendingBytes, linesBefore, read] = [[] as Buffer[], 0, 0, 0];
  const take = (bytes: Buffer, size: number, isLast = false): LogChunk => {
    const { text, error } = decode(bytes);
    if (text === undefined)
      throw new UsageError(
        `${path}${linesBefore > 0 ? `, after line ${linesBefore}` : ""}: ${error}`,
      );
    const chunk = { file, text, linesBefore, isLast, progress: size > 0 ? read / size : undefined };
    linesBefore += lineNumberAt(text, text.length) - 1;
    return chunk;
  };
  try {
    const size = isPiped ? 0 : statSync(path).size;
    for await (const bytes of (isPiped
      ? process.stdin
      : createReadStream(path, { highWaterMark: CHUNK_BYTES })) as AsyncIterable<Buffer>) {
      read += bytes.length;
      const cut = canCut && pendingBytes + bytes.length >= CHUNK_BYTES ? lastEntryIn(bytes) : 0;
      if (cut > 0) {
        yield take(Buffer.concat([...pending, bytes.subarray(0, cut)]), size);
        [pending, pendingBytes] = [[], 0];
      }
      pending.push(bytes.subarray(cut));
      if ((pendingBytes += bytes.length - cut) > LIMITS.fileBytes)
        throw new UsageError(
          `${path}: the entry at line ${linesBefore + 1} is over ${LIMITS.fileBytes / 1024 / 1024} MB. A log may have any size if each entry starts a line of its own`,
        );
    }
    yield take(Buffer.concat(pending), size, true);
  } catch (error) {
    if (error instanceof UsageError || !(error instanceof Error && "syscall" in error)) throw error;
    throw new UsageError(`cannot read ${path}: ${error.message}`);
  }
}

/** The start of the last line that does not continue a JSON value. Zero if there is none. */
function lastEntryIn(bytes: Buffer): number {
  for (let end = bytes.lastIndexOf(NEWLINE); end > 0; end = bytes.lastIndexOf(NEWLINE, end - 1)) {
    const around = bytes.toString("latin1", Math.max(0, end - 2), end + 2);
    if (/[^\s,:[{]\r?\n[^\s"\]},]$/.test(around)) return end + 1;
  }
  return 0;
}
