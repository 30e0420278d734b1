import { clearLineEnd, nextCode, tokenAround } from "../languages/structure";
import type { Edit } from "../model/edit";
import { indentAt, lineStart, startsLine } from "../model/lines";
import type { Location } from "../model/span";
import type { Sources } from "./sources";
import type { Style } from "./style";

/** Deletes a range, and its line if that leaves it empty. A comment beside it stays. */
export function deletion(text: string, { file, start, end }: Location): Edit {
  if (!startsLine(text, start)) {
    return { file, start: start - (text[start - 1] === " " ? 1 : 0), end, text: "" };
  }
  const newline = text.indexOf("\n", end);
  if (newline >= 0 && text.slice(end, newline).trim() === "") {
    return { file, start: lineStart(text, start), end: newline + 1, text: "" };
  }
  return { file, start, end: end + (text[end] === " " ? 1 : 0), text: "" };
}

/** Deletes tokens from within an expression or a list, with the white space that they leave over. */
export function excision(sources: Sources, at: Location): Edit {
  const text = sources.textOf(at.file);
  if (/[,.;)\]}]/.test(text.charAt(at.end))) {
    const previous = text.slice(0, at.start).trimEnd().length;
    // What follows must not be drawn into a comment.
    const start = tokenAround(sources.structureOf(at.file), previous - 1) ? at.start : previous;
    return { ...at, start, text: "" };
  }
  const next = text.length - text.slice(at.end).trimStart().length;
  if (startsLine(text, at.start) && indentAt(text, next) !== indentAt(text, at.start))
    return deletion(text, at);
  return { ...at, end: /[\s([]/.test(text.charAt(at.start - 1)) ? next : at.end, text: "" };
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
  sources: Sources,
  changes: MemberChanges,
  { newline, step }: Style,
): Edit[] {
  const { container, members, removed, added } = changes;
  const { file } = container;
  const [text, structure] = [sources.textOf(file), sources.structureOf(file)];
  const commaAfter = ({ end }: Location): number | undefined => {
    const next = nextCode(text, structure, end);
    return text[next] === "," ? next : undefined;
  };
  const insertion = (start: number, inserted: string): Edit => ({
    file,
    start,
    end: start,
    text: inserted,
  });
  const edits = [...removed].map((member) => {
    const comma = commaAfter(member);
    return deletion(text, { ...member, end: comma === undefined ? member.end : comma + 1 });
  });

  const last = members.at(-1);
  const anchor = members.findLast((member) => !removed.has(member));
  const hasCode = nextCode(text, structure, container.start + 1) < container.end - 1;
  // What is not a member, such as a spread, may follow; a comma then has to stay before it.
  const endsInComma = last ? commaAfter(last) !== undefined : hasCode;
  const comma = anchor && commaAfter(anchor);
  if (added.length === 0) {
    const isLeftOver = comma !== undefined && !endsInComma;
    return isLeftOver ? [...edits, { file, start: comma, end: comma + 1, text: "" }] : edits;
  }

  if (anchor && comma === undefined) edits.push(insertion(anchor.end, ","));
  const after = comma === undefined ? (anchor?.end ?? container.start + 1) : comma + 1;
  const tail = endsInComma ? "," : "";
  const endOfLine = clearLineEnd(text, structure, after);
  if (endOfLine !== undefined) {
    const model = members.findLast((member) => startsLine(text, member.start));
    const indent = model ? indentAt(text, model.start) : indentAt(text, container.start) + step;
    const lines = added.map((print) => newline + indent + print(indent));
    return [...edits, insertion(endOfLine, lines.join(",") + tail)];
  }
  const inline = added.map((print) => print(indentAt(text, after))).join(", ") + tail;
  const isSpaced = anchor !== undefined || text[container.start] === "{";
  const closing = isSpaced && container.end === container.start + 2 ? " " : "";
  return [...edits, insertion(after, (isSpaced ? " " : "") + inline + closing)];
}
