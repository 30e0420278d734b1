import { dirname, resolve } from "node:path";
import { relativePath } from "../model/paths";
import { nearestWith } from "../workspace/disk";

/** The command cannot run. Its message is all that the user needs. */
export class UsageError extends Error {}

export const EXIT = { clean: 0, findings: 1, failed: 2 } as const;

/** Control characters and direction overrides become visible, so that user text cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (char) => `\\u{${char.charCodeAt(0).toString(16)}}`,
  );
}

export function displayPath(file: string): string {
  return relativePath(process.cwd(), file);
}

export function print(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}

export function printReport(data: unknown): void {
  print([JSON.stringify(data, undefined, 2)]);
}

/** Goes to standard error, so that it never spoils a machine-readable report. */
export function note(message: string): void {
  process.stderr.write(`slotlint: ${message.split("\n").map(printable).join("\n")}\n`);
}

/** A displayed path as a CI service wants it: from the root of its repository, wherever the command runs. */
export function repositoryPath(shown: string): string {
  const file = resolve(shown);
  const root = nearestWith(dirname(file), ".git");
  return root === undefined ? shown : relativePath(root, file);
}

/** Waits for a slow reader, so that output does not pile up in memory. */
export function write(text: string): Promise<void> {
  return new Promise((done) =>
    process.stdout.write(text, () => {
      done();
    }),
  );
}

const PROGRESS_MILLISECONDS = 250;

/** One line on standard error that is written over, and only on a terminal. */
export class Progress {
  private last = performance.now();
  private isShown = false;

  constructor(private readonly isWanted: boolean) {}

  show(text: string): void {
    if (
      !this.isWanted ||
      !process.stderr.isTTY ||
      performance.now() - this.last < PROGRESS_MILLISECONDS
    )
      return;
    this.last = performance.now();
    this.isShown = true;
    process.stderr.write(`\r${text}`);
  }

  clear(): void {
    if (this.isShown) process.stderr.write("\r\x1b[K");
  }
}
