import type { ArgumentPath, Given, Mark, Read, Scalar } from "../../model/handler";
import type { Span } from "../../model/span";
import type { FunctionCode } from "./code";
import type { Origin, Site } from "./links";

/** What a variable holds while a handler runs. Only cells change. */
export type Held = Plain | Reference | Either;

export type Plain = Known | Unknown | List | Struct | Variant | Closure;

interface Marked {
  readonly marks: readonly Mark[];
}

export interface Known extends Marked {
  readonly kind: "known";
  readonly value: Scalar;
  /** Where a constant is written. */
  readonly at?: Span | undefined;
}

export interface Unknown extends Marked {
  readonly kind: "unknown";
  /** It is this very argument. */
  readonly path?: ArgumentPath | undefined;
  readonly read?: Omit<Read, "place"> | undefined;
  /** What is known of an argument inside it. */
  readonly given?: Given | undefined;
  readonly isPresent?: boolean;
  /** It is being parsed, into the type of whatever takes it. */
  readonly isUnparsed?: boolean;
  /** It has been parsed, so only the keys of its parser are left. */
  readonly isParsed?: boolean;
  readonly type?: Site | undefined;
  readonly origin?: Origin | undefined;
  /** The call into a package that made it. */
  readonly madeAt?: Site | undefined;
}

/** An open list may hold any of its items, any number of times. Its own marks are those of its length. */
export interface List extends Marked {
  readonly kind: "list";
  readonly items: readonly Held[];
  readonly isOpen: boolean;
  /** For a range of numbers. */
  readonly ends?: { readonly from: Held; readonly to: Held; readonly operator: string };
}

export interface Struct extends Marked {
  readonly kind: "struct";
  readonly fields: ReadonlyMap<string, Held>;
  /** Where any other field comes from. */
  readonly rest?: Unknown | undefined;
  /** The built-in class or the variant that it is. */
  readonly tag?: string | undefined;
  readonly type?: Site | undefined;
  /** It was parsed from this argument, and each field from this key. */
  readonly parsed?: { readonly path: ArgumentPath; readonly keys: ReadonlyMap<string, string> };
}

export interface Variant extends Marked {
  readonly kind: "variant";
  readonly name: string;
  readonly parts: readonly Held[];
}

export interface Closure extends Marked {
  readonly kind: "function";
  readonly code: FunctionCode;
  readonly home: number;
  /** The variables around it, if it was made by the running code. */
  readonly names?: Names | undefined;
  readonly self?: Held | undefined;
}

export interface Reference extends Marked {
  readonly kind: "reference";
  readonly cell: Cell;
}

/** One of a few values, by a condition that is not known. */
export interface Either extends Marked {
  readonly kind: "either";
  readonly options: readonly Held[];
}

export interface Cell {
  value: Held;
  /** When in its run it was made. */
  readonly born: number;
  /** The arguments that its value may depend on, also through a condition. */
  sways: number;
}

export interface Names {
  readonly cells: Map<string, Cell>;
  readonly outer: Names | undefined;
}

export const UNMARKED: readonly Mark[] = [];
export const UNKNOWN: Unknown = { kind: "unknown", marks: UNMARKED };
export const NOTHING = known(undefined);
/** A field that a rest pattern left out. Unlike one that is `undefined`, it replaces nothing when it is spread. */
export const REMOVED = known(undefined);

/** A text that code keeps doubling is not followed past this length. */
export const LONGEST = 200_000;

export function known(value: Scalar, marks = UNMARKED): Known {
  return { kind: "known", value, marks };
}

export function unknown(marks: readonly Mark[]): Unknown {
  return marks.length > 0 ? { kind: "unknown", marks } : UNKNOWN;
}

/** Something of the project's own, of which only the type is known. */
export function instance(type: Site, marks = UNMARKED): Unknown {
  return { kind: "unknown", marks, type };
}

/** Something that comes from a package. */
export function external(origin: Origin | undefined, marks = UNMARKED, madeAt?: Site): Unknown {
  return { kind: "unknown", marks, origin, madeAt };
}

export function list(items: readonly Held[], isOpen = false, marks = UNMARKED): List {
  return { kind: "list", items, isOpen, marks };
}

export function struct(fields: Iterable<readonly [string, Held]>, rest?: Unknown): Struct {
  return { kind: "struct", fields: new Map(fields), rest, marks: UNMARKED };
}

export function variant(name: string, parts: readonly Held[] = [], marks = UNMARKED): Variant {
  return { kind: "variant", name, parts, marks };
}

/** What a value is, behind any references. */
export function opened(held: Held): Plain | Either {
  let inner = held;
  // A reference that is put into its own cell would never end.
  for (let depth = 0; inner.kind === "reference"; depth++)
    inner = depth < 8 ? inner.cell.value : UNKNOWN;
  return inner;
}

/** Each value that it may be, with its reference if it has one. */
export function optionsOf(held: Held): readonly Held[] {
  const inner = opened(held);
  return inner.kind === "either" ? inner.options : [held];
}

export function scalarOf(held: Held | undefined): Scalar {
  const inner = held && opened(held);
  return inner?.kind === "known" ? inner.value : undefined;
}

/** Whether it is `undefined`, `null`, `None` or an `Err`. Undefined if that is not known. */
export function isMissing(held: Held): boolean | undefined {
  const inner = opened(held);
  if (inner.kind === "known") return inner.value === undefined || inner.value === null;
  if (inner.kind === "variant") return inner.name === "None" || inner.name === "Err";
  if (inner.kind === "either") return agreed(inner.options.map(isMissing));
  return inner.kind === "unknown" && !inner.isPresent ? undefined : false;
}

export function truthOf(held: Held): boolean | undefined {
  const inner = opened(held);
  if (inner.kind === "known") return Boolean(inner.value);
  if (inner.kind === "either") return agreed(inner.options.map(truthOf));
  return inner.kind !== "unknown" || inner.isPresent ? true : undefined;
}

function agreed(answers: readonly (boolean | undefined)[]): boolean | undefined {
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

/** What is in a `Some` or an `Ok`. Any other value that is there stands for itself. */
export function payloadOf(held: Held): Held {
  const inner = opened(held);
  const isWrapper = inner.kind === "variant" && (inner.name === "Some" || inner.name === "Ok");
  return isWrapper ? (inner.parts[0] ?? NOTHING) : held;
}
