import type { Unit } from "../../model/span";
import { computedAt, stringValue, type StringValue, type Value } from "../../model/value";
import type { Node } from "./parser";
import { childOf, sourceOf } from "./syntax";

const ESCAPE =
  /\\(?:\n|x(\p{AHex}{2})|u(\p{AHex}{4})|U(\p{AHex}{8})|([0-7]{1,3})|([abfnrtv\\'"]))/gu;
const SIMPLE: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Unlike other languages, Python keeps the backslash of an escape that it does not know. */
function unescape(text: string): string {
  return text.replace(ESCAPE, (_, ...[byte, unit, point, octal, char]: (string | undefined)[]) => {
    if (char !== undefined) return SIMPLE[char] ?? char;
    const digits = byte ?? unit ?? point ?? octal;
    const code = parseInt(digits ?? "", octal === undefined ? 16 : 8);
    return code <= 0x10ffff ? String.fromCodePoint(code) : "";
  });
}

export interface Hole {
  readonly expression: Node;
  /** It has a conversion or a format of its own. */
  readonly isFormatted: boolean;
}

/** The texts of a string, or of several in a row, and the expressions of an f-string between them. */
export function partsOfString(node: Node, unit: Unit): (string | Hole)[] {
  if (node.type === "concatenated_string")
    return node.children.flatMap((each) => partsOfString(each, unit));
  const prefix = sourceOf(node.children[0], unit);
  return node.children.flatMap((part): string | Hole | [] => {
    const expression = childOf(part, "expression");
    if (expression) return { expression, isFormatted: part.children.length > 1 };
    // The closing quotes of a raw string take the backslashes before them.
    const written =
      part.type === "string_end"
        ? sourceOf(part, unit).replace(/["']+$/, "")
        : sourceOf(part, unit);
    if (part.type === "string_start" || written === "") return [];
    const text = written.replaceAll("\r\n", "\n");
    const plain = /f/i.test(prefix) ? text.replace(/([{}])\1/g, "$1") : text;
    return /r/i.test(prefix) ? plain : unescape(plain);
  });
}

/** As JSON prints it, with a point in a float. Undefined for a complex number. */
export function printedNumber(node: Node, unit: Unit): string | undefined {
  const digits = sourceOf(node, unit).replaceAll("_", "");
  if (/j$/i.test(digits)) return undefined;
  if (node.type === "integer") return String(BigInt(digits));
  const value = Number(digits);
  return Number.isFinite(value) ? String(value).replace(/^\d+$/, "$&.0") : undefined;
}

function marginOf(lines: readonly string[]): number {
  return lines.reduce(
    (least, line) => (line.trim() === "" ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  );
}

/** Python's `textwrap.dedent`. */
export function dedent(text: string): string {
  const lines = text.split("\n");
  const margin = marginOf(lines);
  return lines.map((line) => (line.trim() === "" ? "" : line.slice(margin))).join("\n");
}

/** A string that opens a body, as `inspect.getdoc` gives it. */
export function asDocstring(value: Value | undefined): StringValue | undefined {
  return value?.kind === "string"
    ? stringValue(computedAt(value), cleanDoc(value.value))
    : undefined;
}

/** Python's `inspect.cleandoc`. */
export function cleanDoc(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  const margin = marginOf(rest);
  const lines = rest.map((line) => (margin < Infinity ? line.slice(margin) : line));
  return [first.trimStart(), ...lines].join("\n").replace(/^\n+|\n+$/g, "");
}
