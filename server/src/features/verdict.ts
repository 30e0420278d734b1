import { countOf } from "../model/phrasing";
import { VALIDATOR_NAMES } from "../model/settings";
import { isRejected, slippedIn, type Sample } from "../samples/judge";

/** What became of a sample, in one line. Undefined when it was not judged. */
export function verdictOf({ call, judgement }: Sample): string | undefined {
  if (!judgement) return undefined;
  const { outline, caveat } = judgement;
  const validator = VALIDATOR_NAMES[outline.validator];
  if (isRejected(judgement)) {
    return call?.expectsReject
      ? `✓ Rejected by ${validator}, as expected`
      : `✗ Rejected by ${validator}`;
  }
  if (outline.root.value.kind === "unknown") return `? Not checked: ${caveat ?? ""}`;
  const passes =
    outline.validator === "none" ? "Reaches the handler with no validator" : `Passes ${validator}`;
  if (caveat !== undefined) return `? ${passes}, but ${caveat}`;
  if (call?.expectsReject) return `✗ ${passes}, but should be rejected`;
  const slipped = slippedIn(judgement).length;
  return slipped > 0
    ? `! ${passes}, but breaks the schema in ${countOf(slipped, "place")}`
    : `✓ ${passes}`;
}
