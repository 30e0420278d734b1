import type { SourceFile } from "../../model/span";
import type { Language } from "../language";
import { hasMarker, PYTHON_MARKER } from "../markers";
import type { Structure } from "../structure";
import { MANIFESTS, TEST_FILES } from "./modules";
import { outlineOf, statementAt, type Statement } from "./outline";
import { hasSyntaxError, loadParser } from "./parser";
import { readPython } from "./reader";
import { declared } from "./versions";

export const PYTHON: Language = {
  name: "python",
  extensions: /\.py$/,
  ids: /^python$/,
  lineComment: "#",
  manifests: MANIFESTS,
  dependenciesIn: (manifest) => [...declared(manifest).keys()],
  skippedFiles: TEST_FILES,
  skippedFolders: [".venv", "site-packages", "__pycache__"],
  load: loadParser,
  mayHoldTools: (text) => hasMarker(text, PYTHON_MARKER),
  read: readPython,
  structureOf,
};

function structureOf(source: SourceFile): Structure {
  const { text } = source;
  const outline = outlineOf(source);
  const around = (statement: Statement | undefined): Statement[] =>
    statement ? [...around(statement.parent), statement] : [];
  return {
    comments: outline.comments,
    literals: outline.literals,
    get syntaxErrors() {
      return outline.unclosed.length + Number(hasSyntaxError(text));
    },
    outline: () =>
      outline.module.children.flatMap(({ keyword, name }) =>
        keyword ? [keyword, name].join(" ") : [],
      ),
    ownerAt: (offset) =>
      around(statementAt(outline, offset))
        .flatMap(({ name }) => name ?? [])
        .join(".") || undefined,
    // Any module can import any name of another.
    reachOf: (offset) =>
      around(statementAt(outline, offset).parent).findLast(({ keyword }) => keyword === "def"),
  };
}
