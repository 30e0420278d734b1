import { isWhole, type Mark } from "../../model/handler";
import type { Span } from "../../model/span";
import { change } from "./assign";
import { invoke } from "./calls";
import { SELF, type Of } from "./code";
import {
  external,
  NOTHING,
  opened,
  unknown,
  UNKNOWN,
  type Closure,
  type Held,
  type Unknown,
} from "./held";
import {
  blurred,
  holding,
  marksIn,
  numbersIn,
  ownMarks,
  SCHEMA,
  union,
  VERDICT,
  weakened,
} from "./marks";
import { cellOf } from "./names";
import { namesIn, rootOf } from "./walk";
import type { Frame, Run } from "./run";

/** A call of what is not the project's own, or cannot be told to be. */
export function callOutside(
  name: string,
  target: Held,
  receiver: Held | undefined,
  args: readonly Held[],
  node: Of<"call">,
  frame: Frame,
): Held {
  const { run, home } = frame;
  const { at, callee, isNew = false } = node;
  const inner = opened(target);
  const from = inner.kind === "unknown" ? inner.origin : undefined;
  const origin = from && receiver ? { package: from.package, path: [...from.path, name] } : from;
  const update = (value: Held): void => {
    if (callee.kind === "member") change(callee.object, target, value, frame);
  };
  const validator = origin && run.program.dialect.validatorFrom(origin);
  const marks = marksIn([target, ...args]);
  if (noteValidation(validator, marks, at, run) && validator) return external(origin, [VERDICT]);
  if (validator) return external(origin, marks);
  const nameAt = callee.kind === "member" ? callee.key.at : callee.at;
  const isOnState =
    callee.kind === "member" && callee.object.kind === "member" && rootOf(callee.object) === SELF;
  const argumentAt = node.args.at(-1)?.at;
  const call = {
    run,
    at,
    name,
    nameAt,
    argumentAt,
    origin,
    receiver,
    args,
    labels: node.labels,
    isNew,
    isOnState,
    update,
    home,
  };
  const result = run.program.dialect.builtIn(call);
  if (result) return result;
  // A collection that is handed to a method that is not known may come back with anything in it.
  if (receiver && (inner.kind === "list" || inner.kind === "struct"))
    update(holding(receiver, ...args));
  for (const arg of args)
    if (arg.kind === "reference" && arg.cell.value.kind === "known")
      run.paths.write(arg.cell, blurred(arg));
  // A macro of the project's own may return from the function that it stands in.
  const isOwnMacro = name.endsWith("!") && /^(crate|super|self|)$/.test(origin?.package ?? "");
  if (isOwnMacro) run.paths.mayArrive(frame.returns, UNKNOWN);
  const isPicked = isOwnMacro || (!receiver && !origin);
  return external(origin, escape(name, [target, ...args], at, run, isPicked).marks, { at, home });
}

/** Notes a call that is given all the arguments, and either a schema or to a validator's package. */
export function noteValidation(
  validator: "full" | "slots" | undefined,
  marks: readonly Mark[],
  at: Span,
  run: Run,
): boolean {
  const hasSchema = marks.includes(SCHEMA);
  if (!marks.some(isWhole) || !(hasSchema || validator)) return false;
  run.notes.validations.push({ validator: (hasSchema && validator) || "unknown", at });
  return true;
}

/** Hands values to code that is out of sight. With `isOwn`, that is the project's, and so may well check them. */
export function escape(
  name: string,
  values: readonly Held[],
  at: Span,
  run: Run,
  isOwn = false,
): Unknown {
  const closures: Closure[] = [];
  let marks = marksIn(values, (closure) => closures.push(closure));
  if (isOwn)
    run.note(
      "doubts",
      weakened(
        marks.filter(({ how }) => how !== "judged"),
        "blurred",
      ),
      at,
    );
  run.note("forwards", marks, at, name, { numbers: run.given && numbersIn(values) });
  const given = unknown(weakened(marks, "judged"));
  for (const closure of closures) {
    if (!closure.names || run.stack.includes(closure.code.at)) continue;
    const args = closure.code.parameters.map(() => given);
    const later = (): Held => {
      if (!run.given && !run.program.dialect.isCompiled) forgetState(closure, run);
      return invoke(closure, args, run);
    };
    const result = run.fork(at, [later, () => NOTHING]);
    run.note("holds", marksIn([result]), at);
    marks = union(marks, ownMarks(result));
  }
  return unknown(weakened(marks, "judged"));
}

/** A callback may run at any later time, when the flags that it shares with other code have changed. */
function forgetState({ code, names }: Closure, { paths }: Run): void {
  const isFlag = ({ kind, marks }: Held): boolean => kind === "known" && marks.length === 0;
  for (const name of namesIn(code.body)) {
    const variable = names && cellOf(name, { names });
    const cell = variable?.value.kind === "reference" ? variable.value.cell : variable;
    if (!cell) continue;
    const { value } = cell;
    if (isFlag(value)) paths.write(cell, UNKNOWN);
    if (value.kind !== "struct") continue;
    const fields = [...value.fields].map(
      ([key, held]) => [key, isFlag(held) ? UNKNOWN : held] as const,
    );
    paths.write(cell, { ...value, fields: new Map(fields) });
  }
}
