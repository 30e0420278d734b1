import { STRING_OR_COMMENT } from "../languages/trivia";
import type { Edit } from "../model/edit";
import { indentAt, lineBreakOf, lineStart } from "../model/lines";

/** Adds an edit for the comments that the others would lose. They move to the lines above. */
export function keepingComments(
  edits: readonly Edit[],
  fileText: (file: string) => string,
): Edit[] {
  const rescues = edits.flatMap(({ file, start, end }) => {
    const text = fileText(file);
    const lost = (text.slice(start, end).match(STRING_OR_COMMENT) ?? []).filter(
      (match) => match.startsWith("/") && !edits.some((edit) => edit.text.includes(match)),
    );
    if (lost.length === 0) return [];
    const line = lineStart(text, start);
    const covering = edits.find(
      (edit) => edit.file === file && edit.start < line && line < edit.end,
    );
    const at = lineStart(text, covering?.start ?? line);
    const lines = lost.map((comment) => indentAt(text, at) + comment + lineBreakOf(text));
    return [{ file, start: at, end: at, text: lines.join("") }];
  });
  return [...rescues, ...edits];
}
