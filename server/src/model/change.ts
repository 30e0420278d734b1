import type { Span } from "./span";
import type { Step } from "./tool";
import type { ArrayValue, Entry, ObjectValue, Value } from "./value";

/** A value for a fix to write. A map is an object whose names come from the user. */
export type Draft =
  | null
  | boolean
  | number
  | string
  | Copy
  | Interpolation
  | readonly Draft[]
  | ReadonlyMap<string, Draft>
  | { readonly [name: string]: Draft };

/** An existing value, written again with its comments, after some changes of its own. */
export class Copy {
  constructor(
    readonly value: Value,
    readonly changes: readonly Change[] = [],
  ) {}
}

/** A string that quotes values. Those that are written as expressions stay expressions in it. */
export class Interpolation {
  constructor(readonly parts: readonly (string | { text: string; from: Value })[]) {}

  get text(): string {
    return this.parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
  }
}

export type ValueChange =
  | { readonly op: "replace"; readonly target: Value; readonly value: Draft }
  | { readonly op: "append"; readonly target: ArrayValue; readonly value: Draft }
  | { readonly op: "discard"; readonly target: ArrayValue; readonly item: Value }
  | { readonly op: "remove"; readonly target: ObjectValue; readonly entry: Entry }
  | {
      readonly op: "rename";
      readonly target: ObjectValue;
      readonly entry: Entry;
      readonly name: string;
    }
  | {
      readonly op: "set";
      readonly target: ObjectValue;
      /** The entry that gives way. Without one, the new entry goes last. */
      readonly entry: Entry | undefined;
      readonly name: string;
      readonly value: Draft;
    };

/** Removes builder calls. With `schema`, one `.schema()` call takes the place of the first. */
export interface StepsChange {
  readonly op: "steps";
  readonly steps: readonly Step[];
  readonly schema?: Draft;
}

/** For code that is no value, such as a Zod call or a Rust attribute. */
export interface TextChange {
  readonly op: "text";
  readonly at: Span;
  readonly text: string;
}

/** Takes code out with the white space that leads to it, such as a call of a chain. */
export interface CutChange {
  readonly op: "cut";
  readonly at: Span;
}

/** Has the Python file that `at` is in import a name, unless it does. */
export interface ImportChange {
  readonly op: "import";
  readonly at: Span;
  readonly module: string;
  readonly name: string;
}

export type Change = ValueChange | StepsChange | TextChange | CutChange | ImportChange;

export function cut(at: Span): CutChange {
  return { op: "cut", at };
}

export function rewrite(at: Span, text: string): TextChange {
  return { op: "text", at, text };
}

export function insertBefore({ unit, start }: Span, text: string): TextChange {
  return rewrite({ unit, start, end: start }, text);
}

export function insertAfter({ unit, end }: Span, text: string): TextChange {
  return rewrite({ unit, start: end, end }, text);
}

export function replace(target: Value, value: Draft): ValueChange {
  return { op: "replace", target, value };
}

export function append(target: ArrayValue, value: Draft): ValueChange {
  return { op: "append", target, value };
}

export function discard(target: ArrayValue, item: Value): ValueChange {
  return { op: "discard", target, item };
}

export function remove(target: ObjectValue, entry: Entry): ValueChange {
  return { op: "remove", target, entry };
}

export function rename(target: ObjectValue, entry: Entry, name: string): ValueChange {
  return { op: "rename", target, entry, name };
}

export function set(
  target: ObjectValue,
  name: string,
  value: Draft,
  entry = target.entries.find((existing) => existing.name === name),
): ValueChange {
  return { op: "set", target, entry, name, value };
}

export function isDraftList(draft: Draft): draft is readonly Draft[] {
  return Array.isArray(draft);
}

export function draftEntries(
  draft: ReadonlyMap<string, Draft> | Readonly<Record<string, Draft>>,
): [string, Draft][] {
  return draft instanceof Map
    ? [...(draft as Map<string, Draft>)]
    : Object.entries<Draft>(draft as Record<string, Draft>);
}
