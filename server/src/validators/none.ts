import { doubtAbout } from "./idle";
import type { Validator } from "./validator";

export function noValidator(evidence: Validator["evidence"]): Validator {
  return {
    name: "none",
    title: "no validator",
    evidence,
    defersToHandler: true,
    fateOf: () => ({ kind: "ignored", why: "No validator runs." }),
    fateOfRequired: () => "ignored",
    judge: (args, tree) => ({
      errors: [],
      doubt: tree.root.value.kind === "unknown" ? doubtAbout(args, tree) : undefined,
    }),
  };
}
