import type { Span } from "../../model/span";
import { SPLAT, type FunctionCode } from "./code";
import { known, NOTHING, struct, type Held, type Struct } from "./held";
import { fieldOf, spreadInto } from "./members";
import type { Run } from "./run";

/** The arguments that a call gives by name, as one object. */
export function labelled(
  args: readonly Held[],
  labels: readonly string[],
  at: Span,
  run: Run,
): Struct {
  return labels.reduce((all, label, index) => {
    const value = args.at(index - labels.length) ?? NOTHING;
    return label === SPLAT
      ? spreadInto(all, value, at, run)
      : { ...all, fields: new Map(all.fields).set(label, value) };
  }, struct([]));
}

/** A call's arguments in the order of a function's parameters. */
export function inOrder(
  args: readonly Held[],
  labels: readonly string[],
  { parameters }: FunctionCode,
  at: Span,
  run: Run,
): Held[] {
  const [positional, named] = [
    args.slice(0, args.length - labels.length),
    labelled(args, labels, at, run),
  ];
  return parameters.map(({ label = "" }, index) =>
    label === SPLAT
      ? run.paths.reference(named)
      : (positional[index] ?? fieldOf(named, known(label), at, run) ?? NOTHING),
  );
}
