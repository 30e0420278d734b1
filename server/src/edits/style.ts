import { lineBreakOf } from "../model/lines";
import type { Syntax } from "../model/value";
import { SPELLINGS, type Spelling } from "./spellings";

/** How new text is spelt at one place, so that it looks like what is around it. */
export interface Style {
  readonly syntax: Syntax;
  readonly spelling: Spelling;
  readonly newline: string;
  /** One level of indentation. */
  readonly step: string;
  readonly quote: string;
  /** JSON Lines, and anything else written on one line, has to stay there. */
  readonly oneLine: boolean;
}

export function styleOf(
  fileText: string,
  syntax: Syntax,
  nearbyText: string,
  oneLine: boolean,
): Style {
  const spelling = SPELLINGS[syntax];
  const step = /^(\t| {2,4})\S/m.exec(fileText)?.[1] ?? spelling.step;
  const quote = spelling.quotes.exec(nearbyText)?.[0] ?? '"';
  return { syntax, spelling, newline: lineBreakOf(fileText), step, quote, oneLine };
}

export function quoted(text: string, { spelling, quote }: Style): string {
  const inQuotes = (escape: string): string =>
    quote === '"' ? escape : ({ "'": "\\'", '\\"': '"' }[escape] ?? escape);
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\u....|\\.|'/g, (escape) => spelling.escape?.(escape) ?? inQuotes(escape));
  return quote + escaped + quote;
}

export function keyText(name: string, style: Style): string {
  const text = quoted(name, style);
  return style.spelling.key?.(name, text) ?? text;
}

/** A string with expressions in it. */
export function interpolated(
  parts: readonly (string | { readonly expression: string })[],
  style: Style,
): string {
  const quote = (text: string): string => quoted(text, style);
  return parts.every((part) => typeof part === "string")
    ? quote(parts.join(""))
    : style.spelling.interpolate(parts, quote);
}
