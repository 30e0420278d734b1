import { createScanner } from "jsonc-parser";
import { documentsOf } from "../languages/json/documents";
import { parseSpan, problemIn } from "../languages/json/parse";
import type { Problem } from "../model/finding";
import { startsLine } from "../model/lines";
import { spanOf, type Extent, type Unit } from "../model/span";
import type { Value } from "../model/value";

export function isSampleFile(file: string): boolean {
  return /\.args\.json[cl]?$/.test(file);
}

/** One JSON value of a sample file or a log. */
export interface Item {
  readonly value: Value;
  /** The text does not parse, so there is nothing to judge. */
  readonly problem?: Problem | undefined;
  /** Other text stands before it on its line. */
  readonly isInText?: boolean;
}

export function* readItems(unit: Unit): Generator<Item> {
  const { file, text } = unit;
  const parse = ({ start, end }: Extent): Item => {
    const parsed = parseSpan(spanOf(unit, start, end));
    return { value: parsed.value, problem: problemIn(parsed, file) };
  };
  for (const document of documentsOf(unit)) {
    const whole = parse(document);
    // A sample file is JSON throughout. A log may have anything around its JSON.
    if (!whole.problem || isSampleFile(file)) {
      yield* membersOf(whole);
      continue;
    }
    for (const island of jsonAmongText(text, document)) {
      const item = parse(island);
      const isInText = !startsLine(text, island.start);
      const isMeant = !isInText || MENTIONS_CALL.test(text.slice(island.start, island.end));
      if (!item.problem || isMeant) yield* membersOf({ ...item, isInText });
    }
  }
}

const MENTIONS_CALL = /\b(name|tool\w*|arguments)\\?["']\s*:/i;

function membersOf(item: Item): Item[] {
  if (item.value.kind !== "array" || item.problem) return [item];
  return item.value.items.map((value) => ({ ...item, value }));
}

/** The objects, and the arrays of objects, in a range of text. */
function* jsonAmongText(text: string, { start, end }: Extent): Generator<Extent> {
  const stretch = text.slice(start, end);
  const opener = /^[ \t]*\/\/.*|\{|\[(?=\s*\{)/gm;
  for (let match = opener.exec(stretch); match; match = opener.exec(stretch)) {
    if (match[0].length > 1) continue;
    opener.lastIndex = endOfValue(stretch, match.index);
    yield { start: start + match.index, end: start + opener.lastIndex };
  }
}

/** Past the closing bracket. A value that is cut short ends where the next entry of the log starts. */
function endOfValue(text: string, start: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  let [depth, end] = [0, start];
  do {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const char = text.charAt(offset);
    const isNextEntry =
      offset > start &&
      /[\r\n]/.test(text.charAt(offset - 1)) &&
      !/["}\]]/.test(char) &&
      !(char === "{" && text[start] === "[");
    if (char === "" || isNextEntry) break;
    depth += Number("{[".includes(char)) - Number("}]".includes(char));
    end = scanner.getPosition();
  } while (depth > 0);
  return end;
}
