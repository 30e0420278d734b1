import type { Span } from "./span";
import type { Value } from "./value";

/** A schema of the bundled Zod, built with the same calls as the user's. */
export interface ZodSchema {
  readonly major: 3 | 4;
  /** Why a call that passes may still be rejected, as a clause. */
  readonly doubt: string | undefined;
  /** The user's own code is given the whole value, and not just one field of it. */
  readonly runsCodeOnWhole: boolean;
  /** Some of it is only known at run time. */
  readonly isPartial: boolean;
  /** Whether a union on the way to a value picks among schemas for it. */
  readonly choosesAbove: (path: readonly string[]) => boolean;
  /** The user's own regular expressions in it. */
  readonly patterns: readonly string[];
  readonly parse: (args: unknown) =>
    | { readonly data: unknown }
    /** With `isReworded`, the project has words of its own for them, which are not known. */
    | { readonly issues: readonly ZodIssue[]; readonly isReworded?: boolean | undefined }
    | { readonly doubt: string };
}

export interface ZodIssue {
  readonly code: string;
  readonly path: readonly PropertyKey[];
  readonly message: string;
  readonly expected?: unknown;
  readonly keys?: readonly string[];
  /** What an enum takes, in Zod 4 and in Zod 3. */
  readonly values?: readonly unknown[];
  readonly options?: readonly unknown[];
}

/** One call in a Zod or TypeBox expression. */
export interface ZodStep {
  /** Such as `max`, `string` or `coerce.number`. */
  readonly method: string;
  /** What stands for it in a finding. */
  readonly at: Span;
  /** A method from its dot to its closing parenthesis, or all of a constructor. */
  readonly whole: Span;
  /** The expression that a method is called on. */
  readonly receiver?: Span | undefined;
  /** What a constructor is reached through, such as `z`. Undefined if it is imported by itself. */
  readonly namespace?: Span | undefined;
  readonly isConstructor: boolean;
  readonly args: readonly Value[];
  readonly regexp?: RegExp | undefined;
  /** Where that is written, if it is a constant that other schemas may use too. */
  readonly regexpAt?: Span | undefined;
  /** For a `default`: what the schema before it holds against the value. */
  readonly objection?: string | undefined;
}

export function stepNamed(
  steps: readonly ZodStep[] | undefined,
  methods: RegExp,
): ZodStep | undefined {
  return steps?.find(({ method }) => methods.test(method));
}

/** The steps that hand a value to the user's code before it is checked. */
export const CONVERTS_FIRST = /^(preprocess|codec|overwrite)$/;
