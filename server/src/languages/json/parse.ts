import { printParseErrorCode, visit } from "jsonc-parser";
import type { Problem } from "../../model/finding";
import { LIMITS } from "../../model/limits";
import type { Span } from "../../model/span";
import {
  arrayValue,
  booleanValue,
  makeEntry,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type StringValue,
  type Value,
  type Written,
} from "../../model/value";
import { printNumberLiteral } from "../../runtime/serde";
import { TOO_DEEP } from "../budget";

export interface Parsed {
  /** After a syntax error, this is a best guess. */
  readonly value: Value;
  readonly problem: Problem | undefined;
  /** The first one. It does not change the meaning, so the caller decides whether it is an error. */
  readonly trailingComma: Span | undefined;
}

/** Turns offsets in the parsed text into a place in the source. */
export type Placer = (start: number, end: number) => Written;

export function parseSpan({ unit, start, end }: Span): Parsed {
  const place: Placer = (from, to) => ({
    unit,
    start: start + from,
    end: start + to,
    syntax: "json",
  });
  return parseJson(unit.text.slice(start, end), place);
}

interface Frame {
  readonly start: number;
  readonly entries: Entry[];
  readonly items: Value[];
  key: StringValue | undefined;
}

class TooDeep extends Error {}

export function parseJson(text: string, placeIn: Placer): Parsed {
  // jsonc-parser runs one past the end of a text that stops inside a comment.
  const place: Placer = (start, end) =>
    placeIn(Math.min(start, text.length), Math.min(end, text.length));
  const frames: Frame[] = [];
  let root: Value | undefined;
  let problem: Problem | undefined;
  let trailingComma: Span | undefined;
  let comma = -1;

  function add(value: Value): void {
    const frame = frames.at(-1);
    comma = -1;
    if (!frame) root ??= value;
    else if (!frame.key) frame.items.push(value);
    else {
      frame.entries.push(makeEntry(frame.key, value, value.end));
      frame.key = undefined;
    }
  }

  /** A key with no value yet gets an unknown one, so that completion can find its place. */
  function endEntry(offset: number): void {
    const key = frames.at(-1)?.key;
    if (key) add(unknownValue({ ...place(offset, offset), start: key.end }, "syntax"));
  }

  function open(start: number): void {
    comma = -1;
    if (frames.push({ start, entries: [], items: [], key: undefined }) <= LIMITS.depth) return;
    problem = { kind: "unreadable", at: place(start, start + 1), message: TOO_DEEP };
    throw new TooDeep();
  }

  function close(offset: number, length: number, make: (frame: Frame, at: Written) => Value): void {
    if (comma >= 0) trailingComma ??= place(comma, comma + 1);
    endEntry(offset);
    const frame = frames.pop();
    if (frame) add(make(frame, place(frame.start, offset + length)));
  }

  try {
    visit(
      text,
      {
        onObjectBegin: open,
        onArrayBegin: open,
        onObjectEnd: (offset, length) => {
          close(offset, length, (frame, at) => objectValue(at, frame.entries));
        },
        onArrayEnd: (offset, length) => {
          close(offset, length, (frame, at) => arrayValue(at, frame.items));
        },
        onObjectProperty(name, offset, length) {
          endEntry(offset);
          const frame = frames.at(-1);
          if (frame) frame.key = stringValue(place(offset, offset + length), name);
        },
        onLiteralValue(literal: unknown, offset, length) {
          const at = place(offset, offset + length);
          if (typeof literal === "string") add(stringValue(at, literal));
          else if (typeof literal === "boolean") add(booleanValue(at, literal));
          else if (literal === null) add(nullValue(at));
          else add(numberValue(at, printNumberLiteral(text.slice(offset, offset + length))));
        },
        onSeparator(separator, offset) {
          if (separator !== ",") return;
          endEntry(offset);
          comma = offset;
        },
        onError(error, offset, length) {
          const leftover = LEFTOVERS.find(([mark]) => text.startsWith(mark, offset));
          const cause = leftover?.[1] ?? describe(printParseErrorCode(error));
          const message = `This is not valid JSON: ${cause}.`;
          problem ??= { kind: "syntax", at: place(offset, offset + length), message };
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
  }
  return { value: root ?? unknownValue(place(0, text.length), "syntax"), problem, trailingComma };
}

const LEFTOVERS = [
  ["```", "a Markdown fence is still around it"],
  ["<<<<<<<", "a merge conflict is not resolved"],
] as const;

const DESCRIPTIONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol:
    "strings and keys need double quotes, and other words are `true`, `false` or `null`",
  CloseBraceExpected: "a `}` is missing",
  CloseBracketExpected: "a `]` is missing",
  EndOfFileExpected: "more text follows the end of the value",
  UnexpectedEndOfString: "a string is not closed",
  InvalidCharacter: "a string holds a control character",
};

/** `CommaExpected` reads well enough as "comma expected". */
function describe(name: ReturnType<typeof printParseErrorCode>): string {
  return DESCRIPTIONS[name] ?? name.replace(/\B[A-Z]/g, " $&").toLowerCase();
}

/** The first error, where a trailing comma is one in any file that is not JSONC. */
export function problemIn(
  { problem, trailingComma: at }: Parsed,
  file: string,
): Problem | undefined {
  if (problem || !at || /\.jsonc$/i.test(file)) return problem;
  return { kind: "syntax", at, message: "This is not valid JSON: nothing follows this comma." };
}
