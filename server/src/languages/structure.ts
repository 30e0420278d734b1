import type { Extent } from "../model/span";

/** What a language's own tokens say about a text, for the code that edits it. */
export interface Structure {
  /** Both are in source order. */
  readonly comments: readonly Extent[];
  /** Strings, templates and whatever else would take a comment for its own text. */
  readonly literals: readonly Extent[];
  readonly syntaxErrors: number;
  /** The file's declarations, such as `struct Args`, in order. */
  outline(): string[];
  /** The name of the type, function or constant that an offset lies in. */
  ownerAt(offset: number): string | undefined;
  /** Where the definition at an offset can be named. Undefined if other files can name it too. */
  reachOf(definition: number): Extent | undefined;
}

/** The index of the first extent that ends after an offset. */
export function firstPast(extents: readonly { readonly end: number }[], offset: number): number {
  let [low, high] = [0, extents.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((extents[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The extents that lie wholly inside a range. */
export function extentsIn(extents: readonly Extent[], { start, end }: Extent): Extent[] {
  return extents
    .slice(firstPast(extents, start), firstPast(extents, end))
    .filter((extent) => extent.start >= start);
}

/** The comment or literal that text inserted at an offset would become a part of. */
export function tokenAround(
  { comments, literals }: Pick<Structure, "comments" | "literals">,
  offset: number,
): Extent | undefined {
  return [comments, literals]
    .map((extents) => extents[firstPast(extents, offset)])
    .find((extent) => extent && extent.start < offset);
}

/** Past the comments, and the white space of this kind, that follow an offset. */
function skipping(space: RegExp, text: string, { comments }: Structure, offset: number): number {
  let at = offset;
  for (let next = firstPast(comments, offset); ; next++) {
    while (space.test(text.charAt(at))) at++;
    const comment = comments[next];
    if (comment?.start !== at) return at;
    at = comment.end;
  }
}

/** Where the next token of code starts. */
export function nextCode(text: string, structure: Structure, offset: number): number {
  return skipping(/\s/, text, structure, offset);
}

/** The end of the line, if only comments stand between an offset and there. */
export function clearLineEnd(
  text: string,
  structure: Structure,
  offset: number,
): number | undefined {
  const at = skipping(/[ \t]/, text, structure, offset);
  return /^[\r\n]?$/.test(text.charAt(at)) ? at : undefined;
}
