/** What is wrong with one argument. */
export type SlotProblem =
  | { readonly problem: "missing"; readonly expected: string | null }
  | { readonly problem: "type_mismatch"; readonly expected: string; readonly actual: string }
  | { readonly problem: "not_in_enum"; readonly allowed: readonly string[] }
  | { readonly problem: "unexpected" };

export interface SlotError {
  /** The argument's name, or `(arguments)` when the arguments are not an object. */
  readonly field: string;
  readonly problem: SlotProblem;
}

export const WHOLE_ARGUMENTS = "(arguments)";

export function renderSlot({ field, problem }: SlotError): string {
  switch (problem.problem) {
    case "missing": {
      const hint = problem.expected === null ? "" : ` (${problem.expected})`;
      return `missing required field \`${field}\`${hint}`;
    }
    case "type_mismatch":
      return `field \`${field}\` must be ${problem.expected}, got ${problem.actual}`;
    case "not_in_enum":
      return `field \`${field}\` must be one of: ${problem.allowed.join(", ")}`;
    case "unexpected":
      return `unexpected field \`${field}\``;
  }
}

/** The repair line: every slot error in one sentence, for the model's next turn. */
export function renderSlots(slots: readonly SlotError[]): string {
  return slots.map(renderSlot).join("; ");
}
