import type { Scalar } from "../../model/handler";
import type { Span } from "../../model/span";
import {
  isMissing,
  known,
  LONGEST,
  opened,
  optionsOf,
  payloadOf,
  scalarOf,
  truthOf,
  unknown,
  type Held,
} from "./held";
import { join } from "./join";
import { blurred, holding, markOf, marksIn, ownMarks, union, weakened, withMarks } from "./marks";
import type { Run } from "./run";

/** Operands are coerced as JavaScript does it. A typed language never mixes them. */
type Operation = (a: number, b: number) => Scalar;

const COMPARISONS: Readonly<Record<string, Operation>> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** A value that is out of bounds still is after these, by the same scale. */
const SCALINGS: Readonly<Record<string, Operation>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
};

const OTHERS: Readonly<Record<string, Operation>> = {
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};

const EQUALITIES = new Set(["==", "===", "!=", "!=="]);

export function operate(operator: string, left: Held, right: Held, run: Run): Held {
  const results = optionsOf(left).flatMap((a) =>
    optionsOf(right).map((b) => operateOnce(operator, a, b, run)),
  );
  return join(results);
}

function operateOnce(operator: string, left: Held, right: Held, run: Run): Held {
  if (EQUALITIES.has(operator)) {
    const isSame = equals(left, right, operator.length === 2, run);
    return operator.startsWith("!") ? not(isSame) : isSame;
  }
  const [a, b] = [opened(left), opened(right)];
  const comparison = COMPARISONS[operator];
  if (comparison) noteComparison(a, b, run);
  const scaling = SCALINGS[operator];
  const operation = comparison ?? scaling ?? OTHERS[operator];
  if (!operation || a.kind !== "known" || b.kind !== "known")
    return (comparison ?? scaling) ? holding(a, b) : blurred(a, b);
  const marks = union(a.marks, b.marks);
  const value = operation(a.value as number, b.value as number);
  if (typeof value === "string" && value.length > LONGEST) return unknown(marks);
  return known(value, scaling ? marks : weakened(marks, "blurred"));
}

export function not(held: Held): Held {
  const truth = truthOf(held);
  const marks = weakened(ownMarks(held), "blurred");
  return truth === undefined ? unknown(ownMarks(held)) : known(!truth, marks);
}

/** With `isLoose`, as JavaScript's `==`. */
export function equals(left: Held, right: Held, isLoose: boolean, run: Run): Held {
  const [a, b] = [opened(payloadOf(left)), opened(payloadOf(right))];
  noteComparison(a, b, run);
  const marks = weakened(marksIn([left, right]), "blurred");
  if (a.kind === "known" && b.kind === "known")
    return known(isLoose ? a.value == b.value : a.value === b.value, marks);
  const [isFirstMissing, isSecondMissing] = [isMissing(a), isMissing(b)];
  if (isFirstMissing === undefined || isSecondMissing === undefined) return unknown(marks);
  if (isFirstMissing || isSecondMissing) return known(isFirstMissing === isSecondMissing, marks);
  const isPlain = a.kind === "variant" && b.kind === "variant" && a.parts.length === 0;
  return isPlain ? known(a.name === b.name, marks) : unknown(marks);
}

/** Notes that an argument is held against a constant, if one is. */
export function noteComparison(left: Held, right: Held, run: Run): void {
  const [a, b] = [opened(left), opened(right)];
  const [constant, other] = a.kind === "known" && a.at ? [a, b] : [b, a];
  if (constant.kind !== "known" || !constant.at || run.paths.isOver) return;
  const { value, at } = constant;
  const [mark, second] = ownMarks(other);
  if (
    (mark?.how === "same" || mark?.how === "blurred") &&
    !second &&
    (typeof value === "string" || typeof value === "number")
  )
    run.notes.comparisons.push({ path: mark.path, value, at });
}

/** Whether any of some conditions holds. */
export function anyOf(tests: readonly Held[]): Held {
  const truths = tests.map(truthOf);
  const marks = tests.map(ownMarks).reduce(union, []);
  if (truths.includes(true)) return known(true, marks);
  return truths.includes(undefined) ? unknown(marks) : known(false, marks);
}

export function allOf(tests: readonly Held[]): Held {
  return not(anyOf(tests.map(not)));
}

/** The lesser or the greater of two numbers. One that loses is clamped. */
export function extreme(operator: "<" | ">", left: Held, right: Held, at: Span, run: Run): Held {
  return run.withEach(left, at, (a) =>
    run.withEach(right, at, (b) => {
      const wins = truthOf(operate(`${operator}=`, a, b, run));
      if (wins === undefined) {
        // It may lose to a limit that is not known.
        run.note("tests", marksIn([a, b]), at);
        return blurred(a, b);
      }
      const [winner, loser] = wins ? [a, b] : [b, a];
      const isTie = truthOf(equals(a, b, true, run)) === true;
      if (!isTie) run.note("clamps", ownMarks(loser), at, operator);
      return isTie ? withMarks(winner, ownMarks(loser)) : winner;
    }),
  );
}

/**
 * `present` with what a value holds, or `absent` if it holds nothing. Where only a value comes of
 * `absent`, this is no use of the argument.
 */
export function ifPresent(
  held: Held,
  at: Span,
  run: Run,
  present: (payload: Held) => Held,
  absent: (missing: Held) => Held,
  isEmpty = isMissing,
): Held {
  return run.withEach(held, at, (option) => {
    const empty = isEmpty(option);
    const marks = ownMarks(option);
    if (empty !== undefined) {
      run.note("decides", marks, at, !empty);
      return empty ? absent(option) : present(payloadOf(option));
    }
    const { effects } = run;
    const result = run.fork(at, [() => present(option), () => absent(option)]);
    run.note(run.effects > effects ? "doubts" : "tests", marks, at);
    return result;
  });
}

/** What takes the place of a value that is not there. */
export function standIn(missing: Held, value: Held, at: Span, run: Run): Held {
  const inner = opened(missing);
  run.notes.noteDefault(inner.marks, scalarOf(payloadOf(value)));
  if (inner.kind === "unknown") return value;
  const marks = inner.marks.filter(({ how }) => how === "same" || how === "blurred");
  const constant = opened(payloadOf(value));
  run.note("defaults", marks, at, constant.kind === "known" ? constant.value : undefined);
  return withMarks(
    value,
    marks.map(({ path }) => markOf(path, "default")),
  );
}
