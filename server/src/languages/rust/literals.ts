import { printFloat } from "../../runtime/serde";
import { unescape } from "../escapes";

export function decodeString(literal: string): string {
  const text = literal.slice(literal.indexOf('"') + 1, literal.lastIndexOf('"'));
  return literal.startsWith("r") ? text.replaceAll("\r\n", "\n") : unescape(text, "rust");
}

const INTEGER = /^(0x[\da-fA-F]+|0o[0-7]+|0b[01]+|\d+)(?:[iu](?:8|16|32|64|128|size))?$/;
const FLOAT = /^(\d+\.?\d*(?:[eE][+-]?\d+)?)(?:f(32|64))?$/;

/** The number as serde_json would print it. */
export function decodeNumber(literal: string): string | undefined {
  const plain = literal.replaceAll("_", "");
  const integer = INTEGER.exec(plain)?.[1];
  if (integer !== undefined) return BigInt(integer).toString();
  const [, float, bits] = FLOAT.exec(plain) ?? [];
  if (float === undefined) return undefined;
  return printFloat(bits === "32" ? Math.fround(Number(float)) : Number(float));
}
