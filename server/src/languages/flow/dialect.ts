import type { Parser } from "../../model/handler";
import type { Span } from "../../model/span";
import type { Held, Unknown } from "./held";
import type { Origin, Site } from "./links";
import type { Run } from "./run";

/** A call of something that is not the project's own. */
export interface Invocation {
  readonly run: Run;
  readonly at: Span;
  readonly name: string;
  readonly nameAt: Span;
  /** The last argument. */
  readonly argumentAt: Span | undefined;
  readonly home: number;
  /** For a function: the package that it comes from. For a method: the one that made its receiver. */
  readonly origin: Origin | undefined;
  readonly receiver: Held | undefined;
  readonly args: readonly Held[];
  readonly labels?: readonly string[] | undefined;
  readonly isNew: boolean;
  /** The receiver is a field of the object that the handler is a method of. */
  readonly isOnState: boolean;
  /** Changes the receiver where it stands. */
  readonly update: (value: Held) => void;
}

/** Gives undefined where it does not apply, and the call then goes out of sight. */
export type BuiltIn = (call: Invocation) => Held | undefined;

/** What one language means by the code that all of them are lowered to. */
export interface Dialect {
  readonly builtIn: BuiltIn;
  /** Whether what comes from there only writes to a log. */
  readonly isLogger: (origin: Origin) => boolean;
  /** What the validator from there enforces, if it is one of JSON Schema. */
  readonly validatorFrom: (origin: Origin) => "full" | "slots" | undefined;
  /** Its compiler reports a parameter that a helper does not use, so helpers need not be run for that. */
  readonly isCompiled: boolean;
  /** What a key that an object lacks gives. */
  readonly absent: null | undefined;
  /** An argument as a parser hands it on. */
  readonly parsed: (argument: Unknown, parser: Parser, type: Site, run: Run) => Held;
  /** Whether a value is the variant of this name, for the values that are no variants themselves. */
  readonly isVariant?: (name: string, value: Held) => boolean | undefined;
}

/** A table from lines of names. */
export function tableOf<T>(rows: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(rows).flatMap(([names, row]) =>
      names.split(/\s+/).map((name) => [name, row] as const),
    ),
  );
}
