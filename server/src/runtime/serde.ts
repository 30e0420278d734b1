import type { JsonReader } from "./json-access";

const I64_MIN = -(2n ** 63n);
const U64_MAX = 2n ** 64n - 1n;

/** What serde_json prints for a JSON number that it read from this text. */
export function printNumberLiteral(literal: string): string {
  if (!/^-?\d+$/.test(literal) || literal === "-0") return printFloat(Number(literal));
  if (literal.length < 19) return literal;
  const exact = BigInt(literal);
  return I64_MIN <= exact && exact <= U64_MAX ? literal : printFloat(Number(literal));
}

/** JavaScript has one number type, so this goes by what `JSON.stringify` would send. */
export function printJavaScriptNumber(number: number): string {
  return printNumberLiteral(String(number));
}

export function printFloat(number: number): string {
  if (number === 0) return Object.is(number, -0) ? "-0.0" : "0.0";
  const size = Math.abs(number);
  if (size < 1e-5 || size >= 1e16) return number.toExponential().replace("e+", "e");
  return Number.isInteger(number) ? `${number}.0` : String(number);
}

export function isFloat(printed: string): boolean {
  return /[.e]/.test(printed);
}

/** The order of serde_json's maps. UTF-16 agrees, except that surrogates belong last. */
export function compareUtf8(a: string, b: string): number {
  for (let index = 0; index < a.length && index < b.length; index++) {
    const difference = (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

export function serdeEquals<V>(json: JsonReader<V>, a: V, b: V | undefined): boolean {
  const kind = json.kind(a);
  if (b === undefined || kind !== json.kind(b)) return false;
  switch (kind) {
    case "string":
      return json.string(a) === json.string(b);
    case "boolean":
      return json.boolean(a) === json.boolean(b);
    case "number": {
      if (json.number(a) !== json.number(b)) return false;
      const [left, right] = [json.printedNumber(a), json.printedNumber(b)];
      return left === right || (isFloat(left) && isFloat(right));
    }
    case "array": {
      const [left, right] = [json.items(a) ?? [], json.items(b) ?? []];
      return (
        left.length === right.length && left.every((item, at) => serdeEquals(json, item, right[at]))
      );
    }
    case "object": {
      const names = json.names(a);
      return (
        names.length === json.names(b).length &&
        names.every((name) => serdeEquals(json, json.get(a, name) as V, json.get(b, name)))
      );
    }
    default:
      return kind === "null";
  }
}

export function serdePrint<V>(json: JsonReader<V>, value: V): string {
  switch (json.kind(value)) {
    case "string":
      return JSON.stringify(json.string(value));
    case "boolean":
      return String(json.boolean(value));
    case "number":
      return json.printedNumber(value);
    case "array":
      return `[${(json.items(value) ?? []).map((item) => serdePrint(json, item)).join(",")}]`;
    case "object": {
      const entries = json
        .names(value)
        .toSorted(compareUtf8)
        .map((name) => `${JSON.stringify(name)}:${serdePrint(json, json.get(value, name) as V)}`);
      return `{${entries.join(",")}}`;
    }
    default:
      return "null";
  }
}
