import { isWork, type Given, type Mark, type Scalar, type Step } from "../../model/handler";
import type { Span } from "../../model/span";
import type { Value } from "../../model/value";
import type { Expression } from "./code";
import type { Dialect } from "./dialect";
import {
  known,
  NOTHING,
  opened,
  optionsOf,
  payloadOf,
  truthOf,
  type Closure,
  type Held,
  type Names,
} from "./held";
import type { Links } from "./links";
import { ownMarks } from "./marks";
import { Notes } from "./notes";
import type { Summaries } from "./summaries";
import { Paths, type Meeting } from "./paths";

/** What all the runs of one handler share. */
export interface Program {
  readonly dialect: Dialect;
  readonly links: Links;
  /** The members under which the project keeps a tool's schema. */
  readonly schemaKeys: readonly string[];
  readonly schema: Value;
  /** How many helpers are entered, one inside the other. */
  readonly depth: number;
  /** The parameters that are followed that deep. All, if there is no such list. */
  readonly constrained?: ReadonlySet<string> | undefined;
  /** False where no constraint is left for the handler to keep, so that how it refuses matters little. */
  readonly isQuestioned?: boolean;
}

/** Where an expression runs. */
export interface Frame {
  readonly run: Run;
  readonly names: Names;
  readonly home: number;
  readonly returns: Meeting;
  readonly loop?: Loop | undefined;
}

export interface Loop {
  readonly label: string | undefined;
  readonly breaks: Meeting;
  /** Undefined for a `switch`. */
  readonly continues: Meeting | undefined;
  /** It goes on until a condition ends it, and not through a list. */
  readonly isOpenEnded?: boolean;
  readonly outer: Loop | undefined;
}

export function inBlock(frame: Frame): Frame {
  const { run, home, returns, loop } = frame;
  return { run, home, returns, names: { cells: new Map(), outer: frame.names }, loop };
}

/** One run of a handler. */
export class Run {
  readonly notes = new Notes();
  readonly paths = new Paths((values) => {
    if (!this.given) this.noteAlternatives(values);
  });
  /** Where a `throw` goes. */
  catcher = this.paths.open();
  /** The functions that are running. */
  readonly stack: Span[] = [];
  /** How many of them are helpers, and not closures. */
  depth = 0;
  /** In a dispatcher: the tool's name, and the subject of the `match` on it. */
  name = known(undefined);
  subject: Expression | undefined;
  /** The closures that were made, and have not been called. */
  readonly idle = new Set<Closure>();
  readonly constants = new Map<Expression, Held>();
  /** How many expressions have run, and how many of them had an effect. */
  length = 0;
  effects = 0;
  /** How many conditions that are not known enclose the present path. */
  uncertainty = 0;
  /** Each parameter is marked, to find the one that holds the arguments. */
  isBlind = false;
  /** A condition decides how long a loop goes on. */
  isLoopTest = false;

  /** At `handOver`, the running code calls the handler. */
  constructor(
    readonly program: Program,
    readonly handOver?: Expression,
    readonly given?: Given,
    readonly summaries?: Summaries,
  ) {}

  note(
    kind: Step["kind"],
    marks: readonly Mark[],
    at: Span,
    detail?: Scalar,
    { arm, numbers }: Pick<Step, "arm" | "numbers"> = {},
  ): void {
    const isEffect = isWork({ kind });
    if (this.paths.isOver || (marks.length === 0 && !isEffect)) return;
    if (isEffect) this.effects++;
    if (!this.given) this.touch(marks, kind);
    this.notes.steps.push({
      kind,
      at,
      marks,
      detail,
      arm,
      numbers,
      isConditional: this.uncertainty > 0,
    });
  }

  private touch(marks: readonly Mark[], kind: Step["kind"]): void {
    this.paths.touched |= this.summaries?.bitsOf(marks) ?? 0;
    if (kind === "tests") return;
    for (const { path, how } of marks) {
      this.notes.used.add(path[0] ?? "");
      if (how === "same" && path.length === 1 && isWork({ kind }))
        this.notes.spent.add(path[0] ?? "");
    }
  }

  /** Notes a condition, and gives its truth if that is known. */
  decide(test: Held, at: Span, unsure: "doubts" | "tests" = "doubts"): boolean | undefined {
    const truth = truthOf(test);
    const marks = ownMarks(test);
    if (truth !== undefined) this.note("decides", marks, at, truth);
    else if (marks.length > 0) this.note(this.isLoopTest ? "drives" : unsure, marks, at);
    return truth;
  }

  /** Takes each of several ways from the present state, and joins them. */
  fork(at: Span, ways: readonly (() => Held)[]): Held {
    if (ways.length < 2 || this.paths.isOver) return ways[0]?.() ?? NOTHING;
    const { paths } = this;
    const meeting = paths.open();
    this.notes.forks.add(at);
    this.uncertainty++;
    for (const way of ways) {
      paths.arrive(meeting, way());
      paths.rewind(meeting);
    }
    this.uncertainty--;
    return paths.close(meeting);
  }

  branch(test: Held, at: Span, then: () => Held, otherwise: () => Held): Held {
    const truth = this.decide(test, at);
    if (truth === undefined) return this.fork(at, [then, otherwise]);
    return truth ? then() : otherwise();
  }

  /** Does the same with each value that one may be. */
  withEach(held: Held, at: Span, action: (option: Held) => Held): Held {
    const inner = opened(held);
    return inner.kind === "either"
      ? this.fork(
          at,
          inner.options.map((option) => () => action(option)),
        )
      : action(held);
  }

  raise(error: Held = NOTHING): Held {
    const inner = opened(error);
    if (inner.kind === "unknown" && inner.madeAt) this.notes.errors.add(inner.madeAt.at);
    this.paths.arrive(this.catcher, error);
    return NOTHING;
  }

  private noteAlternatives(values: readonly Held[]): void {
    const keys: string[] = [];
    let hasOwnValue = false;
    for (const value of values)
      for (const option of optionsOf(value)) {
        const inner = payloadOf(option);
        if (inner.kind === "unknown" && inner.path?.length === 1) keys.push(...inner.path);
        else if (inner.kind === "known") hasOwnValue ||= Boolean(inner.value);
        else hasOwnValue ||= inner.kind === "unknown" && inner.marks.length === 0;
      }
    if (hasOwnValue) for (const key of keys) this.notes.replaceable.add(key);
    if (keys.some((key) => key !== keys[0])) for (const key of keys) this.notes.meant.add(key);
  }
}
