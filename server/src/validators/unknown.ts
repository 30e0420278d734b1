import { outcomeBySchema } from "./full";
import { doubtAbout } from "./idle";
import { slotFateOf } from "./slots";
import type { Validator } from "./validator";

/** Nothing is claimed about what it enforces, and calls are held to the schema itself. */
export function unknownValidator(words: string): Validator {
  return {
    name: "unknown",
    title: "the schema",
    evidence: { words },
    fateOf(use, tree) {
      const would =
        slotFateOf(use, tree).kind === "enforced" ? "would enforce" : "would not enforce";
      return {
        kind: "unknown",
        why: `This tool's validator is not known: ${words}. The slot validator ${would} it.`,
      };
    },
    fateOfRequired: () => "unknown",
    judge: (args, tree, bySchema) =>
      outcomeBySchema(bySchema(), "of the schema", doubtAbout(args, tree)),
  };
}
