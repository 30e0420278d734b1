import type { Value } from "../../model/value";
import { isFloat } from "../../runtime/serde";
import type { ArgumentError } from "../validator";

/** A value as serde's messages name it. */
function unexpected(value: Value): string {
  switch (value.kind) {
    case "string":
      return `string ${JSON.stringify(value.value).replace(/\\u0*([\da-f]+)/g, "\\u{$1}")}`;
    case "number":
      return `${isFloat(value.printed) ? "floating point" : "integer"} \`${value.printed}\``;
    case "boolean":
      return `boolean \`${String(value.value)}\``;
    case "array":
      return "sequence";
    case "object":
      return "map";
    default:
      return "null";
  }
}

type Path = readonly string[];

export function invalidType(
  path: Path,
  value: Value,
  expected: string,
  actual = unexpected(value),
): ArgumentError {
  return {
    path,
    problem: { problem: "type_mismatch", expected, actual: value.kind },
    message: `invalid type: ${actual}, expected ${expected}`,
  };
}

export function invalid(path: Path, message: string): ArgumentError {
  return { path, problem: { problem: "invalid" }, message };
}

export function invalidValue(path: Path, value: Value, expected: string): ArgumentError {
  return invalid(path, `invalid value: ${unexpected(value)}, expected ${expected}`);
}

export function missingField(path: Path, name: string): ArgumentError {
  return {
    path: [...path, name],
    problem: { problem: "missing", expected: null },
    message: `missing field \`${name}\``,
  };
}

function oneOf(names: readonly string[], kind: string): string {
  const quoted = names.map((name) => `\`${name}\``);
  if (quoted.length === 0) return `there are no ${kind}s`;
  return quoted.length > 2
    ? `expected one of ${quoted.join(", ")}`
    : `expected ${quoted.join(" or ")}`;
}

export function unknownField(
  path: Path,
  name: string,
  known: readonly string[] | undefined,
): ArgumentError {
  const message = `unknown field \`${name}\`${known ? `, ${oneOf(known, "field")}` : ""}`;
  return { path: [...path, name], problem: { problem: "unexpected" }, message };
}

export function unknownVariant(
  path: Path,
  name: string,
  allowed: readonly string[],
): ArgumentError {
  return {
    path,
    problem: { problem: "not_in_enum", allowed },
    message: `unknown variant \`${name}\`, ${oneOf(allowed, "variant")}`,
  };
}
