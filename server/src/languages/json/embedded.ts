import { textOf } from "../../model/span";
import { computedAt, type StringValue } from "../../model/value";
import { parseJson, parseSpan, type Parsed } from "./parse";

/** One escape of Rust, JavaScript or JSON, or a line break with the indent that it swallows. */
const ESCAPE = /\\(?:\r?\n\s*|u\{[\da-f_]+\}|u[\da-f]{4}|x[\da-f]{2}|[^])|\r\n/iy;

/** Parses the JSON that a string holds, and places its values inside the string's literal. */
export function parseEmbedded(string: StringValue): Parsed {
  const { unit, value } = string;
  const literal = textOf(string);
  const verbatim = literal.indexOf(value);
  if (verbatim >= 0) {
    const start = string.start + verbatim;
    return parseSpan({ unit, start, end: start + value.length });
  }
  const offsets = string.syntax && sourceOffsets(literal, value);
  return parseJson(value, (start, end) =>
    offsets
      ? computedAt({
          unit,
          start: string.start + (offsets[start] ?? 0),
          end: string.start + (offsets[end] ?? 0),
        })
      : computedAt(string),
  );
}

/** Where each character of a string's value stands in its literal. */
function sourceOffsets(literal: string, value: string): number[] {
  const isRaw = literal.startsWith("r");
  const offsets: number[] = [];
  let at = literal.search(/["'`]/) + 1;
  while (offsets.length <= value.length && at < literal.length) {
    ESCAPE.lastIndex = at;
    const escape = isRaw && literal[at] === "\\" ? undefined : ESCAPE.exec(literal)?.[0];
    const isAstral =
      escape?.startsWith("\\u{") && (value.codePointAt(offsets.length) ?? 0) > 0xffff;
    if (isAstral) offsets.push(at);
    if (!/^\\\r?\n/.test(escape ?? "")) offsets.push(at);
    at += escape?.length ?? 1;
  }
  return offsets;
}
