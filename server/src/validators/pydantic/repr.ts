import type { Value } from "../../model/value";

/** A JSON value as Python holds and prints it. */

export function isFloat(value: Value): boolean {
  return value.kind === "number" && /[.e]/i.test(value.printed);
}

const CLASSES = {
  null: "NoneType",
  boolean: "bool",
  number: "int",
  string: "str",
  array: "list",
  object: "dict",
  unknown: "object",
};

export function classOf(value: Value): string {
  return isFloat(value) ? "float" : CLASSES[value.kind];
}

export function reprOf(value: Value): string {
  switch (value.kind) {
    case "string":
      return reprOfText(value.value);
    case "number":
      return isFloat(value) ? reprOfFloat(value.value) : value.printed;
    case "boolean":
      return value.value ? "True" : "False";
    case "array":
      return `[${value.items.map(reprOf).join(", ")}]`;
    case "object":
      return `{${value.entries.map((entry) => `${reprOfText(entry.name)}: ${reprOf(entry.value)}`).join(", ")}}`;
    default:
      return "None";
  }
}

function reprOfFloat(number: number): string {
  const size = Math.abs(number);
  if (size >= 1e16 || (size < 1e-4 && size > 0))
    return number.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
  return Number.isInteger(number) ? number.toFixed(1) : String(number);
}

const ESCAPES: Readonly<Record<string, string>> = { "\n": "n", "\r": "r", "\t": "t", "\\": "\\" };

const CODES = [
  ["x", 2],
  ["u", 4],
  ["U", 8],
] as const;

export function reprOfText(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/[\\'"]|(?! )[\p{C}\p{Z}]/gu, (char) => {
    if (char === '"' || char === "'") return char === quote ? `\\${char}` : char;
    const point = char.codePointAt(0) ?? 0;
    const [letter, width] = CODES.find(([, digits]) => point < 16 ** digits) ?? CODES[0];
    return `\\${ESCAPES[char] ?? letter + point.toString(16).padStart(width, "0")}`;
  });
  return quote + escaped + quote;
}
