import { remember } from "../../model/collections";
import { pathKey, type ArgumentPath, type Mark } from "../../model/handler";
import { opened, unknown, UNMARKED, type Closure, type Held, type Unknown } from "./held";

export function markOf(path: ArgumentPath, how: Mark["how"], except?: readonly string[]): Mark {
  return { path, how, except, id: `${how} ${pathKey(path)} ${except?.join() ?? ""}` };
}

const weaker = { blurred: new WeakMap<Mark, Mark>(), judged: new WeakMap<Mark, Mark>() };

export const SCHEMA = markOf([], "schema");
export const NAME = markOf([], "name");
export const VERDICT = markOf([], "verdict");

export function union(a: readonly Mark[], b: readonly Mark[]): readonly Mark[] {
  if (a.length === 0 || a === b) return b;
  if (b.length === 0) return a;
  let all = a;
  for (const mark of b) if (!has(a, mark)) all = all.concat(mark);
  return all;
}

function has(marks: readonly Mark[], { id }: Mark): boolean {
  for (const mark of marks) if (mark.id === id) return true;
  return false;
}

/** Marks only ever grow less exact. */
export function weakened(marks: readonly Mark[], to: "blurred" | "judged"): readonly Mark[] {
  if (marks.length === 0) return marks;
  const all: Mark[] = [];
  for (const mark of marks) {
    const { path, how, except } = mark;
    const changes = how === "same" || (to === "judged" && (how === "blurred" || how === "default"));
    const next = changes ? remember(weaker[to], mark, () => markOf(path, to, except)) : mark;
    if (!has(all, next)) all.push(next);
  }
  return all;
}

/** The marks of a value itself, and not of what it holds. */
export function ownMarks(held: Held): readonly Mark[] {
  const inner = opened(held);
  return inner.kind === "either" ? inner.options.map(ownMarks).reduce(union) : inner.marks;
}

/** The marks at any depth of some values. `onClosure` gets each function among them. */
export function marksIn(
  values: readonly (Held | undefined)[],
  onClosure?: (closure: Closure) => void,
): readonly Mark[] {
  let marks = UNMARKED;
  for (const held of values) if (held) marks = addMarks(marks, held, onClosure);
  return marks;
}

/** `seen` is only made for a value with parts, since most have none. */
function addMarks(
  before: readonly Mark[],
  held: Held,
  onClosure: ((closure: Closure) => void) | undefined,
  seen?: Set<Held>,
): readonly Mark[] {
  let marks = union(before, held.marks);
  if (held.kind === "known" || held.kind === "unknown" || seen?.has(held)) return marks;
  if (held.kind === "function") onClosure?.(held);
  if (held.kind === "struct" && held.rest)
    marks = union(marks, marksOfRest(held.rest, held.fields));
  const inside = (seen ?? new Set<Held>()).add(held);
  for (const part of partsOf(held)) marks = addMarks(marks, part, onClosure, inside);
  return marks;
}

export function numbersIn(values: readonly Held[]): number[] {
  const all = new Set(values);
  for (const held of all) for (const part of partsOf(held)) all.add(part);
  return [...all].flatMap((held) =>
    held.kind === "known" && typeof held.value === "number" ? held.value : [],
  );
}

function marksOfRest(rest: Unknown, fields: ReadonlyMap<string, Held>): readonly Mark[] {
  return rest.marks.map((mark) =>
    rest.path?.length === mark.path.length
      ? markOf(mark.path, mark.how, [...(mark.except ?? []), ...fields.keys()])
      : mark,
  );
}

function partsOf(held: Held): Iterable<Held> {
  switch (held.kind) {
    case "reference":
      return [held.cell.value];
    case "either":
      return held.options;
    case "list":
      return held.items;
    case "variant":
      return held.parts;
    case "struct":
      return held.fields.values();
    default:
      return [];
  }
}

/** Something that has these values in it, as a text has. */
export function holding(...values: readonly (Held | undefined)[]): Unknown {
  return unknown(marksIn(values));
}

/** Something that is computed from these values, in a way that is not followed. */
export function blurred(...values: readonly (Held | undefined)[]): Unknown {
  return unknown(weakened(marksIn(values), "blurred"));
}

export function withMarks(held: Held, marks: readonly Mark[]): Held {
  if (marks.length === 0 || held.kind === "reference") return held;
  if (held.kind === "either")
    return { ...held, options: held.options.map((option) => withMarks(option, marks)) };
  const all = union(held.marks, marks);
  return all === held.marks ? held : { ...held, marks: all };
}
