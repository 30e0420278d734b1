/** A schema of the bundled Zod, built with the same calls as the user's. */
export interface ZodSchema {
  readonly major: 3 | 4;
  /** Why a call that passes may still be rejected, as a clause. */
  readonly doubt: string | undefined;
  /** Some of it is only known at run time. */
  readonly isPartial: boolean;
  /** It has a regular expression of the user's. */
  readonly canRunAway: boolean;
  readonly parse: (
    args: unknown,
  ) => { readonly data: unknown } | { readonly issues: readonly ZodIssue[] };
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
