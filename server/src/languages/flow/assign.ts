import type { Expression } from "./code";
import { evaluate } from "./evaluate";
import { cellOf } from "./names";
import { NOTHING, scalarOf, type Held } from "./held";
import { marksIn } from "./marks";
import { withMember } from "./members";
import type { Frame } from "./run";

/** Puts a value in a variable or a member. What the run did not make itself is the tool's state. */
export function assign(target: Expression, value: Held, frame: Frame): void {
  const { run } = frame;
  const cell = target.kind === "name" ? cellOf(target.name, frame) : undefined;
  if (cell) run.paths.write(cell, value);
  else if (target.kind === "unary")
    change(target.operand, evaluate(target.operand, frame), value, frame);
  else if (target.kind === "member") {
    const [object, key] = [evaluate(target.object, frame), evaluate(target.key, frame)];
    run.withEach(object, target.at, (option) => {
      const changed = withMember(option, key, value);
      if (marksIn([option]).some(({ path }) => path.length === 0))
        run.notes.meant.add(String(scalarOf(key)));
      if (changed) change(target.object, option, changed, frame);
      else run.note("drives", marksIn([option, key, value]), target.at, "stores");
      return NOTHING;
    });
  } else {
    const place = target.kind === "name" ? NOTHING : evaluate(target, frame);
    run.note("drives", marksIn([place, value]), target.at, "stores");
  }
}

/** Changes a value where it stands: behind its reference, or else in the place that it was taken from. */
export function change(place: Expression, before: Held, after: Held, frame: Frame): void {
  let inner = before;
  while (
    inner.kind === "reference" &&
    inner.cell.value.kind === "reference" &&
    inner.cell.value !== before
  )
    inner = inner.cell.value;
  if (inner.kind === "reference") frame.run.paths.write(inner.cell, after);
  else assign(place, after, frame);
}
