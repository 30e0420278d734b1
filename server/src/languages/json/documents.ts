import type { Extent, SourceFile } from "../../model/span";

const PRETTY_PRINTED = /^\s*[[{][ \t]*[\r\n]/;
const HAS_CODE = /^[ \t]*(?!\/\/)\S/m;

// `^` would also match after U+2028, which JSON allows inside a string.
const LINE_OF_CODE = /(?<![^\r\n])[ \t]*(?!\/\/)\S[^\r\n]*/g;

/** An HTTP server may answer in server-sent events, with each message on a `data:` line. */
const EVENT_STREAM = /(?<![^\r\n])data: ?[{[]/;
const EVENT_DATA = /(?<=(?:^|[\r\n])data: ?)(?:\{|\[\s*\{)[^\r\n]*/g;
const LONGEST_HEADERS = 4000;

/** No single JSON value has `}` directly before `{`, so that gives away JSON Lines by any name. */
export function isJsonLines({ file, text }: SourceFile): boolean {
  if (/\.(jsonl|ndjson)$/i.test(file)) return !PRETTY_PRINTED.test(text);
  return !/^[ \t]*[^\s{/]/m.test(text) && /\}[ \t]*[\r\n]\s*\{/.test(text);
}

/** The ranges of a file that each hold one JSON value. */
export function documentsOf(source: SourceFile): Extent[] {
  const { text } = source;
  if (EVENT_STREAM.test(text.slice(0, LONGEST_HEADERS))) {
    return Array.from(text.matchAll(EVENT_DATA), ({ index, 0: data }) => ({
      start: index,
      end: index + data.length,
    }));
  }
  if (!isJsonLines(source)) return HAS_CODE.test(text) ? [{ start: 0, end: text.length }] : [];
  return Array.from(text.matchAll(LINE_OF_CODE), ({ index, 0: line }) => ({
    start: index,
    end: index + line.length,
  }));
}
