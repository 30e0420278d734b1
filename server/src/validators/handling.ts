import {
  holds,
  isAbout,
  isWhole,
  isWork,
  startsWith,
  type ArgumentPath,
  type Step,
  type Trace,
} from "../model/handler";
import type { Span } from "../model/span";

/** What a handler does with a value that breaks the schema. */
export interface Handling {
  /**
   * - `refuses`: the call ends in an error, or does none of the work that a valid one does.
   * - `changes`: another value is taken in its place.
   * - `withholds`: one of those two, and it is not known which.
   * - `uses`: it decides how much work is done here, or is stored.
   * - `forwards`: it goes to code that is out of sight.
   * - `mistakes`: it is taken for some valid value, whose work is then done.
   */
  readonly outcome:
    "refuses" | "changes" | "withholds" | "uses" | "forwards" | "mistakes" | "unknown";
  /** The check, or the use. */
  readonly at?: Span | undefined;
  /** What it is forwarded to, or how it is used. */
  readonly detail?: Step["detail"];
}

export function isKept({ outcome }: Handling): boolean {
  return outcome === "refuses" || outcome === "changes" || outcome === "withholds";
}

export function getsThrough({ outcome }: Handling): boolean {
  return outcome === "uses" || outcome === "forwards" || outcome === "mistakes";
}

/** The conditions on an argument whose answers were known. */
export function decisionsOn(path: ArgumentPath, { steps }: Trace): Step[] {
  return steps.filter(
    ({ kind, marks }) =>
      kind === "decides" &&
      marks.some((mark) => mark.path.length > 0 && startsWith(mark.path, path)),
  );
}

/** How many decisions two runs take alike before they part. */
function commonLength(a: readonly Step[], b: readonly Step[]): number {
  const index = a.findIndex(
    ({ at, detail }, each) => at !== b[each]?.at || detail !== b[each].detail,
  );
  return index < 0 ? a.length : index;
}

export function decideAlike(a: Trace, b: Trace, path: ArgumentPath): boolean {
  const [first, second] = [decisionsOn(path, a), decisionsOn(path, b)];
  return first.length === second.length && commonLength(first, second) === first.length;
}

/** Equal for two runs that do the same work. */
export function workOf({ steps }: Trace): string {
  return steps
    .filter(isWork)
    .map(({ at }) => `${at.unit.start + at.start}`)
    .join();
}

function workAfter(step: Step | undefined, { steps }: Trace): Set<unknown> {
  const later = steps.slice(step ? steps.indexOf(step) : 0);
  return new Set(later.filter(isWork).map(({ detail }) => detail));
}

/** Compares the run of a bad value with those of valid ones. The first decision that only the bad one takes is the check. */
export function compareRuns(
  bad: Trace,
  valid: readonly Trace[],
  path: ArgumentPath,
  isAbsent = false,
): Handling {
  if (bad.isCut) return { outcome: "unknown" };
  const decisions = decisionsOn(path, bad);
  const others = valid.map((trace) => decisionsOn(path, trace));
  const parting = Math.max(0, ...others.map((each) => commonLength(decisions, each)));
  const check = decisions[parting];
  const own = bad.steps.filter(({ marks }) => marks.some((mark) => isAbout(mark, path)));
  if (bad.fails) {
    const cause = decisions.findLast(({ isConditional }) => !isConditional) ?? decisions.at(-1);
    return { outcome: cause ? "refuses" : "unknown", at: cause?.at };
  }

  const isAsItCame = ({ marks }: Step): boolean =>
    marks.some(
      (mark) => holds(mark, path) && (mark.how === "same" || (isAbsent && mark.how === "default")),
    );
  // A loop over a list is driven by its length, and not by what its items hold.
  const isOwnLoop = ({ kind, detail, marks }: Step): boolean =>
    kind !== "drives" ||
    detail !== undefined ||
    marks.some((mark) => mark.path.length === path.length);
  const isUse = (step: Step): boolean => isWork(step) && isAsItCame(step) && isOwnLoop(step);
  const doubt = own.find(({ kind }) => kind === "doubts" || kind === "tests");
  const use = own.find(isUse);
  if (use) {
    // A tighter check stops the value at the limit too, so with a bound any valid run may show it.
    const least = Math.min(...others.map((each) => commonLength(decisions, each)));
    const early = valid.length > 2 ? check : decisions[least];
    const lacks = (fork: Span): boolean =>
      valid[valid.length > 2 ? "every" : "some"](({ forks }) => !forks.has(fork));
    const forksAlone = [...bad.forks].some(lacks);
    const isPartlyChecked =
      own.find(({ kind, isConditional }) => kind === "clamps" && isConditional) ??
      (early && (early.isConditional || forksAlone) ? early : undefined);
    // A value that only goes somewhere when it is bad is being reported.
    const isOnlyWhenBad = check && !valid.some(({ steps }) => steps.some(isUse));
    // A branch that takes the whole call, ahead of this tool's own check, may be for other tools.
    const isForOthers = check && use.isConditional && use.marks.some(isWhole);
    if (isOnlyWhenBad || isForOthers) return { outcome: "unknown", at: check.at };
    const isFirst = use.kind === "drives" && (!doubt || own.indexOf(use) < own.indexOf(doubt));
    const unsure = isFirst ? undefined : doubt;
    if (unsure ?? isPartlyChecked)
      return { outcome: "unknown", at: (unsure ?? isPartlyChecked)?.at };
    return { outcome: use.kind === "drives" ? "uses" : "forwards", at: use.at, detail: use.detail };
  }
  if (doubt) return { outcome: "unknown", at: doubt.at };
  const last = decisions.at(-1);
  const isOnDefault = isAbsent && last?.marks.some(({ how }) => how === "default");
  const isTakenForValid = others.some(
    (each) => each.at(-1)?.at === last?.at && each.at(-1)?.detail === last?.detail,
  );
  const tellsValuesApart = valid.some((trace) => !decideAlike(valid[0] ?? bad, trace, path));
  if (isOnDefault && isTakenForValid && tellsValuesApart)
    return { outcome: "mistakes", at: last?.at };
  const reply = own.find((step) => step.kind === "replies" && isAsItCame(step));
  // A handler that calls nothing has its reply for its work.
  if (reply && !check && !bad.steps.some(isWork))
    return { outcome: "uses", at: reply.at, detail: "replies" };
  const change = own.find(({ kind }) => kind === "clamps" || (kind === "defaults" && !isAbsent));
  const isBlurredUse = own.some(
    (step) =>
      isWork(step) && step.marks.some((mark) => isAbout(mark, path) && mark.how === "blurred"),
  );
  if (change && !isBlurredUse) return { outcome: "changes", at: change.at };

  const isUsedWhenValid = valid.some(({ steps }) => steps.some(isUse));
  if (!check) {
    const isMistaken =
      tellsValuesApart &&
      last &&
      !isBlurredUse &&
      (workAfter(last, bad).size > 0 || !bad.steps.some(isWork));
    return isMistaken ? { outcome: "mistakes", at: last.arm ?? last.at } : { outcome: "unknown" };
  }
  const done = workAfter(check, bad);
  const expected = valid
    .map((trace, index) =>
      workAfter(others[index]?.[commonLength(decisions, others[index] ?? [])], trace),
    )
    .filter(({ size }) => size > 0);
  const { at } = check;
  if (done.size === 0 && expected.length > 0)
    return { outcome: check.isConditional ? "withholds" : "refuses", at };
  if (isBlurredUse) return { outcome: "unknown", at };
  const goesOn = expected.some((work) => [...work].every((name) => done.has(name)));
  if (isUsedWhenValid)
    return { outcome: goesOn && !check.isConditional ? "changes" : "withholds", at };
  // A `switch` with no arm for it leaves something undone, and what comes of that is not known.
  const hasArm = check.detail !== -1;
  return {
    outcome: goesOn && hasArm && !check.isConditional ? "mistakes" : "unknown",
    at: check.arm ?? at,
  };
}
