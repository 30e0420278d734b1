import {
  list,
  NOTHING,
  opened,
  unknown,
  UNKNOWN,
  UNMARKED,
  variant,
  type Held,
  type Struct,
} from "./held";
import { holding, marksIn, union, withMarks } from "./marks";

const MOST_OPTIONS = 4;
const MOST_ITEMS = 8;

/** A value that stands for any of these. */
export function join(values: readonly Held[]): Held {
  const first = values[0] ?? NOTHING;
  if (values.every((value) => value === first)) return first;
  const options: Held[] = [];
  for (const value of values) {
    if (value.kind === "either") for (const option of value.options) addOption(option, options);
    else addOption(value, options);
    if (options.length > MOST_OPTIONS) return unknown(marksIn(values));
  }
  return options.length > 1 ? { kind: "either", options, marks: UNMARKED } : (options[0] ?? first);
}

function addOption(value: Held, options: Held[]): void {
  let both: Held | undefined;
  const index = options.findIndex((option) => (both = merged(option, value)));
  options[index < 0 ? options.length : index] = both ?? value;
}

/** One value for two of the same build. */
function merged(a: Held, b: Held): Held | undefined {
  if (a === b) return a;
  if (a === UNKNOWN && isIdle(b)) return a;
  if (b === UNKNOWN && isIdle(a)) return b;
  if (a.kind !== b.kind) return undefined;
  if (a.kind === "known" && b.kind === "known")
    return a.value === b.value ? withMarks(a, b.marks) : undefined;
  if (a.kind === "unknown" && b.kind === "unknown") {
    const isAlike = a.type === b.type && a.origin === b.origin && a.path?.join() === b.path?.join();
    if (!isAlike) return undefined;
    return withMarks(a.isPresent && !b.isPresent ? { ...a, isPresent: false } : a, b.marks);
  }
  const marks = union(a.marks, b.marks);
  if (a.kind === "variant" && b.kind === "variant" && a.name === b.name)
    return variant(
      a.name,
      a.parts.map((part, index) => join([part, b.parts[index] ?? part])),
      marks,
    );
  if (a.kind === "list" && b.kind === "list") {
    const items = [...new Set([...a.items, ...b.items])];
    return list(items.length > MOST_ITEMS ? [holding(...items)] : items, true, marks);
  }
  return a.kind === "struct" && b.kind === "struct" ? mergedStructs(a, b) : undefined;
}

/** It says nothing that a value which is not known would not. */
function isIdle(held: Held): boolean {
  const isBare = held.kind === "known" || (held.kind === "variant" && held.name === "None");
  return isBare && held.marks.length === 0;
}

function mergedStructs(a: Struct, b: Struct): Struct | undefined {
  if (a.tag !== b.tag || a.rest !== b.rest) return undefined;
  const names = new Set([...a.fields.keys(), ...b.fields.keys()]);
  if (a.rest?.path && (names.size > a.fields.size || names.size > b.fields.size)) return undefined;
  const absent = a.rest ?? NOTHING;
  const fields = [...names].map(
    (name) => [name, join([a.fields.get(name) ?? absent, b.fields.get(name) ?? absent])] as const,
  );
  return { ...a, fields: new Map(fields) };
}

/** What a variable may hold after any number of passes of a loop, of which one changed it so. */
export function widened(before: Held, after: Held): Held {
  const isScalar = [before, after].some((each) => opened(each).kind === "known");
  return isScalar ? holding(before, after) : join([before, after]);
}
