import type { Surroundings } from "../model/tool";
import type { FileIndex, Files } from "./files";

const KEY = "own validator";

/** As in `schema.get("enum")`, `schema["enum"]` or `schema.enum`. */
function readOf(keywords: string): RegExp {
  return new RegExp(String.raw`(?:get\("|\["|[\w?]\.)(?:${keywords})\b(?!\()`);
}

const SIGNS = [
  /\b(?:fn|function|const|static) validate/,
  readOf("enum|m(?:in|ax)(?:imum|Length)"),
  readOf("properties|required"),
];

/** Finds the files that seem to check values against a schema by hand. `codeOf` leaves out tests. */
export function ownValidators(
  sources: Omit<FileIndex, "keysIn">,
  codeOf: (text: string) => string = String,
): FileIndex {
  return {
    ...sources,
    keysIn(text) {
      const code = text.includes("validate") ? codeOf(text) : "";
      return SIGNS.every((sign) => sign.test(code)) ? [KEY] : [];
    },
  };
}

/** A validator that a package has written for itself counts as much as one that it depends on. */
export function withOwnValidator(
  byDependencies: Surroundings,
  index: FileIndex,
  folder: string,
  files: Files,
): Surroundings {
  return byDependencies === "validator" || files.withKey(index, folder, KEY).length > 0
    ? "validator"
    : byDependencies;
}
