import { remember } from "../model/collections";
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

export function isKnownToRunAway(pattern: string, texts: () => readonly string[]): boolean {
  const slow = runaways.get(pattern);
  return slow !== undefined && texts().some((text) => slow.has(text));
}

/** The texts that a pattern matches. Undefined when it cannot be run, or runs too long. */
export function textsMatching(pattern: string, texts: readonly string[]): string[] | undefined {
  const expression = compilePattern(pattern);
  if (!expression || isKnownToRunAway(pattern, () => texts)) return undefined;
  const results: boolean[] = [];
  for (const result of withinTimeLimit(texts, (text) => expression.test(text))) {
    if (result === undefined) {
      remember(runaways, pattern, () => new Set()).add(texts[results.length] ?? "");
      return undefined;
    }
    results.push(result);
  }
  return texts.filter((_, index) => results[index]);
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
