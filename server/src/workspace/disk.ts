import { isUtf8 } from "node:buffer";
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../model/limits";
import { ancestorsOf } from "../model/paths";

export const TOO_LARGE = `This file is over ${LIMITS.fileBytes / 1024 / 1024} MB, so it is not checked.`;

export type Loaded =
  | { readonly text: string; readonly error?: undefined }
  | { readonly text?: undefined; readonly error: string };

/** A scan reads thousands of files one after another, so they share one buffer. */
let scratch = Buffer.alloc(0);

/** The file's bytes, or one more than the limit. They are good until the next call. */
function readBytes(file: string): Buffer {
  const descriptor = openSync(file, "r");
  try {
    if (scratch.length === 0) scratch = Buffer.allocUnsafeSlow(LIMITS.fileBytes + 1);
    return scratch.subarray(0, readSync(descriptor, scratch));
  } finally {
    closeSync(descriptor);
  }
}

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
    const bytes = readBytes(file);
    return !sieve || sieve(asciiOf(bytes)) ? decode(bytes) : undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT"
      ? undefined
      : { error: `This file cannot be read: ${message.replace(/,.*/, "")}.` };
  }
}

function asciiOf(bytes: Buffer): string {
  const text = bytes.toString("latin1");
  // Tools in a UTF-16 file have to be noticed, so that its encoding gets reported.
  return bytes[0] === 0xff || bytes[0] === 0xfe ? text.replaceAll("\0", "") : text;
}

export function nearestWith(folder: string, ...names: string[]): string | undefined {
  return ancestorsOf(folder).find((each) => names.some((name) => existsSync(join(each, name))));
}
