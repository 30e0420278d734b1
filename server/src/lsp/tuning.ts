import { setFlagsFromString } from "node:v8";

const LARGE_TEXT = 100_000;
let tuned = false;

/**
 * Each edit leaves a copy of its file behind, and V8 lets large copies pile up to several times the
 * live heap. Once a large file is open, it is told to collect sooner.
 */
export function tuneHeapFor(text: string): void {
  if (tuned || text.length < LARGE_TEXT) return;
  tuned = true;
  setFlagsFromString("--heap-growing-percent=40 --semi-space-growth-factor=1");
}
