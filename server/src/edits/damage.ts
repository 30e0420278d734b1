import { isDeepStrictEqual } from "node:util";
import type { Structure } from "../languages/structure";
import { applyEdits, type Edit } from "../model/edit";
import { squeezed } from "./comments";
import type { Sources } from "./sources";

/** Whether each file still parses after some edits, and has all its declarations and comments. */
export function leavesFilesWhole(edits: readonly Edit[], sources: Sources): boolean {
  return [...Map.groupBy(edits, ({ file }) => file)].every(([file, own]) => {
    const text = sources.textOf(file);
    const edited = applyEdits(text, own);
    const [before, after] = [sources.structureOf(file), sources.structureOf(file, edited)];
    const kept = commentsOf(edited, after);
    return (
      !overlap(own) &&
      after.syntaxErrors <= before.syntaxErrors &&
      isDeepStrictEqual(after.outline(), before.outline()) &&
      [...commentsOf(text, before)].every(
        ([comment, { length }]) => length <= (kept.get(comment)?.length ?? 0),
      )
    );
  });
}

function overlap(edits: readonly Edit[]): boolean {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return sorted.some(({ start }, index) => start < (sorted[index - 1]?.end ?? 0));
}

function commentsOf(text: string, { comments }: Structure): Map<string, unknown[]> {
  return Map.groupBy(comments, ({ start, end }) => squeezed(text.slice(start, end)).trimEnd());
}
