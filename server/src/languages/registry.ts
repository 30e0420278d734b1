import { JSON_LANGUAGE } from "./json/language";
import type { Language } from "./language";
import { PYTHON } from "./python/language";
import { RUST } from "./rust/language";
import { TYPESCRIPT } from "./typescript/language";

export const LANGUAGES: readonly Language[] = [RUST, TYPESCRIPT, PYTHON, JSON_LANGUAGE];

export const PACKAGE_MANIFESTS = LANGUAGES.flatMap(({ manifests }) => manifests);

export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.test(file));
}

/** The language of an editor's document. Whatever is not source code is tried as JSON. */
export function languageWithId(id: string): Language {
  return LANGUAGES.find(({ ids }) => ids.test(id)) ?? JSON_LANGUAGE;
}

const UNSUPPORTED = new Map(
  Object.entries({
    Jupyter: "ipynb",
    Go: "go",
    Java: "java",
    Kotlin: "kt",
    "C#": "cs",
    Ruby: "rb",
    PHP: "php",
    Swift: "swift",
    Elixir: "ex exs",
    YAML: "yaml yml",
  }).flatMap(([name, endings]) => endings.split(" ").map((ending) => [ending, name] as const)),
);

/** The name of a file's language, if it is one that tools are written in and Slotlint does not read. */
export function unsupportedLanguageOf(file: string): string | undefined {
  return UNSUPPORTED.get(file.slice(file.lastIndexOf(".") + 1));
}
