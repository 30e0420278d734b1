import { remember } from "../model/collections";
import { isJsonObject, type Json } from "../model/json";
import { LIMITS } from "../model/limits";
import { withinTimeLimit } from "./time-limit";

/** Undefined for a pattern in another dialect, such as Python's or Rust's. */
export function compilePattern(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return undefined;
  }
}

/** For each pattern, the texts on which it ran out of time. They are not tried again. */
const runaways = new Map<string, Set<string>>();

export function isKnownToRunAway(patterns: readonly string[], value: Json): boolean {
  return patterns.some((pattern) => {
    const slow = runaways.get(pattern);
    return slow !== undefined && textsIn(value).some((text) => slow.has(text));
  });
}

/** After a value has run out of time, finds the pattern and the text to blame. A tenth of the time shows which. */
export function noteRunaway(patterns: readonly string[], value: Json): void {
  patterns.every((pattern) =>
    textsMatching(pattern, textsIn(value), LIMITS.patternMilliseconds / 10),
  );
}

/** The strings and the keys of a value. */
function textsIn(json: Json): string[] {
  if (typeof json === "string") return [json];
  if (isJsonObject(json)) return [...Object.keys(json), ...Object.values(json).flatMap(textsIn)];
  return Array.isArray(json) ? json.flatMap(textsIn) : [];
}

/** The texts that a pattern matches. Undefined when it cannot be run, or runs too long. */
export function textsMatching(
  pattern: string,
  texts: readonly string[],
  milliseconds?: number,
): string[] | undefined {
  const expression = compilePattern(pattern);
  if (!expression || isKnownToRunAway([pattern], [...texts])) return undefined;
  const results: boolean[] = [];
  for (const result of withinTimeLimit(texts, (text) => expression.test(text), milliseconds)) {
    if (result === undefined) {
      remember(runaways, pattern, () => new Set()).add(texts[results.length] ?? "");
      return undefined;
    }
    results.push(result);
  }
  return texts.filter((_, index) => results[index]);
}

/** Undefined when the pattern cannot be run, or runs too long. */
export function matchesInTime(pattern: string, text: string): boolean | undefined {
  const matching = textsMatching(pattern, [text]);
  return matching && matching.length > 0;
}

/** Whether the answer may differ in an engine whose `\w` and its like take in all of Unicode. */
export function dependsOnUnicode(pattern: string, text: string): boolean {
  return /\\[wdsb]/i.test(pattern) && /\P{ASCII}/u.test(text);
}

export type PatternFeature =
  | "a backreference"
  | "a large counted range"
  | "a shorthand class"
  | "a word boundary"
  | "lookaround"
  | "no anchors";

const PIECES = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|\(\?<?[=!]|\{[\d,]+\}/g;
const LARGE_RANGE = 1000;

export function featuresOf(pattern: string): Set<PatternFeature> {
  const features = new Set<PatternFeature>();
  if (!pattern.startsWith("^") || !pattern.endsWith("$")) features.add("no anchors");
  for (const piece of pattern.match(PIECES) ?? []) {
    if (piece.startsWith("(")) features.add("lookaround");
    else if (/^\\[1-9k]/.test(piece)) features.add("a backreference");
    else if (/^\\[bB]/.test(piece)) features.add("a word boundary");
    else if (/\\[dws]/i.test(piece.replaceAll("\\\\", ""))) features.add("a shorthand class");
    else if (piece.startsWith("{") && piece.match(/\d+/g)?.some((n) => Number(n) > LARGE_RANGE)) {
      features.add("a large counted range");
    }
  }
  return features;
}
