import type { Span } from "../../model/span";
import { SUBJECT, type Pattern } from "./code";
import { evaluate } from "./evaluate";
import {
  isMissing,
  known,
  NOTHING,
  opened,
  optionsOf,
  payloadOf,
  REMOVED,
  scalarOf,
  struct,
  truthOf,
  unknown,
  type Held,
} from "./held";
import { join } from "./join";
import { blurred, holding, ownMarks, weakened } from "./marks";
import { memberOf, spreadInto } from "./members";
import { allOf, anyOf, equals, ifPresent, standIn } from "./operators";
import { inBlock, type Frame } from "./run";

const FITS = known(true);

/** Whether a value fits a pattern, with the marks of what decides that. */
export function fits(pattern: Pattern, held: Held, frame: Frame): Held {
  if (pattern.kind === "bind" || pattern.kind === "default") return FITS;
  return join(optionsOf(held).map((option) => optionFits(pattern, option, frame)));
}

function optionFits(pattern: Pattern, held: Held, frame: Frame): Held {
  const { run } = frame;
  switch (pattern.kind) {
    case "bind":
    case "default":
      return FITS;
    case "constant":
      return equals(held, evaluate(pattern.value, frame), false, run);
    case "test": {
      const inner = inBlock(frame);
      inner.names.cells.set(SUBJECT, run.paths.cell(held));
      return evaluate(pattern.test, inner);
    }
    case "any":
    case "all":
      return (pattern.kind === "any" ? anyOf : allOf)(
        pattern.options.map((option) => fits(option, held, frame)),
      );
    case "variant": {
      const is = isVariant(pattern.name, held, frame);
      const marks = weakened(ownMarks(held), "blurred");
      if (is === false) return known(false, marks);
      const parts = pattern.parts.map((part, index) =>
        fits(part, partOf(held, pattern.name, index), frame),
      );
      return allOf([is ? known(true, marks) : unknown(marks), ...parts]);
    }
    case "fields":
      return allOf(
        pattern.fields.flatMap(([key, inner]) =>
          canFail(inner)
            ? fits(inner, memberOf(held, evaluate(key, frame), key.at, run), frame)
            : [],
        ),
      );
  }
}

function canFail(pattern: Pattern): boolean {
  if (pattern.kind === "fields") return pattern.fields.some(([, inner]) => canFail(inner));
  return pattern.kind !== "bind" && pattern.kind !== "default";
}

function isVariant(name: string, held: Held, { run }: Frame): boolean | undefined {
  const inner = opened(held);
  if (
    inner.kind === "variant" &&
    (inner.name === name || !isWrapper(name) || isWrapper(inner.name))
  )
    return inner.name === name;
  if (inner.kind === "struct" && inner.tag !== undefined && !isWrapper(name))
    return inner.tag === name || undefined;
  if (!isWrapper(name)) return run.program.dialect.isVariant?.(name, held);
  const missing = isMissing(held);
  return missing === undefined ? undefined : missing === (name === "None" || name === "Err");
}

function isWrapper(name: string): boolean {
  return name === "Some" || name === "None" || name === "Ok" || name === "Err";
}

function partOf(held: Held, name: string, index: number): Held {
  const inner = opened(held);
  if (inner.kind === "variant" && inner.name === name) return inner.parts[index] ?? NOTHING;
  if (name === "Err") return unknown(weakened(ownMarks(held), "judged"));
  return index === 0 ? payloadOf(held) : blurred(held);
}

/** Gives the names of a pattern their values, as far as it may fit. */
export function bind(pattern: Pattern, held: Held, at: Span, frame: Frame): void {
  const { run, names } = frame;
  switch (pattern.kind) {
    case "bind":
      names.cells.set(pattern.name, run.paths.cell(held));
      return;
    case "default": {
      const { inner, value } = pattern;
      const isUndefined = (each: Held): boolean | undefined =>
        scalarOf(each) === null ? false : isMissing(each);
      const orDefault = (missing: Held): Held =>
        standIn(missing, evaluate(value, frame), value.at, run);
      bind(
        inner,
        ifPresent(held, value.at, run, (it) => it, orDefault, isUndefined),
        at,
        frame,
      );
      return;
    }
    case "any":
    case "all":
      for (const option of pattern.options.toReversed()) bind(option, held, at, frame);
      return;
    case "variant": {
      const fitting = optionsOf(held).filter(
        (option) => isVariant(pattern.name, option, frame) !== false,
      );
      pattern.parts.forEach((part, index) => {
        bind(part, join(fitting.map((option) => partOf(option, pattern.name, index))), at, frame);
      });
      return;
    }
    case "fields": {
      const keys = pattern.fields.map(([key, inner]) => {
        const name = evaluate(key, frame);
        bind(inner, memberOf(held, name, key.at, run), key.at, frame);
        return scalarOf(name);
      });
      if (pattern.rest) bind(pattern.rest, restOf(held, keys, at, frame), at, frame);
      return;
    }
    default:
  }
}

function restOf(held: Held, taken: readonly unknown[], at: Span, { run }: Frame): Held {
  if (opened(held).kind === "list") return holding(held);
  const all = spreadInto(struct([]), held, at, run);
  const gone = taken.flatMap((key) => (typeof key === "string" ? [[key, REMOVED] as const] : []));
  return run.paths.reference({ ...all, fields: new Map([...all.fields, ...gone]) });
}

/** The values among those that one may be which are not sure to fit a pattern. */
export function unfitting(pattern: Pattern, held: Held, frame: Frame): Held {
  const options = optionsOf(held);
  return options.length === 1
    ? held
    : join(options.filter((option) => truthOf(fits(pattern, option, frame)) !== true));
}
