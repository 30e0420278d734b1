import { isWork } from "../../model/handler";
import type { Expression } from "./code";
import { evaluate } from "./evaluate";
import { NOTHING, opened, UNKNOWN, type Held } from "./held";
import { marksIn } from "./marks";
import type { Frame } from "./run";
import type { Summaries, Summary } from "./summaries";
import { namesBoundBy } from "./walk";

/**
 * A run that is about one argument does what the first run did, wherever that argument plays no part.
 * So the first run keeps a summary of each long statement, and later runs go by it.
 */

/** A statement of fewer steps is quicker run again. */
const LONG = 16;

export function runStatement(node: Expression, frame: Frame): Held {
  const { summaries, given, paths } = frame.run;
  if (!summaries || paths.isOver) return evaluate(node, frame);
  if (!given) return runAndSummarise(node, frame, summaries);
  const summary = summaries.byStatement.get(node);
  const isAside = summary && (summary.touched & summaries.bitOf(given.path[0])) === 0;
  return isAside && given.path.length > 0 ? replay(summary, node, frame) : evaluate(node, frame);
}

function replay(summary: Summary, { at }: Expression, { run, names, returns }: Frame): Held {
  const { paths, notes } = run;
  const fresh = (held: Held): Held =>
    held.kind === "struct" || held.kind === "list" ? paths.reference(held) : held;
  for (const step of summary.work) notes.steps.push(step);
  run.effects += summary.work.length;
  if (summary.hasForks) notes.forks.add(at);
  for (const value of summary.returned) paths.mayArrive(returns, fresh(value));
  for (const value of summary.thrown) paths.mayArrive(run.catcher, value);
  for (const [name, value] of summary.bound) names.cells.set(name, paths.cell(fresh(value)));
  paths.isOver = summary.isOver;
  return fresh(summary.value);
}

function runAndSummarise(node: Expression, frame: Frame, summaries: Summaries): Held {
  const { run, returns, names } = frame;
  const { paths, notes, catcher, length, effects } = run;
  const { touched: outer } = paths;
  const { length: steps } = notes.steps;
  const { length: returned } = returns.arrivals;
  const { length: thrown } = catcher.arrivals;
  const { size: forks } = notes.forks;
  const loopExits = loopExitsOf(frame);
  const start = paths.open();
  paths.touched = 0;
  const value = evaluate(node, frame);
  const { touched } = paths;
  paths.touched |= outer;

  const written = paths.writtenSince(start);
  for (const cell of written) cell.sways |= touched;
  // What comes back from out of sight is the same whatever was sent.
  if (node.kind === "let" && run.effects > effects)
    for (const name of namesBoundBy(node.pattern)) {
      const cell = names.cells.get(name);
      if (cell?.value.kind === "unknown" && cell.value.marks.length === 0) cell.sways = 0;
    }
  const isFirst = !summaries.byStatement.has(node);
  summaries.byStatement.set(node, undefined);
  const isAlone =
    written.every(({ born }) => born >= start.time) && loopExitsOf(frame) === loopExits;
  if (!isFirst || !isAlone || run.length - length < LONG) return value;

  const valuesOf = (arrivals: readonly { value: Held }[]): Held[] =>
    arrivals.map((arrival) => detached(arrival.value));
  const results = {
    value: detached(value),
    bound: namesBoundIn(node).map(
      (name) => [name, names.cells.get(name)?.value ?? NOTHING] as const,
    ),
    returned: valuesOf(returns.arrivals.slice(returned)),
    thrown: valuesOf(catcher.arrivals.slice(thrown)),
  };
  const closures: unknown[] = [];
  const marks = marksIn(
    [value, ...results.bound.map(([, held]) => held), ...results.returned, ...results.thrown],
    (closure) => closures.push(closure),
  );
  if (closures.length === 0)
    summaries.byStatement.set(node, {
      touched: touched | summaries.bitsOf(marks),
      value: results.value,
      bound: results.bound.map(([name, held]) => [name, detached(held)]),
      returned: results.returned,
      thrown: results.thrown,
      work: notes.steps.slice(steps).filter(isWork),
      hasForks: notes.forks.size > forks,
      isOver: paths.isOver,
    });
  return value;
}

function loopExitsOf({ loop }: Frame): number {
  let count = 0;
  for (let each = loop; each; each = each.outer)
    count += each.breaks.arrivals.length + (each.continues?.arrivals.length ?? 0);
  return count;
}

function namesBoundIn(node: Expression): string[] {
  if (node.kind === "binary") return [node.left, node.right].flatMap(namesBoundIn);
  return node.kind === "let" ? namesBoundBy(node.pattern) : [];
}

/** The same value without its cells, which belong to one run. */
function detached(held: Held, depth = 0): Held {
  const inner = opened(held);
  const part = (each: Held): Held => detached(each, depth + 1);
  if (inner.kind === "known" || inner.kind === "unknown" || inner.kind === "function") return inner;
  if (depth > 3) return { ...UNKNOWN, marks: marksIn([inner]) };
  switch (inner.kind) {
    case "either":
      return { ...inner, options: inner.options.map(part) };
    case "variant":
      return { ...inner, parts: inner.parts.map(part) };
    case "list":
      return { ...inner, items: inner.items.map(part) };
    case "struct":
      return {
        ...inner,
        fields: new Map([...inner.fields].map(([key, each]) => [key, part(each)])),
      };
  }
}
