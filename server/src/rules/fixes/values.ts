import { replace } from "../../model/change";
import type { Fix } from "../../model/finding";
import { printJson } from "../../model/json";
import { code } from "../../model/phrasing";
import type { Value } from "../../model/value";

export function changeTo(target: Value, word: string | number): Fix {
  return { title: `Change to ${code(String(word))}`, changes: [replace(target, word)] };
}

/** The same value with or without quotes, if that gives it one of the types. */
export function converted(
  value: Value,
  types: readonly string[],
): string | number | boolean | undefined {
  if (value.kind === "number" || value.kind === "boolean")
    return types.includes("string") ? printJson(value) : undefined;
  const text = value.kind === "string" ? value.value : "";
  if (types.includes("boolean") && /^(true|false)$/i.test(text))
    return text.toLowerCase() === "true";
  const pattern = types.includes("number") ? /^-?\d{1,15}(\.\d+)?$/ : /^-?\d{1,15}$/;
  return (types.includes("number") || types.includes("integer")) && pattern.test(text)
    ? Number(text)
    : undefined;
}

export function convertValue(value: Value, types: readonly string[]): Fix[] {
  const draft = converted(value, types);
  if (draft === undefined) return [];
  return [{ title: `Change to ${code(JSON.stringify(draft))}`, changes: [replace(value, draft)] }];
}
