export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Where the line's own text ends, before `\r\n` or `\n`. */
export function lineEnd(text: string, offset: number): number {
  const newline = text.indexOf("\n", offset);
  if (newline < 0) return text.length;
  return newline > offset && text[newline - 1] === "\r" ? newline - 1 : newline;
}

const INDENT = /[ \t]*/y;

export function indentAt(text: string, offset: number): string {
  INDENT.lastIndex = lineStart(text, offset);
  return INDENT.exec(text)?.[0] ?? "";
}

export function startsLine(text: string, offset: number): boolean {
  let before = offset - 1;
  while (text[before] === " " || text[before] === "\t") before--;
  return before < 0 || text[before] === "\n";
}

export function lineBreakOf(text: string): string {
  return text[lineEnd(text, 0)] === "\r" ? "\r\n" : "\n";
}

/** Counts from 1. */
export function lineNumberAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** In a file whose brackets do not balance, this marks a pair that was matched by accident. */
export function isMisaligned(text: string, opener: number, closer: number): boolean {
  return startsLine(text, closer) && indentAt(text, opener) !== indentAt(text, closer);
}
