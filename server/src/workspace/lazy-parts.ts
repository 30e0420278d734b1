/* eslint-disable @typescript-eslint/no-require-imports -- the bundler runs a required module on first use */
import type * as typescript from "../languages/typescript/reader";
import type * as conformant from "../schema/conformant";
import type { Parts } from "./parts";

/** Most sessions need neither the JavaScript parser nor the conformant validator, so both wait. */
export function lazyParts(log: (message: string) => void): Parts {
  return {
    readTypeScript: (...args) =>
      (require("../languages/typescript/reader") as typeof typescript).readTypeScript(...args),
    compile: (...args) => (require("../schema/conformant") as typeof conformant).compile(...args),
    logFailure(step, error) {
      log(
        `Slotlint failed in ${step}: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`,
      );
    },
  };
}
