import { indexPerKey, type FileIndex } from "../files";
import { ITEM_KEYWORDS } from "./items";
import { withoutFinalTests } from "./test-code";

const SOURCES = { takes: (file: string) => file.endsWith(".rs"), boundary: "Cargo.toml" };

/** Finds the files of a crate by what a pattern captures in them. */
function indexBy(pattern: RegExp): FileIndex {
  return {
    ...SOURCES,
    keysIn: (text) =>
      Array.from(withoutFinalTests(text).matchAll(pattern), (match) => match[1] ?? match[2] ?? ""),
  };
}

export const DEFINITIONS = indexBy(
  new RegExp(
    String.raw`\b(?:${[...ITEM_KEYWORDS].join("|")}|macro_rules!)\s+(?!fn\b|async\b|unsafe\b)(\w+)`,
    "g",
  ),
);

/** By the types that the heads of their `impl`s name. */
export const IMPLS: FileIndex = {
  ...SOURCES,
  keysIn: (text) =>
    text
      .match(/impl\b[^{;]{0,300}\{/g)
      ?.join()
      .match(/\b[A-Z]\w*/g) ?? [],
};

/** By the strings and constants that they compare or match with. */
export const BRANCHES = indexBy(
  /("[\w.:/-]+"|\b[A-Z][A-Z_\d]{2,})\)?\s*(?:=>|\||==|if |\})|[!=]=\s*(?:\w+::)*("[\w.:/-]+"|[A-Z][A-Z_\d]{2,})/g,
);

export const calling = indexPerKey(SOURCES, (name) => `${name}(`);

export const callingMethods = indexPerKey(SOURCES, (names) =>
  names.split(" ").map((name) => `.${name}(`),
);

/** By a crate that they name. */
export const using = indexPerKey(
  { ...SOURCES, takes: (file) => /(?<!tests?)\.rs$/.test(file) },
  (name) => `${name.replaceAll("-", "_")}::`,
);
