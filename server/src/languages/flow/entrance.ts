import { startsWith, type ArgumentPath, type Given, type Parse } from "../../model/handler";
import { argumentAt, parseArgument } from "./arguments";
import { invoke } from "./calls";
import { SELF, type Expression, type FunctionCode } from "./code";
import { denoted } from "./names";
import {
  known,
  opened,
  optionsOf,
  payloadOf,
  scalarOf,
  struct,
  UNKNOWN,
  type Closure,
  type Held,
} from "./held";
import type { Linked } from "./links";
import { marksIn } from "./marks";
import { memberOf } from "./members";
import type { Notes } from "./notes";
import { Run, type Program } from "./run";

/** Where a function takes something: the index of a parameter or `SELF`, and then the members down to it. */
export type Slot = ArgumentPath;

/** A function that takes a tool's calls. */
export interface Entrance {
  readonly callee: Linked;
  readonly args: Slot;
  /** For a dispatcher: where it takes the name, this tool's, and what it compares with that. */
  readonly name?: readonly [Slot, string, subject?: Expression] | undefined;
  /** What the framework parses the arguments with, before it calls the function. */
  readonly parse?: Parse | undefined;
  /** For a function that takes each field of that type as a parameter of its own: their names. */
  readonly fields?: readonly (string | undefined)[];
  /** For a caller: its call of the handler. */
  readonly handOver?: Expression;
  /** For a caller that looks at no argument: what it does for every tool. */
  readonly notes?: Notes | undefined;
}

export interface Ending {
  readonly notes: Notes;
  readonly result: Held;
  readonly fails: boolean;
}

/** Runs a function on a call, of which at most one argument is known. */
export function enter(entrance: Entrance, program: Program, given?: Given): Ending {
  const { callee, args: slot, name, parse, fields, handOver } = entrance;
  const run = new Run(program, handOver, given, program.links.summaries);
  const whole = argumentAt([], given);
  const all = parse
    ? parseArgument(whole, parse.parser, { at: parse.at, home: callee.home }, parse.at, run)
    : run.paths.reference(whole);
  const filled: [Slot, Held][] = [[slot, all]];
  if (name) filled.push([name[0], named(name, run)]);
  // Code that takes the name from among the arguments has put it there.
  if (name && startsWith(name[0], slot)) run.notes.meant.add(name[0][slot.length] ?? "");
  const args = positionsOf(callee).map(({ at }, index) => {
    const field = fields?.[index];
    return field === undefined
      ? placed(filled, String(index))
      : memberOf(all, known(field), at, run);
  });
  return runOn(callee, args, run, slot[0] === SELF ? all : undefined);
}

/** A rest parameter stands for several positions, as many as a handler is ever given. */
function positionsOf({ code: { parameters } }: Linked): FunctionCode["parameters"] {
  return parameters.flatMap((each) => (each.isRest ? [each, each, each] : each));
}

/** An object with some values at their places in it. The rest of it is unknown. */
function placed(filled: readonly (readonly [Slot, Held])[], key: string): Held {
  const inner = filled.flatMap(([[first, ...rest], held]) =>
    first === key ? [[rest, held] as const] : [],
  );
  const itself = inner.find(([rest]) => rest.length === 0);
  if (itself ?? inner.length === 0) return itself?.[1] ?? UNKNOWN;
  return struct(
    inner.map(([[next = ""]]) => [next, placed(inner, next)]),
    UNKNOWN,
  );
}

/** Runs a function with each parameter marked as an argument, by its index. */
export function enterBlind(callee: Linked, program: Program, name?: Entrance["name"]): Ending {
  const run = new Run({
    ...program,
    depth: Math.min(program.depth, 3),
    constrained: undefined,
    isQuestioned: false,
  });
  run.isBlind = true;
  const args = positionsOf(callee).map((_, index) => blind([String(index)], name, run));
  return runOn(callee, args, run);
}

function named([, word, subject]: NonNullable<Entrance["name"]>, run: Run): Held {
  run.subject = subject;
  run.name = known(word);
  return run.name;
}

function blind(path: Slot, name: Entrance["name"], run: Run): Held {
  const [slot = []] = name ?? [];
  const whole = argumentAt(path);
  if (!name || slot[path.length - 1] !== path.at(-1) || whole.kind !== "unknown") return whole;
  const next = slot[path.length];
  return next === undefined
    ? named(name, run)
    : struct([[next, blind([...path, next], name, run)]], whole);
}

function runOn(callee: Linked, args: readonly Held[], run: Run, self?: Held): Ending {
  const own = denoted(callee, run) as Closure;
  const result = invoke(self ? { ...own, self } : own, args, run);
  const replies = run.paths.isOver ? [] : optionsOf(result).filter((each) => !isFailure(each));
  const { at } = callee.code;
  const errors = run.catcher.arrivals.map(({ value }) => value);
  run.paths.isOver = false;
  // An error that shows the whole call makes no use of any one argument.
  const single = marksIn([result, ...errors]).filter(({ path }) => path.length > 0);
  run.note("holds", single, at);
  run.note("replies", marksIn(replies), at);
  // A closure that was stored or returned may do its work later. Whether it does is not known.
  const { steps } = run.notes;
  const start = steps.length;
  for (const closure of run.idle) {
    run.note(
      "holds",
      marksIn([
        invoke(
          closure,
          closure.code.parameters.map(() => UNKNOWN),
          run,
        ),
      ]),
      at,
    );
    run.paths.isOver = false;
  }
  steps.push(...steps.splice(start).map((step) => ({ ...step, kind: "holds" as const })));
  return { notes: run.notes, result, fails: replies.length === 0 };
}

/** An `Err`, or a result that says it is an error in MCP's way. */
function isFailure(held: Held): boolean {
  const inner = opened(held);
  if (inner.kind === "variant")
    return (
      inner.name === "Err" || (inner.name === "Ok" && optionsOf(payloadOf(inner)).every(isFailure))
    );
  const flag =
    inner.kind === "struct" && (inner.fields.get("isError") ?? inner.fields.get("is_error"));
  return !!flag && scalarOf(payloadOf(flag)) === true;
}
