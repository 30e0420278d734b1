import { isUtf8 } from "node:buffer";
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { LIMITS } from "../model/limits";
import { ancestorsOf } from "../model/paths";

export const TOO_LARGE = `This file is over ${LIMITS.fileBytes / 1024 / 1024} MB, so it is not checked.`;

export type Loaded =
  | { readonly text: string; readonly error?: undefined }
  | { readonly text?: undefined; readonly error: string };

/** The text without its byte-order mark. */
export function decode(bytes: Buffer): Loaded {
  if (bytes.length > LIMITS.fileBytes) return { error: TOO_LARGE };
  return isUtf8(bytes)
    ? { text: bytes.toString().replace(/^\uFEFF/, "") }
    : { error: "This file is not UTF-8, so it is not checked. Save it as UTF-8." };
}

/** A quick look at a file's ASCII, to tell whether it is worth decoding. */
export type Sieve = (text: string) => boolean;

/** Undefined for a file that does not exist, or that the sieve turns down. */
export function load(file: string, sieve?: Sieve): Loaded | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.size > LIMITS.fileBytes)
      return !sieve || sieve(asciiOf(headOf(file))) ? { error: TOO_LARGE } : undefined;
    const bytes = readFileSync(file);
    return !sieve || sieve(asciiOf(bytes)) ? decode(bytes) : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT"
      ? undefined
      : { error: `This file cannot be read: ${reasonOf(error)}.` };
  }
}

/** Changes whenever the file does. */
export function stampOf(file: string): string {
  const stats = existsSync(file) ? statSync(file, { throwIfNoEntry: false }) : undefined;
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

/** Empty for a file that cannot be read. */
export function loadAscii(file: string): string {
  let ascii = "";
  load(file, (text) => {
    ascii = text;
    return false;
  });
  return ascii;
}

/** Node's message without the call and the path, which the user is told anyway. */
export function reasonOf(error: unknown): string {
  return (error as Error).message.replace(/,.*/s, "");
}

/** As much of a file as would have been read. */
function headOf(file: string): Buffer {
  const [descriptor, bytes] = [openSync(file, "r"), Buffer.alloc(LIMITS.fileBytes)];
  try {
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

function asciiOf(bytes: Buffer): string {
  const text = bytes.toString("latin1");
  // Tools in a UTF-16 file have to be noticed, so that its encoding gets reported.
  if (bytes[0] === 0xff || bytes[0] === 0xfe) return text.replaceAll("\0", "");
  return text.replace(/^\xEF\xBB\xBF/, "");
}

/** Where the usual file system takes names in any letter case. */
export const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";

/** An absolute path as the disk spells it, so that each file has one name. Symbolic links stay. */
export function pathOnDisk(given: string): string {
  const path = resolve(given);
  if (!IGNORES_CASE) return path;
  if (dirname(path) === path) return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const [folder, name] = [pathOnDisk(dirname(path)), basename(path)];
  const names = existsSync(path) ? namesIn(folder) : [];
  const spelt = names.includes(name)
    ? name
    : names.find((each) => each.toLowerCase() === name.toLowerCase());
  return join(folder, spelt ?? name);
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder may let us through and not let us look.
    return [];
  }
}

export function nearestWith(folder: string, ...names: string[]): string | undefined {
  return ancestorsOf(folder).find((each) => names.some((name) => existsSync(join(each, name))));
}
