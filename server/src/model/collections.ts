interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The stored value, computed on first use. */
export function remember<K, V>(store: Store<K, V>, key: K, compute: () => NoInfer<V>): V {
  const stored = store.get(key);
  if (stored !== undefined || store.has(key)) return stored as V;
  const value = compute();
  store.set(key, value);
  return value;
}

/** A function that computes its value on the first call only. */
export function once<T>(compute: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: compute() }).value;
}

export function isKind<T extends { readonly kind: string }>(
  item: T | undefined,
  ...kinds: T["kind"][]
): boolean {
  return item !== undefined && kinds.includes(item.kind);
}

export function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** All the items that share the lowest score. */
export function lowest<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const best = scores.reduce((a, b) => Math.min(a, b), Infinity);
  return items.filter((_, index) => scores[index] === best);
}

export function firstOf<T, R>(items: Iterable<T>, find: (item: T) => R | undefined): R | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** By code units, so that the order is the same in every locale. */
export function compareTexts(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
