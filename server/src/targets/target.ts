import type { Flavour } from "../model/tool";
import type { PatternFeature } from "../schema/patterns";
import type { Condition } from "./conditions";
import type { MeasureName } from "./measures";
import type { ShapeName } from "./shapes";

/** One fact about a provider. What nobody has confirmed is left out of the data. */
export interface Claim {
  readonly effect: "refused" | "dropped" | "changed" | "cut" | "discouraged";
  /**
   * `documented`: the provider's docs, its SDK's source, or its API's own error text.
   * `reported`: only users say so. `conflicting`: the sources disagree.
   * `some-models`: documented, but it depends on the model or the client.
   * `outdated`: it was so once, and no current source says so.
   */
  readonly evidence: "documented" | "reported" | "conflicting" | "some-models" | "outdated";
  /** A sentence that follows the finding's own. */
  readonly note?: string;
  /** It holds only for tools that are sent this way. */
  readonly during?: Situation;
}

export type Situation =
  | "own-envelope"
  | "responses"
  | "not-responses"
  | "strict"
  | "strict-omitted"
  | "without-gemini-sdk"
  | "unprivileged-contribution";

/** The listed names, or every name except those. */
export type Names = readonly string[] | { readonly allBut: readonly string[] };

export interface KeywordClaim extends Claim {
  readonly keywords: Names;
  readonly when?: Condition;
}

export interface NameClaim extends Claim {
  readonly of: "tool" | "parameter";
  readonly pattern: RegExp;
  /** Completes "Names ...". */
  readonly rule: string;
}

export interface FrameworkClient {
  /** It sends the tool in such a way that this target's rules hold instead. */
  readonly variant?: string;
  readonly removes?: readonly string[];
}

export interface Target {
  readonly name: string;
  readonly title: string;
  /** The day on which the sources were read. */
  readonly checked: string;
  readonly sources: Readonly<Record<string, string>>;
  /** Tools in these envelopes get this target when none is chosen. */
  readonly envelopes: readonly Flavour[];
  /** The target that stands in for a tool with `"strict": true`, or in a certain envelope. */
  readonly variants?: Partial<Record<"strict" | Flavour, string>>;
  /** By a framework's name: what its own client for this provider does to a tool first. */
  readonly through?: Readonly<Record<string, FrameworkClient>>;
  /** What the provider guarantees in the model's arguments. */
  readonly enforced: readonly string[];
  /** The first claim that fits a keyword decides. */
  readonly keywords: readonly KeywordClaim[];
  readonly formats: readonly (Claim & { readonly formats: Names; readonly on?: "string" })[];
  readonly patterns: readonly (Claim & { readonly features: readonly PatternFeature[] })[];
  readonly names: readonly NameClaim[];
  readonly shapes: readonly (Claim & { readonly shape: ShapeName })[];
  readonly limits: readonly (Claim & { readonly measure: MeasureName; readonly most: number })[];
  readonly readsOutputSchema?: boolean;
  /** A request with two tools of one name fails. */
  readonly refusesRepeatedNames?: boolean;
  /** Whatever stands below these keywords is passed on untouched. */
  readonly passesThrough?: readonly string[];
}

export const REFUSED = { effect: "refused", evidence: "documented" } as const;
export const DROPPED = { effect: "dropped", evidence: "documented" } as const;
export const REPORTED = { effect: "refused", evidence: "reported" } as const;
export const DISPUTED = { effect: "refused", evidence: "conflicting" } as const;

export function includes(names: Names, name: string): boolean {
  return "allBut" in names ? !names.allBut.includes(name) : names.includes(name);
}
