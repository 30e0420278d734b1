import { lineStart, startsLine } from "../model/lines";
import type { Extent } from "../model/span";
import { clearLineEnd, nextCode, type Structure } from "./structure";

const MARK = "slotlint-ignore";

/** A rule or a category, perhaps only at one place in the published schema. */
export interface Ignored {
  readonly rule: string;
  readonly pointer: string | undefined;
}

export interface IgnoreComment extends Extent {
  readonly ignored: readonly Ignored[];
  /** Where the line of code that it shares starts, if it shares one. */
  readonly ownLine: number | undefined;
  /** The code after it, past blank lines and other comments. */
  readonly next: number;
}

const DIRECTIVE = new RegExp(String.raw`^(?:#|\/\/|\/\*+)\s*${MARK}(?![\w-])([^:]*?)(?::|\*\/$|$)`);
const ITEM = /(\S+)(?:\s+at\s+(\/\S*))?/;

export function findIgnoreComments(text: string, structureOf: () => Structure): IgnoreComment[] {
  if (!text.includes(MARK)) return [];
  const structure = structureOf();
  return structure.comments.flatMap(({ start, end }) => {
    const list = DIRECTIVE.exec(text.slice(start, end))?.[1];
    if (list === undefined) return [];
    const ignored = list.split(",").flatMap((item) => {
      const [, rule, pointer] = ITEM.exec(item) ?? [];
      return rule === undefined ? [] : { rule, pointer };
    });
    const next = nextCode(text, structure, end);
    const leads =
      clearLineEnd(text, structure, end) === undefined ? lineStart(text, next) : undefined;
    const ownLine = startsLine(text, start) ? leads : lineStart(text, start);
    return { start, end, ignored, ownLine, next };
  });
}

/** A pointer as a comment spells it, without the characters that would end it. */
export function spelledPointer(pointer: string): string {
  return pointer.replace(/[\s,:%]/g, encodeURIComponent);
}

export function ignoreCommentText({ rule, pointer }: Ignored, reason: string): string {
  return `${MARK} ${rule}${pointer === undefined ? "" : ` at ${spelledPointer(pointer)}`}: ${reason}`;
}

const LONGEST_LEAD = 4;

/** Whether only an attribute, a binding or a wrapper comes between some code and a declaration. */
export function leadsTo(code: number, declarationStart: number, text: string): boolean {
  if (declarationStart < code || declarationStart - code > LONGEST_LEAD * 100) return false;
  const lead = text.slice(code, declarationStart);
  return !/[;}]|\),/.test(lead) && lead.split("\n").length <= LONGEST_LEAD;
}
