import { SELF, type Expression, type Of } from "./code";
import { evaluate } from "./evaluate";
import {
  external,
  instance,
  NOTHING,
  opened,
  UNKNOWN,
  UNMARKED,
  type Cell,
  type Held,
} from "./held";
import type { Denotation } from "./links";
import type { Frame, Run } from "./run";

export function cellOf(name: string, frame: Pick<Frame, "names">): Cell | undefined {
  for (let names: Frame["names"] | undefined = frame.names; names; names = names.outer) {
    const cell = names.cells.get(name);
    if (cell) return cell;
  }
  return undefined;
}

export function valueOfName(node: Of<"name">, frame: Frame): Held {
  const cell = cellOf(node.name, frame);
  if (!cell) return outsideName(node, frame);
  const { value, sways } = cell;
  frame.run.paths.touched |= sways | (value.kind === "reference" ? value.cell.sways : 0);
  return value;
}

function outsideName({ name, at }: Of<"name">, { run, home }: Frame): Held {
  if (name !== SELF && name.startsWith("#")) return external({ package: "", path: [name] });
  const denotation = run.program.links.name(name, { at, home });
  return denotation ? denoted(denotation, run) : UNKNOWN;
}

export function denoted(denotation: Denotation, run: Run): Held {
  switch (denotation.kind) {
    case "function": {
      const { code, home, self } = denotation;
      return { kind: "function", code, home, marks: UNMARKED, self: self && instance(self) };
    }
    case "object":
      return instance(denotation.type);
    case "external":
      return external(denotation.origin);
    case "constant":
      return (
        run.constants.get(denotation.init) ?? runConstant(denotation.init, denotation.home, run)
      );
  }
}

/** It was made before the call came, so its making is no part of the run. */
function runConstant(init: Expression, home: number, run: Run): Held {
  if (run.paths.isOver) return NOTHING;
  const { paths, notes, effects, catcher } = run;
  const [start, idle, returns] = [notes.steps.length, run.idle.size, paths.open()];
  run.constants.set(init, UNKNOWN);
  run.catcher = paths.open();
  const value = evaluate(init, {
    run,
    home,
    returns,
    names: { cells: new Map(), outer: undefined },
  });
  notes.steps.length = start;
  for (const closure of [...run.idle].slice(idle)) run.idle.delete(closure);
  Object.assign(run, { effects, catcher });
  const inner = opened(value);
  // An empty collection is there to be filled, by this call or an earlier one.
  const isEmpty =
    (inner.kind === "list" && inner.items.length === 0) ||
    (inner.kind === "struct" && inner.fields.size === 0 && !inner.rest);
  const constant = isEmpty || paths.isOver ? UNKNOWN : inner;
  paths.isOver = false;
  run.constants.set(init, constant);
  return constant;
}
