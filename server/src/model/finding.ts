import type { Change } from "./change";
import type { Json } from "./json";
import type { Span } from "./span";
import type { Tool } from "./tool";
import type { Entry, Value } from "./value";

export const SEVERITIES = ["error", "warning", "information", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function milder(a: Severity, b: Severity = a): Severity {
  return SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b) ? a : b;
}

export const CATEGORIES = [
  "syntax",
  "builder",
  "derive",
  "schema",
  "fail-open",
  "fail-closed",
  "handler",
  "target",
  "sample",
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Fix {
  readonly title: string;
  readonly changes: readonly Change[];
  /** It has one possible intent and removes no constraint, so it may be applied unseen. */
  readonly safe?: boolean;
  /** The entry that it takes out of the schema, with nothing equal in its place. */
  readonly drops?: Entry | undefined;
  /** Other code that uses what it edits works as before. */
  readonly keepsUses?: boolean;
  /** It changes the type of a schema's expression, which other code may rely on. */
  readonly retypes?: boolean;
}

export interface Related {
  readonly at: Span;
  readonly message: string;
}

export interface Share {
  readonly count: number;
  /** How much it matters. */
  readonly weight: number;
  /** One of the things that it counts, in words. */
  readonly instance: string;
}

/** What a rule says about one place. */
export interface Report {
  readonly at: Span;
  readonly message: string;
  /** Into the published schema. */
  readonly pointer?: string | undefined;
  /** Lowers the rule's severity for this one finding. */
  readonly atMost?: Severity | undefined;
  readonly related?: readonly Related[] | undefined;
  /** The text has no effect, so editors fade it. */
  readonly faded?: boolean;
  /** The keyword that `allow` would have to list to accept this. */
  readonly keyword?: string;
  readonly targets?: readonly string[];
  /** Tells apart one rule's findings at one place. */
  readonly facet?: string | undefined;
  /** Picks out other findings of the tool that only follow from this one. They are dropped. */
  readonly explains?: ((other: Finding) => boolean) | undefined;
  /** It is dropped if the tools of its tool's file pass this test. */
  readonly unless?: ((siblings: readonly Tool[]) => boolean) | undefined;
  /** For a cause that tools share: how much of it is this tool's, and what is said for all of them. */
  readonly share?: Share | undefined;
  readonly together?: ((all: readonly Share[]) => Pick<Report, "message" | "atMost">) | undefined;
  /** What its example shows, where that is not what its category suggests. */
  readonly proves?: string | undefined;
  /** Arguments on which the validator and the schema disagree. Too slow for a keystroke. */
  readonly example?: (() => Json | undefined) | undefined;
  readonly fixes?: (() => readonly Fix[]) | undefined;
}

export interface Finding extends Omit<Report, "atMost"> {
  readonly rule: string;
  readonly category: Category;
  readonly severity: Severity;
  readonly tool: Tool | undefined;
  /** The arguments of the sample that it is about. */
  readonly call?: Value | undefined;
  readonly isInBaseline?: boolean;
}

/** Why some text could not be read. */
export interface Problem {
  readonly kind: "syntax" | "unreadable";
  readonly at: Span;
  readonly message: string;
}

/** One of Slotlint's own failures, for a log. */
export function describeFailure(step: string, error: unknown): string {
  return `Slotlint failed in ${step}: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`;
}
