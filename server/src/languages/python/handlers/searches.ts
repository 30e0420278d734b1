import type { Extent } from "../../../model/span";
import { indexPerKey, type Files } from "../../files";
import type { Search } from "../../questions";
import { tokenAround } from "../../structure";
import { packageFolderOf, SOURCES } from "../modules";
import { outlineOf, statementAt, type Outline, type Statement } from "../outline";

/** A place that may pick a tool by its name, or call a function, and the function or the table around it. */
export interface Branch {
  readonly outline: Outline;
  readonly definition: Statement;
  readonly branch: Extent;
}

const mentioning = indexPerKey(SOURCES, (text) => text);

/** A name is spelt as a string, or as a constant. Its own file goes first. */
export function findBranches(
  kind: Search["kind"],
  subject: string,
  home: Outline,
  files: Files,
): Branch[] {
  const word = subject.replace(/[^\w-]/g, "\\$&");
  const spelt = String.raw`(?:["']${word}["']|\b${word}\b(?=(?:\.value)?\s*[:,|)\]}]|(?:\.value)? (?:or|and|if) ))`;
  const pattern = new RegExp(
    kind === "caller"
      ? String.raw`(?<!def )\b${word}(?=\()`
      : String.raw`${spelt}(?:(?<=(?:[!=]=|\bcase\b[^:\n]*|\bin [[({][^\])}]*)\s*["']?[\w.:/-]+["']?)|(?=\s*:\s*(?:lambda\b|[a-z_][\w.]*\s*[,}\n])))`,
    "g",
  );
  const own = branchesIn(home, pattern);
  if (own.length > 0 && kind !== "caller") return own;
  const others = files.withKey(
    mentioning(subject),
    packageFolderOf(home.source.file, files),
    subject,
  );
  return others.flatMap((source) => branchesIn(files.parsed(source, outlineOf), pattern));
}

function branchesIn(outline: Outline, pattern: RegExp): Branch[] {
  const { text } = outline.source;
  return [...text.matchAll(pattern)].flatMap(({ index: start, 0: { length } }) => {
    const statement = statementAt(outline, start);
    let definition: Statement | undefined = statement;
    while (definition && definition.keyword !== "def") definition = definition.parent;
    const isCode =
      !tokenAround(outline, start) && (definition !== undefined || statement.children.length === 0);
    return isCode
      ? { outline, definition: definition ?? statement, branch: { start, end: start + length } }
      : [];
  });
}
