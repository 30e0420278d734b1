import { code, countOf, listOf, shortened } from "../model/phrasing";
import { expectsReject } from "../samples/calls";
import { outcomeOf, type Judgement, type Sample } from "../samples/judge";
import { runsNothing, titleOf } from "../validators/validator";

/** What became of a sample, in one line. Undefined when it was not judged. */
export function verdictOf(sample: Sample): string | undefined {
  const { call, judgement } = sample;
  if (!judgement) return undefined;
  const { tree, caveat, rejectedBy, slipped } = judgement;
  if (rejectedBy)
    return expectsReject(call)
      ? `✓ Rejected by ${rejectedBy.title}, as expected`
      : `✗ Rejected by ${rejectedBy.title}`;
  if (outcomeOf(sample) === "unchecked") return `? Not checked: ${caveat ?? ""}`;
  const passed = runsNothing(tree)
    ? "Reaches the handler with no validator"
    : `Passes ${titleOf(tree)}`;
  if (judgement.handled.some(({ outcome }) => outcome === "refuses"))
    return expectsReject(call)
      ? `✓ ${passed}, and the handler refuses it, as expected`
      : `✗ ${passed}, and the handler refuses it`;
  if (caveat !== undefined) return `? ${passed}, but ${caveat}`;
  if (expectsReject(call)) return `✗ ${passed}, but should be rejected`;
  return slipped.length > 0
    ? `! ${passed}, but breaks the schema in ${countOf(slipped.length, "place")}`
    : `✓ ${passed}`;
}

const LONGEST_CALL = 1000;

/** What a call's arguments have become by the time the handler has them, if anything. */
export function changesOf({ received, stripped, rejectedBy }: Judgement): string | undefined {
  if (rejectedBy) return undefined;
  if (received !== undefined)
    return `The handler receives \`${shortened(JSON.stringify(received), LONGEST_CALL)}\`.`;
  return stripped.length > 0
    ? `The handler does not receive ${listOf(stripped.map((path) => code(path.join("."))))}.`
    : undefined;
}
