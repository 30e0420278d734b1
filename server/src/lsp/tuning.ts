import { setFlagsFromString } from "node:v8";

const LARGE_TEXT = 500_000;
const applied = new Set<string>();

function apply(flags: string): void {
  if (!applied.has(flags)) setFlagsFromString(flags);
  applied.add(flags);
}

/** Sets V8 up for the work at hand. Not at start, where other flags would spoil the compile cache. */
export function tuneFor(text: string, isEdit: boolean): void {
  // The same code runs on every keystroke, but each time too briefly for V8 to think it hot.
  if (isEdit) apply("--interrupt-budget=20000");
  // Each edit leaves a copy of its file behind, and large ones pile up to several times the live heap.
  if (text.length >= LARGE_TEXT) apply("--heap-growing-percent=30 --semi-space-growth-factor=1");
}
