import { lineBreakOf } from "../model/lines";
import type { Syntax } from "../model/value";

/** How new text is spelt at one place, so that it looks like what is around it. */
export interface Style {
  readonly syntax: Syntax;
  readonly newline: string;
  /** One level of indentation. */
  readonly step: string;
  readonly quote: string;
  /** JSON Lines, and anything else written on one line, has to stay there. */
  readonly oneLine: boolean;
}

export function styleOf(
  fileText: string,
  syntax: Syntax,
  nearbyText: string,
  oneLine: boolean,
): Style {
  const step = /^(\t| {2,4})\S/m.exec(fileText)?.[1] ?? (syntax.startsWith("rust") ? "    " : "  ");
  const quote = syntax === "typescript" ? (/["']/.exec(nearbyText)?.[0] ?? '"') : '"';
  return { syntax, newline: lineBreakOf(fileText), step, quote, oneLine };
}

export function quoted(text: string, { syntax, quote }: Style): string {
  const json = JSON.stringify(text);
  if (syntax === "json") return json;
  return (
    quote +
    json.slice(1, -1).replace(/\\u(....)|\\.|'/g, (escape, digits?: string) => {
      if (syntax === "typescript")
        return quote === '"' ? escape : ({ "'": "\\'", '\\"': '"' }[escape] ?? escape);
      return digits ? `\\u{${digits}}` : ({ "\\b": "\\x08", "\\f": "\\x0c" }[escape] ?? escape);
    }) +
    quote
  );
}

export function keyText(name: string, style: Style): string {
  if (style.syntax !== "typescript") return quoted(name, style);
  // Written plainly, this one key would set the object's prototype.
  if (name === "__proto__") return `[${quoted(name, style)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quoted(name, style);
}

/** A string with expressions in it: a template in TypeScript, and `format!` in Rust. */
export function interpolated(
  parts: readonly (string | { readonly expression: string })[],
  style: Style,
): string {
  const expressions = parts.flatMap((part) => (typeof part === "string" ? [] : part.expression));
  const joined = (text: (part: string) => string, hole: (expression: string) => string): string =>
    parts.map((part) => (typeof part === "string" ? text(part) : hole(part.expression))).join("");
  if (expressions.length === 0) return quoted(joined(String, String), style);
  if (style.syntax === "typescript") {
    const escaped = (text: string): string =>
      JSON.stringify(text)
        .slice(1, -1)
        .replace(/\\.|`|\$\{/g, (mark) => {
          if (mark === '\\"') return '"';
          return mark.startsWith("\\") ? mark : `\\${mark}`;
        });
    return `\`${joined(escaped, (expression) => `\${${expression}}`)}\``;
  }
  const template = joined(
    (text) => text.replace(/[{}]/g, "$&$&"),
    () => "{}",
  );
  return `format!(${[quoted(template, style), ...expressions].join(", ")})`;
}
