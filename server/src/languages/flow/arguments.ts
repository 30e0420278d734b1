import { ITEMS, type ArgumentPath, type Given, type Parser } from "../../model/handler";
import { isJsonObject } from "../../model/json";
import type { Span } from "../../model/span";
import { instance, known, list, UNKNOWN, opened, variant, type Held, type Unknown } from "./held";
import type { Site } from "./links";
import { blurred, markOf } from "./marks";
import type { Run } from "./run";

/** An argument, marked as itself. `given` counts from it. */
export function argumentAt(path: ArgumentPath, given?: Given): Held {
  const marks = [markOf(path, "same")];
  const whole: Unknown = {
    kind: "unknown",
    marks,
    path,
    given,
    isPresent: !!given || path.length === 0,
  };
  if (!given) return whole;
  const itemWith = (inner: Given): Held => argumentAt([...path, ITEMS], inner);
  if (given.path[0] === ITEMS)
    return list([itemWith({ ...given, path: given.path.slice(1) })], false, marks);
  const { value } = given;
  if (given.path.length > 0 || isJsonObject(value)) return whole;
  return Array.isArray(value)
    ? list(
        value.map((item) => itemWith({ path: [], value: item })),
        false,
        marks,
      )
    : known(value, marks);
}

/** The argument under a key of another. */
export function argumentUnder({ path = [], given }: Unknown, key: string): Held {
  const inner = [...path, key];
  if (!given) return argumentAt(inner);
  const [first, ...rest] = given.path;
  // A run that is about one argument need not follow the others.
  if (first !== undefined)
    return first === key ? argumentAt(inner, { path: rest, value: given.value }) : UNKNOWN;
  const { value } = given;
  const child = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return argumentAt(inner, { path: [], value: child });
}

/** Notes that an argument is parsed, and gives what comes of it. */
export function parseArgument(
  held: Held,
  parser: Parser | undefined,
  type: Site,
  at: Span,
  run: Run,
): Held {
  const inner = opened(held);
  const argument = inner.kind === "struct" ? inner.rest : inner;
  if (argument?.kind !== "unknown" || !argument.path) return blurred(held);
  const { path } = argument;
  if (!parser || argument !== inner) {
    if (path.length === 0) run.notes.unreadParses++;
    run.note("doubts", blurred(held).marks, at);
    return blurred(held);
  }
  run.notes.parses.push({ path, parser, at });
  return run.program.dialect.parsed({ ...argument, isUnparsed: false }, parser, type, run);
}

/** A value that code declares a type for. That names its methods, and ends a parse that was waiting for it. */
export function declared(held: Held, type: Site, run: Run): Held {
  if (held.kind === "either")
    return { ...held, options: held.options.map((option) => declared(option, type, run)) };
  if (held.kind === "variant" && held.name !== "Err")
    return variant(
      held.name,
      held.parts.map((part) => declared(part, type, run)),
      held.marks,
    );
  const isEnvelope = held.kind === "struct" && held.rest !== undefined;
  if (isEnvelope && !held.type) return { ...held, type };
  if (held.kind !== "unknown") return held;
  if (!held.isUnparsed) {
    if (held.origin || held.type) return held;
    // Before it is known where the arguments are, a parameter may be an envelope with methods that give them.
    if (held.path) return run.isBlind ? { ...held, type } : held;
    return instance(type, held.marks);
  }
  const parser = run.program.links.parser(type);
  if (!parser) return held;
  if (held.path?.length === 0) run.notes.unreadParses--;
  return parseArgument(held, parser, type, held.madeAt?.at ?? type.at, run);
}
