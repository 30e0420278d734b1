import { isWhole, ITEMS } from "../../model/handler";
import type { Span } from "../../model/span";
import { computedAt, stringValue } from "../../model/value";
import { argumentUnder } from "./arguments";
import { denoted } from "./names";
import {
  external,
  isMissing,
  known,
  NOTHING,
  opened,
  REMOVED,
  struct,
  unknown,
  UNKNOWN,
  type Held,
  type Known,
  type List,
  type Struct,
  type Unknown,
} from "./held";
import { join } from "./join";
import {
  blurred,
  holding,
  markOf,
  marksIn,
  ownMarks,
  SCHEMA,
  union,
  weakened,
  withMarks,
} from "./marks";
import { noteComparison } from "./operators";
import type { Run } from "./run";

/** A field, an item or a length. */
export function memberOf(object: Held, key: Held, at: Span, run: Run): Held {
  return run.withEach(object, at, (option) =>
    run.withEach(key, at, (each) => {
      const name = opened(each);
      if (name.kind !== "known") return anyMember(option, each, at, run);
      const member = namedMember(option, name, at, run);
      if (!run.given) run.paths.touched |= run.summaries?.bitsOf(marksIn([member])) ?? 0;
      return run.program.schemaKeys.includes(String(name.value)) ? asSchema(member) : member;
    }),
  );
}

/** Only what is done with a schema matters here, and not what it holds. */
export function asSchema(held: Held): Held {
  return marksIn([held]).some(({ how }) => how === "same") ? held : unknown([SCHEMA]);
}

function namedMember(object: Held, key: Known, at: Span, run: Run): Held {
  const inner = opened(object);
  const name = String(key.value);
  const nothing = known(run.program.dialect.absent, weakened(key.marks, "blurred"));
  // The `.0` of a framework's wrapper around the parsed arguments.
  if (inner.kind === "struct" && inner.parsed && key.value === 0 && !inner.fields.has(name))
    return object;
  if (inner.kind === "struct") return fieldOf(inner, key, at, run) ?? nothing;
  if (inner.kind === "unknown") return withMarks(ofUnknown(inner, key, at, run), nothing.marks);
  if (inner.kind === "list")
    return name === "length" || name === "size" ? lengthOf(inner) : itemAt(inner, key);
  if (inner.kind === "known" && typeof inner.value === "string" && name === "length")
    return known(inner.value.length, inner.marks);
  return inner.kind === "known" && isMissing(inner) ? inner : blurred(object, key);
}

export function lengthOf({ items, isOpen, marks }: List): Held {
  // It has nothing of what the items hold.
  const own = marks.map(({ path, how }) => markOf(path, how, [ITEMS]));
  return isOpen ? unknown(union(own, blurred(...items).marks)) : known(items.length, own);
}

function itemAt({ items, isOpen }: List, { value, marks }: Known): Held {
  if (isOpen || !/^\d+$/.test(String(value))) return blurred(...items, unknown(marks));
  return withMarks(items[Number(value)] ?? NOTHING, weakened(marks, "blurred"));
}

/** Undefined where it has no such field. */
export function fieldOf(object: Struct, key: Known, at: Span, run: Run): Held | undefined {
  const { fields, rest, parsed } = object;
  const name = String(key.value);
  const field = fields.get(name);
  // A table's keys are the values that its code tells apart.
  if (key.marks.length > 0 && !rest) run.note("decides", key.marks, at, field && name);
  const wire = parsed?.keys.get(name);
  if (parsed && wire !== undefined) {
    const written = stringValue(computedAt(key.at ?? at), wire);
    run.notes.reads.push({ name: written, path: [...parsed.path, wire], isTyped: true });
  }
  return field ?? (rest && ofUnknown(rest, key, at, run));
}

function ofUnknown(object: Unknown, key: Known, at: Span, run: Run): Held {
  const { path, origin, type, marks } = object;
  const name = String(key.value);
  if (path && !object.isUnparsed) {
    if (name === "length" && path.length > 0) return unknown(marks);
    if (typeof key.value === "number") return argumentUnder(object, ITEMS);
    const read = {
      name: stringValue(key.at ?? at, name),
      path: [...path, name],
      isTyped: !!object.isParsed,
    };
    if (key.at && !run.paths.isOver) run.notes.reads.push(read);
    const argument = argumentUnder(object, name);
    return argument.kind === "unknown" && !run.given ? { ...argument, read } : argument;
  }
  if (origin) return external({ package: origin.package, path: [...origin.path, name] }, marks);
  const member = type && run.program.links.member(name, type, false);
  return member ? withMarks(denoted(member, run), marks) : blurred(object);
}

/** The key is not known, so this may be any member. */
function anyMember(object: Held, key: Held, at: Span, run: Run): Held {
  const inner = opened(object);
  if (inner.kind === "unknown" && inner.path?.length)
    return withMarks(argumentUnder(inner, ITEMS), blurred(key).marks);
  if (inner.kind === "struct")
    for (const name of inner.fields.keys()) noteComparison(key, known(name), run);
  const isOfArguments = marksIn([object]).some(isWhole);
  if (isOfArguments && ownMarks(key).includes(SCHEMA))
    run.notes.validations.push({ validator: "unknown", at });
  if (isOfArguments) run.note("doubts", blurred(object).marks, at);
  if (inner.kind !== "struct" || !isTable(inner)) return blurred(object, key);
  run.note("doubts", blurred(key).marks, at);
  return join([...inner.fields.values()]);
}

/** An object of nothing but functions. */
export function isTable(held: Held): boolean {
  const entries = held.kind === "struct" && !held.rest ? [...held.fields.values()] : [];
  return entries.length > 0 && entries.every((entry) => opened(entry).kind === "function");
}

/** The same object with one member replaced. Undefined for an object that the run did not make. */
export function withMember(object: Held, key: Held, value: Held): Held | undefined {
  const [inner, name] = [opened(object), opened(key)];
  const isArgument = inner.kind === "unknown" && inner.path !== undefined;
  if (inner.kind === "list") return { ...inner, items: [...inner.items, value], isOpen: true };
  if (inner.kind !== "struct" && !isArgument) return undefined;
  const before = inner.kind === "struct" ? inner : struct([], inner);
  if (name.kind !== "known" || name.marks.length > 0) return holding(object, key, value);
  return { ...before, fields: new Map(before.fields).set(String(name.value), value) };
}

/** `{ ...base, ...more }` */
export function spreadInto(base: Struct, more: Held, at: Span, run: Run): Struct {
  const inner = opened(more);
  if (inner.kind === "known" || inner.kind === "variant") return base;
  if (inner.kind === "either") {
    const all = opened(join(inner.options.map((option) => spreadInto(base, option, at, run))));
    return all.kind === "struct" ? all : struct([], holding(all));
  }
  const rest =
    inner.kind === "struct" ? inner.rest : (inner.kind === "unknown" && inner) || holding(more);
  const fields = new Map(base.fields);
  const own = inner.kind === "struct" ? inner.fields : new Map<string, Held>();
  for (const [name, before] of rest ? fields : []) {
    if (own.has(name)) continue;
    if (rest?.path?.length === 0) run.notes.meant.add(name);
    const over = rest?.path ? argumentUnder(rest, name) : (rest ?? UNKNOWN);
    const missing = isMissing(over);
    if (missing !== true) fields.set(name, missing === false ? over : join([over, before]));
  }
  for (const [name, value] of own)
    if (value !== REMOVED || !fields.has(name)) fields.set(name, value);
  return {
    ...base,
    fields,
    rest: base.rest && rest ? holding(base.rest, rest) : (rest ?? base.rest),
  };
}
