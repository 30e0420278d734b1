import type { Syntax } from "../model/value";

type Part = string | { readonly expression: string };

/** How one syntax writes literals, where that differs from JSON. */
export interface Spelling {
  /** The usual level of indentation, and what stands inside the braces of a short object. */
  readonly step: string;
  readonly padding: string;
  readonly quotes: RegExp;
  readonly words?: Readonly<Record<string, string>>;
  /** What stands for one of JSON's escapes. */
  readonly escape?: (escape: string) => string | undefined;
  readonly key?: (name: string, quoted: string) => string;
  readonly interpolate: (parts: readonly Part[], quote: (text: string) => string) => string;
}

function joined(
  parts: readonly Part[],
  text: (part: string) => string,
  hole: (expression: string) => string,
): string {
  return parts
    .map((part) => (typeof part === "string" ? text(part) : hole(part.expression)))
    .join("");
}

/** A template with `{}` for each expression, and those expressions. */
function formatting(parts: readonly Part[]): [template: string, expressions: string] {
  const expressions = parts.flatMap((part) => (typeof part === "string" ? [] : part.expression));
  const template = joined(
    parts,
    (text) => text.replace(/[{}]/g, "$&$&"),
    () => "{}",
  );
  return [template, expressions.join(", ")];
}

const JSON_SPELLING: Spelling = {
  step: "  ",
  padding: " ",
  quotes: /"/,
  interpolate: (parts, quote) => quote(joined(parts, String, String)),
};

const RUST: Spelling = {
  ...JSON_SPELLING,
  step: "    ",
  escape: (escape) =>
    escape.startsWith("\\u")
      ? `\\u{${escape.slice(2)}}`
      : { "\\b": "\\x08", "\\f": "\\x0c" }[escape],
  interpolate(parts, quote) {
    const [template, expressions] = formatting(parts);
    return `format!(${quote(template)}, ${expressions})`;
  },
};

const TYPESCRIPT: Spelling = {
  ...JSON_SPELLING,
  quotes: /["']/,
  key(name, quoted) {
    // Written plainly, this one key would set the object's prototype.
    if (name === "__proto__") return `[${quoted}]`;
    return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quoted;
  },
  interpolate(parts) {
    const escaped = (text: string): string =>
      JSON.stringify(text)
        .slice(1, -1)
        .replace(/\\.|`|\$\{/g, (mark) => {
          if (mark === '\\"') return '"';
          return mark.startsWith("\\") ? mark : `\\${mark}`;
        });
    return `\`${joined(parts, escaped, (expression) => `\${${expression}}`)}\``;
  },
};

const PYTHON: Spelling = {
  step: "    ",
  padding: "",
  quotes: /["']/,
  words: { true: "True", false: "False", null: "None" },
  // Before Python 3.12, an f-string cannot hold its own kind of quote.
  interpolate(parts, quote) {
    const [template, expressions] = formatting(parts);
    return `${quote(template)}.format(${expressions})`;
  },
};

export const SPELLINGS: Readonly<Record<Syntax, Spelling>> = {
  json: JSON_SPELLING,
  python: PYTHON,
  rust: RUST,
  "rust-macro": RUST,
  typescript: TYPESCRIPT,
};
