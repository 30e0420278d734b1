import { countOf } from "../model/phrasing";
import { VALIDATOR_NAMES } from "../model/settings";
import { expectsReject } from "../samples/calls";
import { isRejected, outcomeOf, slippedIn, type Sample } from "../samples/judge";

/** What became of a sample, in one line. Undefined when it was not judged. */
export function verdictOf(sample: Sample): string | undefined {
  const { call, judgement } = sample;
  if (!judgement) return undefined;
  const { outline, caveat } = judgement;
  const validator = VALIDATOR_NAMES[outline.validator];
  if (isRejected(judgement)) {
    return expectsReject(call)
      ? `✓ Rejected by ${validator}, as expected`
      : `✗ Rejected by ${validator}`;
  }
  if (outcomeOf(sample) === "unchecked") return `? Not checked: ${caveat ?? ""}`;
  const passes =
    outline.validator === "none" ? "Reaches the handler with no validator" : `Passes ${validator}`;
  if (expectsReject(call)) return `✗ ${passes}, but should be rejected`;
  if (caveat !== undefined) return `? ${passes}, but ${caveat}`;
  const slipped = slippedIn(judgement).length;
  return slipped > 0
    ? `! ${passes}, but breaks the schema in ${countOf(slipped, "place")}`
    : `✓ ${passes}`;
}
