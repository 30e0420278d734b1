import { extentsIn, tokenAround } from "../languages/structure";
import type { Edit } from "../model/edit";
import { indentAt, lineBreakOf, lineStart } from "../model/lines";
import type { Extent } from "../model/span";
import type { Sources } from "./sources";

/** A comment that moves may be indented anew. */
export function squeezed(text: string): string {
  return text.replace(/\s+/g, " ");
}

/** Adds an edit for the comments that the others would lose. They move to the lines above. */
export function keepingComments(edits: readonly Edit[], sources: Sources): Edit[] {
  let written = squeezed(edits.map(({ text }) => text).join("\n"));
  const rescues = edits.flatMap((edit) => {
    const { file } = edit;
    const text = sources.textOf(file);
    const structure = sources.structureOf(file);
    const lost = extentsIn(structure.comments, edit).flatMap(({ start, end }) => {
      const comment = text.slice(start, end);
      const before = written;
      written = written.replace(squeezed(comment), "");
      return written === before ? comment : [];
    });
    if (lost.length === 0) return [];
    const obstacleAt = (offset: number): Extent | undefined =>
      tokenAround(structure, offset) ??
      edits.find((each) => each.file === file && each.start < offset && offset < each.end);
    let at = lineStart(text, edit.start);
    for (let obstacle = obstacleAt(at); obstacle; obstacle = obstacleAt(at))
      at = lineStart(text, obstacle.start);
    const lines = lost.map((comment) => indentAt(text, at) + comment + lineBreakOf(text));
    return [{ file, start: at, end: at, text: lines.join("") }];
  });
  return [...rescues, ...edits];
}
