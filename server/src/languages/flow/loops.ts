import { ITEMS, type Step } from "../../model/handler";
import type { Span } from "../../model/span";
import { argumentUnder } from "./arguments";
import { isMissing, list, NOTHING, opened, payloadOf, unknown, type Held, type List } from "./held";
import { join } from "./join";
import { blurred, ownMarks } from "./marks";
import type { Run } from "./run";

const MOST_PASSES = 24;

/** Any value as the list that a loop takes it for. */
export function asList(held: Held): List {
  const inner = opened(held);
  if (inner.kind === "list") return inner;
  if (inner.kind === "either") {
    const all = inner.options.map(asList);
    return list(
      all.flatMap(({ items }) => items),
      true,
      ownMarks(inner),
    );
  }
  if (inner.kind === "variant")
    return list(isMissing(inner) ? [] : [payloadOf(inner)], false, inner.marks);
  if (inner.kind === "unknown" && inner.path?.length)
    return list([argumentUnder(inner, ITEMS)], true, inner.marks);
  return list([blurred(inner)], true, blurred(inner).marks);
}

/** Runs a body for each item of a short list that is known, and else for any item of it. */
export function forEachItem(over: Held, at: Span, run: Run, body: (item: Held) => void): void {
  const { items, isOpen, marks } = asList(over);
  const { effects, notes, paths } = run;
  const start = notes.steps.length;
  if (paths.isOver) return;
  if (!isOpen && items.length <= MOST_PASSES)
    items.forEach((item) => {
      body(item);
    });
  else if (items.length > 0) {
    const item = join(items);
    const end = paths.open();
    repeat(at, run, () => {
      paths.mayArrive(end);
      body(item);
    });
    paths.arrive(end);
    paths.close(end);
  }
  // How much work is done depends on the length, and that comes before whatever is done with an item.
  const kind = run.effects > effects ? "drives" : "holds";
  // Of a loop over all the arguments, only what its body does with them counts.
  const own = marks.filter(({ path }) => path.length > 0);
  const step: Step = { kind, at, marks: own, isConditional: run.uncertainty > 0 };
  paths.touched |= run.summaries?.bitsOf(marks) ?? 0;
  if (own.length > 0) notes.steps.splice(start, 0, step);
}

/** Runs a pass twice: as the first, and with whatever it changes unknown, as any later one. */
export function repeat(at: Span, run: Run, pass: () => void): void {
  const { paths, notes } = run;
  const [before, start, { effects }] = [paths.open(), notes.steps.length, run];
  run.uncertainty++;
  pass();
  if (paths.widen(before) && !paths.isOver) pass();
  run.uncertainty--;
  const steps = notes.steps.splice(start);
  const tests = steps.filter(({ kind, detail }) => kind === "drives" && detail === undefined);
  // A loop that does nothing but count may be bringing the value into range.
  const kind = run.effects - tests.length > effects ? "drives" : "doubts";
  const isFirstTest = (step: Step): boolean => step.at === at && step.kind === "decides";
  notes.steps.push(
    ...tests.map((step): Step => ({ ...step, kind })),
    ...steps.filter((step) => !tests.includes(step) && !(tests.length > 0 && isFirstTest(step))),
  );
}

/** The results of a function for the items of a list, in a list of the same length. */
export function mapped(over: Held, at: Span, run: Run, change: (item: Held) => Held): List {
  const source = asList(over);
  const items: Held[] = [];
  forEachItem(source, at, run, (item) => items.push(change(item)));
  if (source.isOpen) return list([join(items)], true, source.marks);
  return list(
    source.items.map(
      (_, index) => items[items.length < source.items.length ? 0 : index] ?? NOTHING,
    ),
    false,
    source.marks,
  );
}

/** Part of a list, by a count. A count from an argument decides how much work is done. */
export function firstItems(held: Held, count: Held, at: Span, run: Run): Held {
  const [inner, length] = [opened(held), opened(count)];
  if (ownMarks(length).length > 0) run.note("drives", ownMarks(length), at, "takes");
  const most = length.kind === "known" && typeof length.value === "number" ? length.value : -1;
  const isText = inner.kind === "known" && typeof inner.value === "string";
  if (most < 0 || !(isText || (inner.kind === "list" && !inner.isOpen))) {
    run.note("tests", ownMarks(inner), at);
    const marks = blurred(unknown(ownMarks(inner))).marks;
    return inner.kind === "list" ? list(inner.items, true, marks) : blurred(held);
  }
  const whole = inner.kind === "list" ? inner.items : String(inner.value);
  if (whole.length <= most) return inner;
  run.note("clamps", inner.marks, at);
  return typeof whole === "string"
    ? { kind: "known", value: whole.slice(0, most), marks: [] }
    : list(whole.slice(0, most));
}
