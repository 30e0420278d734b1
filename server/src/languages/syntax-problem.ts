import type { Problem } from "../model/finding";
import { spanOf, wholeFile, type SourceFile } from "../model/span";

/** An open string or an unmatched bracket, which belongs to the file and not to one tool. */
export interface SyntaxProblem {
  readonly offset: number;
  readonly message: string;
}

export function problemOf({ offset, message }: SyntaxProblem, source: SourceFile): Problem {
  const at = spanOf(wholeFile(source), offset, Math.min(offset + 1, source.text.length));
  return { kind: "syntax", at, message };
}
