import type { Comparison, Parse } from "../model/handler";
import type { Json } from "../model/json";
import { listOf } from "../model/phrasing";
import type { Span } from "../model/span";
import type { Value } from "../model/value";
import type { ZodIssue } from "../model/zod-schema";
import type { SlotProblem } from "../runtime/slots";
import type { Verdict, Violation } from "../schema/conformant";
import type { SchemaNode, KeywordUse } from "../schema/walk";
import type { Handling } from "./handling";
import type { ToolTree } from "./tool-tree";

/** What becomes of a keyword. */
export interface Fate {
  readonly kind:
    "enforced" | "ignored" | "idle" | "annotation" | "invalid" | "unrecognised" | "unknown";
  /** A sentence. */
  readonly why: string;
  /** Who enforces it, and where. */
  readonly by?: string;
  readonly at?: Span | undefined;
  /** It only belongs to another keyword, which counts for both. */
  readonly isFollower?: boolean;
  /** Where it is the outermost keyword of a promise that certainly fails open. */
  readonly gap?: Gap | undefined;
}

export interface Gap {
  /** Completes "`maximum` is ..". */
  readonly words: string;
  /** The handler's own check of the same limit, where the validator is only assumed. */
  readonly check?: Span | undefined;
  /** What the handler does with a value that breaks it, where only the handler could keep it. */
  readonly handling?: Handling | undefined;
  /** The handler's own limit, where that is wider. */
  readonly looser?: Comparison | undefined;
  /** Other keywords would be enforced in its place. */
  readonly hasEquivalents?: boolean;
  /** It would be enforced with `properties` beside it. */
  readonly needsProperties?: boolean;
}

export interface ArgumentError {
  /** Keys and indexes. */
  readonly path: readonly string[];
  readonly problem: SlotProblem | { readonly problem: "invalid" };
  /** In the validator's own words. */
  readonly message: string;
}

/** What happens to one call. */
export interface CallOutcome {
  /** None, if the call is accepted. */
  readonly errors: readonly ArgumentError[];
  /** The validator's own text for the errors. */
  readonly message?: string | undefined;
  readonly issues?: readonly ZodIssue[];
  /** The project words the errors itself, so the model gets some other text. */
  readonly isReworded?: boolean | undefined;
  /** The errors again, where they are those of the schema itself. */
  readonly violations?: readonly Violation[] | undefined;
  /** What the handler gets, where that may differ from what was sent. */
  readonly received?: Json | undefined;
  /** The keys that are dropped on the way. */
  readonly stripped?: readonly (readonly string[])[];
  /** Why the call could not be judged, as a clause. */
  readonly doubt?: string | undefined;
  /** What may still reject it, as a clause. */
  readonly caveat?: string | undefined;
}

/** The ways in which a validator departs from JSON Schema, each of which some rule is about. */
export type Quirk =
  | "skips-other-roots"
  | "skips-invalid-keywords"
  | "top-level-checks"
  | "keeps-floats"
  | "compiles-strictly";

/** Something that runs on the arguments before the handler does. Rules, hovers and samples only ask it. */
export interface Validator {
  readonly name: "slots" | "zod" | "serde" | "pydantic" | "full" | "none" | "unknown";
  /** Such as "the slot validator". */
  readonly title: string;
  /** Why the tool is taken to have it, as a clause, and the code that shows it. */
  readonly evidence: { readonly words: string; readonly at?: Span | undefined };
  /** Nothing shows that it runs, nor that another does. */
  readonly isAssumed?: boolean;
  /** What it lets through is a gap only where the handler is seen to let it through too. */
  readonly defersToHandler?: boolean;
  /** It goes by a type of its own, which may disagree with the schema. */
  readonly parse?: Parse;
  /** The framework runs it, and so words its errors for the model. */
  readonly isFrameworks?: boolean;
  readonly quirks?: (tree: ToolTree) => readonly Quirk[];
  /** For a valid constraint. */
  readonly fateOf: (use: KeywordUse, tree: ToolTree) => Fate;
  /** For a property's place in `required`. */
  readonly fateOfRequired: (property: SchemaNode, tree: ToolTree) => Fate["kind"];
  /** `bySchema` is what the whole schema makes of the call. */
  readonly judge: (args: Value, tree: ToolTree, bySchema: () => Verdict) => CallOutcome;
}

export function withQuirk(tree: ToolTree, quirk: Quirk): Validator | undefined {
  return tree.validators.find(({ quirks }) => quirks?.(tree).includes(quirk));
}

/** Such as "the slot validator and serde". "No validator" is left out where another one runs. */
export function titleOf({ validators }: ToolTree): string {
  const running = validators.filter(({ name }) => name !== "none");
  return listOf((running.length > 0 ? running : validators).map(({ title }) => title));
}

export function runsNothing({ validators }: ToolTree): boolean {
  return validators.every(({ name }) => name === "none");
}

export function isUnknown({ validators }: ToolTree): boolean {
  return validators.every(({ name }) => name === "unknown");
}

/** Whether only the handler can keep what the validators let through. */
export function defersToHandler({ validators }: ToolTree): boolean {
  return validators.every((validator) => validator.defersToHandler);
}
