import { lineEnd } from "../model/lines";

export const IGNORE_MARK = "slotlint-ignore";

export interface IgnoreComment {
  readonly start: number;
  readonly end: number;
  /** Names of rules or categories. */
  readonly rules: readonly string[];
  /** The next line of code, past blank lines and other comments. */
  readonly line: { readonly start: number; readonly end: number };
}

const COMMENT = /(?<=^|\s)\/\/[ \t]*slotlint-ignore(?![\w-])([^:\r\n]*).*/g;
const GAP = /(?:\s+|\/\/.*)*/y;

export function findIgnoreComments(text: string): IgnoreComment[] {
  if (!text.includes(IGNORE_MARK)) return [];
  return [...text.matchAll(COMMENT)].map((match) => {
    const end = match.index + match[0].length;
    GAP.lastIndex = end;
    const start = end + (GAP.exec(text)?.[0].length ?? 0);
    const rules = (match[1] ?? "").split(",").flatMap((part) => /\S+/.exec(part)?.[0] ?? []);
    return { start: match.index, end, rules, line: { start, end: lineEnd(text, start) } };
  });
}

const LONGEST_LEAD = 4;

/** Whether only an attribute, a binding or a wrapper comes between a comment and a declaration. */
export function standsAbove(
  { line }: IgnoreComment,
  declarationStart: number,
  text: string,
): boolean {
  if (declarationStart < line.start || declarationStart - line.start > LONGEST_LEAD * 100)
    return false;
  const lead = text.slice(line.start, declarationStart);
  return !/[;}]|\),/.test(lead) && lead.split("\n").length <= LONGEST_LEAD;
}
