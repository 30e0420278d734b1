import { computedAt, itemsOf, makeEntry, objectValue, type Value } from "../model/value";

/** `[(key, value), ..]` as a map. */
export function fromPairs(pairs: Value): Value {
  if (pairs.kind !== "array") return pairs;
  const entries = pairs.items.flatMap((pair) => {
    const [key, value] = itemsOf(pair);
    return key?.kind === "string" && value ? [makeEntry(key, value)] : [];
  });
  return objectValue(computedAt(pairs), entries, pairs.open || entries.length < pairs.items.length);
}
