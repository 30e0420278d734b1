import type { Location } from "./span";

export interface Edit extends Location {
  readonly text: string;
}

/** Applies edits that do not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Edit[], base = 0): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start - base) + edit.text;
    done = Math.max(done, edit.end - base);
  }
  return result + text.slice(done);
}
