import { setFlagsFromString } from "node:v8";

const FLAGS = {
  /** A scan ends before most optimised code would pay for its compilation. */
  scanning: "--interrupt-budget=600000 --no-turbo-inlining",
  /** The same code runs on every keystroke, but each time too briefly for V8 to think it hot. */
  typing: "--interrupt-budget=20000",
  /** Each edit leaves a copy of its file behind, and large ones pile up to several times the live heap. */
  "large file": "--heap-growing-percent=30 --semi-space-growth-factor=1",
};

/** V8's flags differ between versions, and these were measured on Node 20 alone. */
const IS_MEASURED = process.version.startsWith("v20.") && !process.versions.electron;
const applied = new Set<string>();

/** Sets V8 up for the work at hand. Not at start, where other flags would spoil the compile cache. */
export function tuneFor(work: keyof typeof FLAGS): void {
  if (IS_MEASURED && !applied.has(work)) setFlagsFromString(FLAGS[work]);
  applied.add(work);
}
