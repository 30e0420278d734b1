import { code } from "../model/phrasing";
import { pointerSegments } from "../model/pointer";
import type { Verdict } from "../schema/conformant";
import { doubtAbout } from "./idle";
import type { ArgumentError, CallOutcome, Validator } from "./validator";

export function fullValidator(evidence: Validator["evidence"]): Validator {
  const title = "the full validator";
  return {
    name: "full",
    title,
    evidence,
    fateOf: () => ({
      kind: "enforced",
      by: title,
      why: "A conformant validator checks every constraint.",
    }),
    fateOfRequired: () => "enforced",
    judge: (args, tree, bySchema) =>
      outcomeBySchema(bySchema(), `and ${title} rejects it`, doubtAbout(args, tree)),
  };
}

export function outcomeBySchema(
  { violations = [], failure }: Verdict,
  verdict: string,
  doubt: string | undefined,
): CallOutcome {
  const errors = violations.map(({ pointer, keyword, message }): ArgumentError => ({
    path: pointerSegments(pointer),
    problem: { problem: "invalid" },
    message: `This breaks ${code(keyword)} ${verdict}. ${message}`,
  }));
  return { errors, violations, doubt: failure ?? doubt };
}
