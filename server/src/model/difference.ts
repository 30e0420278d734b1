import type { Extent } from "./span";

/** The one range of an old text that differs from a new text, which is longer by `growth`. */
export interface Difference extends Extent {
  readonly growth: number;
}

export function differenceBetween(old: string, text: string): Difference {
  const shorter = Math.min(old.length, text.length);
  const head = commonLength(shorter, (from, to) => old.slice(from, to) === text.slice(from, to));
  const tail = commonLength(
    shorter - head,
    (from, to) =>
      old.slice(old.length - to, old.length - from) ===
      text.slice(text.length - to, text.length - from),
  );
  return { start: head, end: old.length - tail, growth: text.length - old.length };
}

const STEPS = [16384, 128, 1];

/** Comparing slices runs at memory speed, which a loop over characters does not. */
function commonLength(limit: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of STEPS) {
    while (length + step <= limit && same(length, length + step)) length += step;
  }
  return length;
}
