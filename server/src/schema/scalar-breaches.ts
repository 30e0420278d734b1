import type { Json } from "../model/json";
import { get, numberOf, stringOf } from "../model/value";
import { INTEGER_FORMATS } from "./formats";
import type { KeywordUse } from "./walk";
import { amountOf } from "./well-formed";
import { limitOf, LONGEST_EXAMPLE, type ValidValues } from "./valid-values";

export const OF_EVERY_TYPE: readonly Json[] = ["x", 1, true, 0.5, [], {}, null];
const ODD_STRINGS = ["x", "X", "0", "not valid", "!", "%", "(", ""];

/** Values just past a keyword on numbers, strings or plain values. Undefined for any other keyword. */
export function scalarBreaches(use: KeywordUse, valid: ValidValues): readonly Json[] | undefined {
  const { name, value } = use.entry;
  const range = name === "format" ? INTEGER_FORMATS.get(stringOf(value) ?? "") : undefined;
  if (range) return [range[0] - 1, range[1] + 1].filter(Number.isFinite);
  if (name === "type") return OF_EVERY_TYPE;
  if (name === "enum" || name === "const") return ["other", 0, false, ...OF_EVERY_TYPE];
  if (name === "format" || use.keyword?.appliesTo === "string") return ofString(use, valid);
  return use.keyword?.appliesTo === "number" ? ofNumber(use, valid) : undefined;
}

function ofNumber({ node, owner, entry }: KeywordUse, valid: ValidValues): number[] {
  const limit = amountOf(entry.value);
  const step = numberOf(get(owner, "multipleOf")) ?? 1;
  switch (entry.name) {
    case "minimum":
      return [Math.ceil(limit) - step, limit - step];
    case "maximum":
      return [Math.floor(limit) + step, limit + step];
    case "multipleOf": {
      const multiple = valid.all(node).find((json) => typeof json === "number") ?? 0;
      return [multiple + 1, multiple + limit / 2];
    }
    default:
      return [limit, Math.floor(limit), Math.ceil(limit)];
  }
}

function ofString({ node, entry }: KeywordUse, valid: ValidValues): string[] {
  const text = valid.all(node).find((json) => typeof json === "string") ?? "x";
  if (entry.name === "pattern" || entry.name === "format") {
    const least = limitOf(node, "minLength") ?? 0;
    return [...ODD_STRINGS.map((odd) => odd.padEnd(least, odd)), `${text}!`, `!${text}`];
  }
  const length = amountOf(entry.value) + (entry.name === "minLength" ? -1 : 1);
  if (!(length >= 0 && length <= LONGEST_EXAMPLE)) return [];
  return [text.slice(0, length).padEnd(length, text.at(-1) ?? "x"), text.padStart(length, "x")];
}
