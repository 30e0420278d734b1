import { distance } from "fastest-levenshtein";
import { lowest, only } from "../model/collections";
import { entriesOf, entryOf, lacks, type Entry, type Value } from "../model/value";
import { ALIASES, isAlias } from "../runtime/aliases";
import { KEYWORDS, keywordNamed, TYPES, type JsonType } from "./keywords";
import { fits } from "./well-formed";

function fold(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, "");
}

/** Edit distance without case and separators, where two swapped letters are one slip. */
function slips(typed: string, candidate: string): number {
  const [a, b] = [fold(typed), fold(candidate)];
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] ? 1 : edits;
}

export function nearestNames(
  typed: string,
  candidates: readonly string[],
  count: number,
): string[] {
  return candidates
    .map((name) => ({ name, slips: slips(typed, name) }))
    .sort((a, b) => a.slips - b.slips)
    .slice(0, count)
    .map(({ name }) => name);
}

/** The one candidate that `typed` is probably a slip for. */
export function likelyName(typed: string, candidates: readonly string[]): string | undefined {
  // One slip for every four letters, and two at most.
  const allowed = Math.min(2, Math.floor(typed.length / 4));
  const close = candidates.filter((name) => slips(typed, name) <= allowed);
  return only(lowest(close, (name) => slips(typed, name)));
}

/** Keeps a vendor's `note` or `comment` from being taken for `not` or `$comment`. */
function couldBe(name: string, keyword: string): boolean {
  return keyword.length > 3
    ? name.startsWith("$") === keyword.startsWith("$")
    : fold(name) === keyword;
}

/** The keyword that a key was meant to be, if its value would suit that and the schema has none. */
export function intendedKeyword({ name, value }: Entry, schema: Value): string | undefined {
  if (keywordNamed(name)) return undefined;
  const intended = likelyName(
    name,
    [...KEYWORDS.keys()].filter((keyword) => couldBe(name, keyword)),
  );
  const keyword = KEYWORDS.get(intended ?? "");
  return keyword && fits(value, keyword.shape) && !entryOf(schema, keyword.name)
    ? intended
    : undefined;
}

/** Whether a keyword is certainly absent, and not just misspelt. */
export function omits(schema: Value, keyword: string): boolean {
  return (
    lacks(schema, keyword) &&
    !entriesOf(schema).some((entry) => intendedKeyword(entry, schema) === keyword)
  );
}

const FOREIGN_TYPES: readonly (readonly [RegExp, JsonType])[] = [
  [/^([iu](8|16|32|64|128|size)|u?int(8|16|32|64)?|long|short|bigint)$/, "integer"],
  [/^(double|decimal|float(32|64)|real|num)$/, "number"],
  [/^(&?('static )?str|text|char|pathbuf)$/, "string"],
  [/^((vec|array|list|hashset|set)[<[].*|&?\[.*\]|\w+\[\]|tuple|slice|arraylist)$/, "array"],
  [/^((hash|btree)?map|record|dict|dictionary|obj|struct)([<[].*)?$/, "object"],
  [/^(none|nil)$/, "null"],
];

/** The JSON Schema type that a name from another language, or a slip, stands for. */
export function intendedType(name: string): JsonType | undefined {
  const lower = name.trim().toLowerCase();
  if (isAlias(lower)) return ALIASES[lower];
  const foreign = FOREIGN_TYPES.find(([pattern]) => pattern.test(lower));
  return foreign?.[1] ?? (likelyName(lower, TYPES) as JsonType | undefined);
}

/** Whether two names differ only in case and separators, so that taking one for the other is no guess. */
export function isSameWord(a: string, b: string): boolean {
  return fold(a) === fold(b);
}

const PLAIN_NUMBER_TYPES = /^([iu]size|long|double|(int|float)(32|64))$/;

/** Whether a name is just another word for its intended type: no guess, and no range or items to lose. */
export function isOtherWordForType(name: string): boolean {
  const lower = name.toLowerCase();
  return isAlias(lower) || PLAIN_NUMBER_TYPES.test(lower);
}
