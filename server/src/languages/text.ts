/** Bounds a text that doubles through a chain of constants. */
const LONGEST_TEXT = 1_000_000;

/** The parts as one text, if all of them are known. */
export function joinedText(parts: readonly (string | undefined)[]): string | undefined {
  const length = parts.reduce((sum, part) => sum + (part?.length ?? Infinity), 0);
  return length <= LONGEST_TEXT ? parts.join("") : undefined;
}

/** An identifier as a regular expression. */
export function escapeName(name: string): string {
  return name.replaceAll("$", "\\$");
}

/** Tests from an offset on. The pattern's `lastIndex` is then the end of the match. */
export function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}
