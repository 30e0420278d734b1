import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { LIMITS } from "../model/limits";

export const TOO_LARGE = `This file is over ${LIMITS.fileBytes / 1024 / 1024} MB, so it is not checked.`;

export type Loaded =
  | { readonly text: string; readonly error?: undefined }
  | { readonly text?: undefined; readonly error: string };

/** The file's bytes, or one more than the limit. */
function readBytes(file: string): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, LIMITS.fileBytes + 1));
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

const DECODER = new TextDecoder();

/** The text without its byte-order mark. */
export function decode(bytes: Buffer): Loaded {
  if (bytes.length > LIMITS.fileBytes) return { error: TOO_LARGE };
  return isUtf8(bytes)
    ? { text: DECODER.decode(bytes) }
    : { error: "This file is not UTF-8, so it is not checked. Save it as UTF-8." };
}

/** With a marker, a file that lacks it is not decoded, and gives undefined. */
export function load(file: string, marker?: RegExp): Loaded | undefined {
  try {
    const bytes = readBytes(file);
    return !marker || hasMarker(bytes, marker) ? decode(bytes) : undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT"
      ? undefined
      : { error: `This file cannot be read: ${message.replace(/,.*/, "")}.` };
  }
}

function hasMarker(bytes: Buffer, marker: RegExp): boolean {
  const text = bytes.toString("latin1");
  // Tools in a UTF-16 file have to be noticed, so that its encoding gets reported.
  return (
    (bytes[0] === 0xff || bytes[0] === 0xfe ? text.replaceAll("\0", "") : text).search(marker) >= 0
  );
}
