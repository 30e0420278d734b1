import { countOf } from "../../model/phrasing";
import type { PythonType } from "../../model/python-type";
import type { Entry, Value } from "../../model/value";
import { isFloat } from "./repr";

/** pydantic's lax mode, for numbers, texts and booleans. */

/** How well a value fits: a union takes the branch that fits best. */
export const enum Fit {
  Lax,
  Strict,
  Exact,
}

export type Refusal = readonly [type: string, message: string];

type Converted = { readonly value: string | number | boolean; readonly fit: Fit } | Refusal;

const VALID = "Input should be a valid";
const DIGITS = String.raw`\d+(?:_\d+)*`;
const INTEGER = new RegExp(String.raw`^[+-]?${DIGITS}(?:\.0+)?$`);
const FLOAT = new RegExp(
  String.raw`^[+-]?(?:(?:${DIGITS}\.?(?:${DIGITS})?|\.${DIGITS})(?:e[+-]?\d+)?|inf(?:inity)?|nan)$`,
  "i",
);

function numberIn(text: string): number {
  return Number(text.replaceAll("_", "").replace(/inf\w*/i, "Infinity"));
}

function toInt(input: Value): Converted {
  if (input.kind === "boolean") return { value: Number(input.value), fit: Fit.Lax };
  if (input.kind === "string")
    return INTEGER.test(input.value.trim())
      ? { value: numberIn(input.value), fit: Fit.Lax }
      : ["int_parsing", `${VALID} integer, unable to parse string as an integer`];
  if (input.kind !== "number") return ["int_type", `${VALID} integer`];
  if (!Number.isInteger(input.value))
    return ["int_from_float", `${VALID} integer, got a number with a fractional part`];
  if (isFloat(input) && Math.abs(input.value) >= 2 ** 63)
    return [
      "int_parsing_size",
      "Unable to parse input string as an integer, exceeded maximum size",
    ];
  return { value: input.value, fit: isFloat(input) ? Fit.Lax : Fit.Exact };
}

function toFloat(input: Value): Converted {
  if (input.kind === "boolean") return { value: Number(input.value), fit: Fit.Lax };
  if (input.kind === "string")
    return FLOAT.test(input.value.trim())
      ? { value: numberIn(input.value), fit: Fit.Lax }
      : ["float_parsing", `${VALID} number, unable to parse string as a number`];
  return input.kind === "number"
    ? { value: input.value, fit: isFloat(input) ? Fit.Exact : Fit.Strict }
    : ["float_type", `${VALID} number`];
}

function toBool(input: Value): Converted {
  if (input.kind === "boolean") return { value: input.value, fit: Fit.Exact };
  const isReadable =
    input.kind === "string" ||
    (input.kind === "number" && Number.isInteger(input.value) && Math.abs(input.value) < 2 ** 63);
  if (!isReadable) return ["bool_type", `${VALID} boolean`];
  const [, yes, no] =
    /^(?:(1|on|t|true|y|yes)|(0|off|f|false|n|no))$/i.exec(String(input.value)) ?? [];
  return (yes ?? no)
    ? { value: yes !== undefined, fit: Fit.Lax }
    : ["bool_parsing", `${VALID} boolean, unable to interpret input`];
}

function toStr(input: Value): Converted {
  return input.kind === "string"
    ? { value: input.value, fit: Fit.Exact }
    : ["string_type", `${VALID} string`];
}

const SCALARS = { int: toInt, float: toFloat, bool: toBool, str: toStr };

export function converted(input: Value, kind: keyof typeof SCALARS, isStrict: boolean): Converted {
  const result = SCALARS[kind](input);
  const isRefused = isStrict && !("fit" in result && result.fit !== Fit.Lax);
  return isRefused ? SCALARS[kind]({ ...input, kind: "null" }) : result;
}

/** In the order in which pydantic tries them. */
const BOUNDS: readonly (readonly [
  setting: string,
  error: string,
  words: string,
  holds: (value: number, limit: number) => boolean,
])[] = [
  [
    "multiple_of",
    "multiple_of",
    "a multiple of",
    (value, limit) => Math.abs(value / limit - Math.round(value / limit)) < 1e-9,
  ],
  ["le", "less_than_equal", "less than or equal to", (value, limit) => value <= limit],
  ["lt", "less_than", "less than", (value, limit) => value < limit],
  ["ge", "greater_than_equal", "greater than or equal to", (value, limit) => value >= limit],
  ["gt", "greater_than", "greater than", (value, limit) => value > limit],
];

export type Limit = (name: string) => Entry["value"] | undefined;

export function boundBrokenBy(value: number, limitOf: Limit): Refusal | undefined {
  for (const [name, error, words, holds] of BOUNDS) {
    const limit = limitOf(name);
    if (limit?.kind === "number" && !holds(value, limit.value))
      return [error, `Input should be ${words} ${limit.value}`];
  }
  return undefined;
}

/** `noun` is that of a collection, such as `List`. */
export function lengthBrokenBy(length: number, limitOf: Limit, noun?: string): Refusal | undefined {
  const [least, most] = ["min", "max"].map(
    (end) => limitOf(`${end}_length`) ?? limitOf(`${end}_items`),
  );
  const isShort = least?.kind === "number" && length < least.value;
  const limit = isShort ? least : most;
  if (limit?.kind !== "number" || (!isShort && length <= limit.value)) return undefined;
  const [type, words] = isShort ? ["too_short", "at least"] : ["too_long", "at most"];
  return noun === undefined
    ? [`string_${type}`, `String should have ${words} ${countOf(limit.value, "character")}`]
    : [
        type,
        `${noun} should have ${words} ${countOf(limit.value, "item")} after validation, not ${length}`,
      ];
}

export function isScalar(type: PythonType): type is PythonType & { kind: keyof typeof SCALARS } {
  return Object.hasOwn(SCALARS, type.kind);
}
