import type { Edit } from "../model/edit";
import { indentAt, lineEnd, lineStart, startsLine } from "../model/lines";
import type { Location } from "../model/span";
import type { Style } from "./style";

const COMMA_AFTER = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*,/y;
const REST_OF_LINE = /[ \t]*(\/\/.*|\/\*.*?\*\/[ \t]*)?(?=\r?\n)/y;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function commaAfter(text: string, { end }: Location): number | undefined {
  const match = matchAt(COMMA_AFTER, text, end);
  return match ? end + match[0].length - 1 : undefined;
}

/** Deletes a stretch, and its line if that leaves it empty. A comment beside it stays. */
export function deletion(text: string, { file, start, end }: Location): Edit {
  const rest = matchAt(REST_OF_LINE, text, end);
  if (!startsLine(text, start)) {
    return { file, start: start - (text[start - 1] === " " ? 1 : 0), end, text: "" };
  }
  if (rest && rest[1] === undefined) {
    return { file, start: lineStart(text, start), end: text.indexOf("\n", end) + 1, text: "" };
  }
  return { file, start, end: end + (text[end] === " " ? 1 : 0), text: "" };
}

export interface MemberChanges {
  /** The object or array, with its brackets. */
  readonly container: Location;
  readonly members: readonly Location[];
  readonly removed: ReadonlySet<Location>;
  /** Each gives its text for a line with this indentation. */
  readonly added: readonly ((indent: string) => string)[];
}

/** The only code that knows where commas go. */
export function editMembers(
  text: string,
  changes: MemberChanges,
  { newline, step }: Style,
): Edit[] {
  const { container, members, removed, added } = changes;
  const { file } = container;
  const insertion = (start: number, inserted: string): Edit => ({
    file,
    start,
    end: start,
    text: inserted,
  });
  const edits = [...removed].map((member) => {
    const comma = commaAfter(text, member);
    return deletion(text, { ...member, end: comma === undefined ? member.end : comma + 1 });
  });

  const last = members.at(-1);
  const anchor = members.findLast((member) => !removed.has(member));
  const inner = text.slice(container.start + 1, container.end - 1);
  // What is not a member, such as a spread, may follow; a comma then has to stay before it.
  const endsInComma = last ? commaAfter(text, last) !== undefined : inner.includes("...");
  const comma = anchor && commaAfter(text, anchor);
  if (added.length === 0) {
    const isLeftOver = comma !== undefined && !endsInComma;
    return isLeftOver ? [...edits, { file, start: comma, end: comma + 1, text: "" }] : edits;
  }

  if (anchor && comma === undefined) edits.push(insertion(anchor.end, ","));
  const after = comma === undefined ? (anchor?.end ?? container.start + 1) : comma + 1;
  const tail = endsInComma ? "," : "";
  if (matchAt(REST_OF_LINE, text, after)) {
    const model = members.findLast((member) => startsLine(text, member.start));
    const indent = model ? indentAt(text, model.start) : indentAt(text, container.start) + step;
    const lines = added.map((print) => newline + indent + print(indent));
    return [...edits, insertion(lineEnd(text, after), lines.join(",") + tail)];
  }
  const inline = added.map((print) => print(indentAt(text, after))).join(", ") + tail;
  const isSpaced = anchor !== undefined || text[container.start] === "{";
  const closing = isSpaced && inner === "" ? " " : "";
  return [...edits, insertion(after, (isSpaced ? " " : "") + inline + closing)];
}
