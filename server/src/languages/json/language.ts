import { visit, type JSONVisitor } from "jsonc-parser";
import type { Extent, SourceFile } from "../../model/span";
import type { Language } from "../language";
import { hasMarker, JSON_MARKER } from "../markers";
import type { Structure } from "../structure";
import { isJsonLines } from "./documents";
import { readJson } from "./reader";

export const JSON_LANGUAGE: Language = {
  name: "json",
  extensions: /\.(json[cl]?|ndjson)$/i,
  ids: /^json/,
  lineComment: "//",
  manifests: [],
  skippedFolders: [],
  mayHoldTools: (text) => hasMarker(text, JSON_MARKER),
  read: readJson,
  structureOf: jsonStructure,
};

export function jsonStructure(source: SourceFile): Structure {
  const comments: Extent[] = [];
  const owners = new Map<number, string>();
  let syntaxErrors = 0;
  const isOneValue = !isJsonLines(source);
  for (const { start, end } of isOneValue ? [{ start: 0, end: Infinity }] : linesOf(source.text)) {
    const visitor: JSONVisitor = {
      onError: () => {
        syntaxErrors++;
      },
      onComment: (at, length) =>
        void comments.push({ start: start + at, end: start + at + length }),
      onObjectBegin(at, _length, _line, _column, path) {
        const keys = path().filter((key) => typeof key === "string");
        if (keys.length > 0) owners.set(start + at, keys.join("."));
      },
    };
    visit(source.text.slice(start, end), visitor, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
  }
  // No string spans two lines, and nothing has a name but a whole file.
  return {
    comments,
    literals: [],
    syntaxErrors,
    outline: () => [],
    ownerAt: (at) => owners.get(at),
    reachOf: () => undefined,
  };
}

function linesOf(text: string): Extent[] {
  return Array.from(text.matchAll(/[^\r\n]+/g), ({ index, 0: line }) => ({
    start: index,
    end: index + line.length,
  }));
}
