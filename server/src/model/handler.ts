import type { RustType } from "./rust-type";
import type { Span } from "./span";
import type { StringValue, Value } from "./value";
import type { ZodSchema } from "./zod-schema";

/** Where an argument is in a call: its keys from the top, with `ITEMS` for any item of an array. */
export type ArgumentPath = readonly string[];

export const ITEMS = "[]";

/** Such as `filter.tags[]`. */
export function pathLabel(path: ArgumentPath): string {
  return path.join(".").replaceAll(`.${ITEMS}`, ITEMS);
}

export function pathKey(path: ArgumentPath): string {
  return path.join("\0");
}

/** What a handler, and the helpers that it hands its arguments to, do with them. */
export interface Handler {
  /** Where it takes them. */
  readonly at: Span;
  readonly reads: readonly Read[];
  readonly checks: readonly BoundCheck[];
  readonly switches: readonly Switch[];
  readonly parses: readonly Parse[];
  /** By `pathKey`. Arguments that it examines in some other way, and so may reject. */
  readonly examined: ReadonlyMap<string, Span>;
  /** Those whose absence it notices. */
  readonly tested: ReadonlySet<string>;
  /** Those that it tells from an empty text or list without counting, as `if (title)` does. */
  readonly testedForEmpty: ReadonlySet<string>;
  /** Those that go to code which is out of sight, with whatever they hold. */
  readonly handedOn: ReadonlySet<string>;
  /** The arguments go to such code as they came, and not only as a parsed type. */
  readonly handsOnRaw: boolean;
  /** Those on which it calls the `validate` of the `validator` or `garde` crate. */
  readonly validated: ReadonlyMap<string, Span>;
  /** It may read more than `reads`: it passes its arguments on, or is a stub. */
  readonly opaque: boolean;
  /** It parses all its arguments in a way that cannot be read, or only for some calls. */
  readonly mayParse: boolean;
}

/** One read of an argument. */
export interface Read {
  readonly name: StringValue;
  readonly path: ArgumentPath;
  /** It takes a field of a type that the arguments were parsed into. */
  readonly isTyped: boolean;
  /** Such as `as_u64`. */
  accessor?: StringValue | undefined;
  /** A smaller integer type that the value is then converted to. */
  narrowing?: string | undefined;
  /** The `unwrap` or `expect` that panics when the argument is absent. */
  unwrap?: Span | undefined;
  /** What takes its place when it is absent, or when the accessor gives nothing. */
  fallback?: { readonly at: Span; readonly value: Value } | undefined;
  /** It is one of several alternatives, or only asks whether the argument is there. */
  tentative: boolean;
  /** It is in code that may not run for this tool. */
  readonly isGuess?: boolean;
}

/** A place where the handler tells values, or lengths, above or below a limit from the rest. */
export interface BoundCheck {
  readonly path: ArgumentPath;
  /** With `either`, the code does not show which. */
  readonly side: "above" | "below" | "either";
  readonly limit: Value;
  /** A clamp changes the value, and so refuses nothing. `perhaps` is a check whose effect cannot be worked out. */
  readonly how: "tests" | "clamps" | "perhaps";
  /** The handler has already told fractions from whole numbers. */
  readonly isWhole?: boolean;
  readonly at: Span;
}

/** A `match` or a `switch` on an argument's text. */
export interface Switch {
  readonly path: ArgumentPath;
  /** Each arm's words. */
  readonly arms: readonly { readonly words: readonly StringValue[]; readonly rejects: boolean }[];
  /** It is in a function that may serve other code too. */
  readonly isShared: boolean;
  /** The arm for all other values, if that does the tool's work. */
  readonly workingDefault: Span | undefined;
}

/** What an argument, or all of them, is parsed with. */
export type Parser =
  | { readonly kind: "serde"; readonly type: RustType }
  | { readonly kind: "zod"; readonly schema: ZodSchema };

export interface Parse {
  readonly path: ArgumentPath;
  readonly parser: Parser;
  readonly at: Span;
}
