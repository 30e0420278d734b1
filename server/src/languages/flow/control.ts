import { remember } from "../../model/collections";
import type { Expression, Of, Pattern } from "./code";
import { evaluate } from "./evaluate";
import { known, NOTHING, opened, scalarOf, truthOf, UNKNOWN, type Held } from "./held";
import { forEachItem, repeat } from "./loops";
import { NAME, ownMarks, union } from "./marks";
import { bind, fits, unfitting } from "./patterns";
import { runStatement } from "./replay";
import { inBlock, type Frame, type Loop } from "./run";

export function runBlock({ statements, hasValue }: Of<"block">, outer: Frame): Held {
  const frame = inBlock(outer);
  let last: Held = NOTHING;
  for (const statement of statements) last = runStatement(statement, frame);
  return hasValue ? last : NOTHING;
}

export function runIf({ cases, otherwise }: Of<"if">, outer: Frame, first = 0): Held {
  const { run } = outer;
  for (let index = first; index < cases.length; index++) {
    const [test, body] = cases[index] ?? [];
    if (!test || !body) break;
    const frame = inBlock(outer);
    const wasLoopTest = run.isLoopTest;
    run.isLoopTest = endsLoop(body, outer.loop);
    const condition = evaluate(test, frame);
    const truth = run.decide(condition, test.at);
    run.isLoopTest = wasLoopTest;
    if (truth === true) return evaluate(body, frame);
    if (truth === undefined) {
      const rest = (): Held =>
        runIf({ kind: "if", cases, otherwise, at: test.at }, outer, index + 1);
      const then = (): Held => {
        const start = run.notes.reads.length;
        const value = evaluate(body, frame);
        // Code that runs for some tools only may read what those declare.
        if (ownMarks(condition).includes(NAME))
          for (const { path } of run.notes.reads.slice(start)) run.notes.meant.add(path[0] ?? "");
        return value;
      };
      return run.fork(test.at, [then, rest]);
    }
  }
  return otherwise ? evaluate(otherwise, outer) : NOTHING;
}

/** A `continue` counts in a loop over a queue, where it keeps more from being queued. */
function endsLoop(body: Expression, loop: Loop | undefined): boolean {
  const last = body.kind === "block" ? body.statements.at(-1) : body;
  if (last?.kind !== "exit" || !loop?.continues) return false;
  return last.how === "break" || (last.how === "continue" && loop.isOpenEnded === true);
}

export function runMatch(node: Of<"match">, outer: Frame): Held {
  const { run } = outer;
  const { arms, fallsThrough } = node;
  // However the name was prepared on its way, here it is this tool's.
  const subject = node.subject === run.subject ? run.name : evaluate(node.subject, outer);
  const breaks = run.paths.open();
  const loop = { label: undefined, breaks, continues: undefined, outer: outer.loop };
  const shared = fallsThrough ? { ...inBlock(outer), loop } : outer;
  function enter(index: number, frame: Frame): Held {
    let value: Held = NOTHING;
    for (let next = index; next < (fallsThrough ? arms.length : index + 1); next++) {
      const body = arms[next]?.body;
      if (run.paths.isOver || !body) break;
      value = runStatement(body, frame);
    }
    return value;
  }

  const ways: (() => Held)[] = [];
  let [left, marks, taken] = [subject, ownMarks(NOTHING), -1];
  for (const index of armsToTry(node, subject)) {
    const { pattern, guard } = arms[index] ?? {};
    if (!pattern) break;
    const frame = fallsThrough ? shared : inBlock(shared);
    const fit = fits(pattern, left, frame);
    marks = union(marks, ownMarks(fit));
    if (truthOf(fit) === false) continue;
    bind(pattern, left, node.subject.at, frame);
    const allowed = guard ? evaluate(guard, frame) : known(true);
    marks = union(marks, ownMarks(allowed));
    if (truthOf(allowed) === false) continue;
    ways.push(() => enter(index, frame));
    if (truthOf(fit) && truthOf(allowed)) {
      taken = index;
      break;
    }
    if (!guard) left = unfitting(pattern, left, frame);
  }
  // A `match` has an arm for every value, and a `switch` need not.
  if (taken < 0 && (fallsThrough || ways.length === 0)) ways.push(() => NOTHING);
  if (ways.length > 1) run.note("doubts", marks, node.subject.at);
  else
    run.note("decides", marks, node.subject.at, firstBodyFrom(taken, node), {
      arm: arms[taken]?.body.at,
    });
  const value = run.fork(node.subject.at, ways);
  if (!fallsThrough || (run.paths.isOver && breaks.arrivals.length === 0)) return value;
  run.paths.arrive(breaks);
  return run.paths.close(breaks);
}

/** Cases that share their statements are one way. */
function firstBodyFrom(index: number, { arms, fallsThrough }: Of<"match">): number {
  const isEmpty = (body: Expression | undefined): boolean =>
    body?.kind === "block" && body.statements.length === 0;
  let first = index;
  while (fallsThrough && isEmpty(arms[first]?.body)) first++;
  return first;
}

interface ArmIndex {
  readonly all: readonly number[];
  readonly byWord: ReadonlyMap<unknown, number[]>;
  /** Those whose pattern is more than literals. */
  readonly others: readonly number[];
}

const indexes = new WeakMap<Expression, ArmIndex>();

/** In their order. A dispatcher has an arm for each tool, so those of other names are passed over unseen. */
function armsToTry(node: Of<"match">, subject: Held): readonly number[] {
  const { all, byWord, others } = remember(indexes, node, () => indexOf(node));
  const word = scalarOf(subject);
  if (typeof word !== "string" || opened(subject).marks.length > 0) return all;
  const own = [...(byWord.get(word) ?? []), ...others];
  return node.fallsThrough ? own : own.sort((a, b) => a - b);
}

function indexOf({ arms, fallsThrough }: Of<"match">): ArmIndex {
  const isLast = (index: number): number =>
    Number(fallsThrough === true && arms[index]?.pattern.kind === "bind");
  const all = [...arms.keys()].sort((a, b) => isLast(a) - isLast(b));
  const byWord = new Map<unknown, number[]>();
  const others = all.filter((index) => {
    const words = wordsOf(arms[index]?.pattern);
    for (const word of words) remember(byWord, word, () => []).push(index);
    return words.includes(undefined);
  });
  return { all, byWord, others };
}

function wordsOf(pattern: Pattern | undefined): unknown[] {
  if (pattern?.kind === "any") return pattern.options.flatMap(wordsOf);
  return [
    pattern?.kind === "constant" && pattern.value.kind === "literal"
      ? pattern.value.value
      : undefined,
  ];
}

export function runLoop({ label, each, test, step, body, at }: Of<"loop">, outer: Frame): Held {
  const { run } = outer;
  const { paths } = run;
  const over = each && evaluate(each[1], outer);
  if (paths.isOver) return NOTHING;
  const breaks = paths.open();
  function pass(frame: Frame): void {
    if (paths.isOver) return;
    const continues = paths.open();
    evaluate(body, {
      ...frame,
      loop: { label, breaks, continues, isOpenEnded: !each, outer: outer.loop },
    });
    paths.arrive(continues);
    paths.close(continues);
    if (step) evaluate(step, frame);
  }
  if (each && over)
    forEachItem(over, each[1].at, run, (item) => {
      const frame = inBlock(outer);
      bind(each[0], item, at, frame);
      pass(frame);
    });
  else
    repeat(test?.at ?? at, run, () => {
      const frame = inBlock(outer);
      run.isLoopTest = true;
      const goesOn = test ? run.decide(evaluate(test, frame), test.at) : true;
      run.isLoopTest = false;
      if (goesOn === false) paths.arrive(breaks);
      if (goesOn === undefined) paths.mayArrive(breaks);
      pass(frame);
    });
  // A loop without an end of its own is only left by `break`.
  if (each ?? test) paths.arrive(breaks);
  return paths.close(breaks);
}

export function runExit({ how, label, result }: Of<"exit">, frame: Frame): Held {
  const { run } = frame;
  const value = result ? evaluate(result, frame) : NOTHING;
  if (how === "throw") return run.raise(value);
  let { loop } = frame;
  const isMeant = (): boolean =>
    label === undefined ? how === "break" || !!loop?.continues : loop?.label === label;
  while (loop && !isMeant()) loop = loop.outer;
  const meeting = how === "break" ? loop?.breaks : loop?.continues;
  if (how !== "return" && !meeting && !run.handOver) run.notes.isCut = true;
  run.paths.arrive((how !== "return" && meeting) || frame.returns, value);
  return NOTHING;
}

export function runTry({ body, rescue, cleanup, at }: Of<"try">, frame: Frame): Held {
  const { run } = frame;
  const { paths, catcher, effects } = run;
  const [done, caught] = [paths.open(), paths.open()];
  if (rescue) run.catcher = caught;
  paths.arrive(done, evaluate(body, frame));
  run.catcher = catcher;
  paths.rewind(done);
  if (rescue) {
    // Whatever was called out of sight may have thrown too.
    if (run.effects > effects) paths.mayArrive(caught, UNKNOWN);
    const isUnsure = Number(done.arrivals.length > 0 || run.effects > effects);
    const error = paths.close(caught);
    const inner = inBlock(frame);
    run.uncertainty += isUnsure;
    bind(rescue.pattern, error, at, inner);
    paths.arrive(done, evaluate(rescue.body, inner));
    run.uncertainty -= isUnsure;
  }
  const value = paths.close(done);
  const { isOver } = paths;
  // It also runs on the paths that have left.
  paths.isOver = false;
  if (cleanup) evaluate(cleanup, frame);
  paths.isOver ||= isOver;
  return value;
}
