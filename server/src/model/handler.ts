import type { Json } from "./json";
import type { PydanticSchema } from "./python-type";
import type { RustType } from "./rust-type";
import type { Span } from "./span";
import type { StringValue } from "./value";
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

export function isAt(path: ArgumentPath): (fact: { path: ArgumentPath }) => boolean {
  const key = pathKey(path);
  return (fact) => pathKey(fact.path) === key;
}

export function startsWith(path: ArgumentPath, start: ArgumentPath): boolean {
  return start.length <= path.length && start.every((step, index) => step === path[index]);
}

/** The code that takes a tool's calls. Its facts come from one run in which every argument is unknown. */
export interface Handler {
  /** Where it takes the arguments. */
  readonly at: Span;
  /** The function that picks this tool among others by its name. */
  readonly dispatcher?: Span | undefined;
  /** Nothing of the project's own comes between the framework and the code that was run. */
  readonly isSeenFromStart?: boolean;
  readonly reads: readonly Read[];
  readonly comparisons: readonly Comparison[];
  readonly parses: readonly Parse[];
  /** The parameters in which it may replace an absent value, with the values that it may put in, and those in which it may unwrap one. */
  readonly defaulted: ReadonlyMap<string, readonly Scalar[]>;
  readonly unwrapped: ReadonlySet<string>;
  /** The arguments that go anywhere but into a log. Undefined if not all of its code was seen. */
  readonly used: readonly Mark[] | undefined;
  /** It calls something, or changes something. One that does neither is a stub. */
  readonly doesWork: boolean;
  /** The JSON Schema validator that it is seen to give its schema and its arguments to. */
  readonly validation?: Validation | undefined;
  /** The arguments on which it calls the `validate` of the `validator` or `garde` crate. */
  readonly validated: readonly { readonly path: ArgumentPath; readonly at: Span }[];
  /** It parses all its arguments in a way that cannot be read. */
  readonly mayParse: boolean;
  /** Runs it again, with one argument known. */
  readonly run: (given: Given) => Trace;
}

/** One argument, or with an empty path all of them. Its value is undefined where the call leaves it out. */
export interface Given {
  readonly path: ArgumentPath;
  readonly value: Json | undefined;
}

/** What a value has from an argument. */
export interface Mark {
  readonly path: ArgumentPath;
  /**
   * - `same`: the argument, perhaps converted, scaled or inside a text.
   * - `blurred`: something computed from it, which may no longer be out of bounds.
   * - `judged`: the answer of code out of sight that was given it.
   * - `default`: what stands in for it where it is absent.
   * - `schema`, `verdict` and `name`, which have no path: a tool's schema, a validator's answer, and an answer about the tool's name.
   */
  readonly how: "same" | "blurred" | "judged" | "default" | "schema" | "verdict" | "name";
  /** The keys under `path` that it no longer holds. */
  readonly except?: readonly string[];
  /** Equal marks have equal ids. */
  readonly id: string;
}

/** Whether a marked value has an argument in it. */
export function holds({ path, how, except }: Mark, argument: ArgumentPath): boolean {
  const isOfArguments = how !== "schema" && how !== "verdict" && how !== "name";
  return (
    isOfArguments && startsWith(argument, path) && !except?.includes(argument[path.length] ?? "")
  );
}

/** Whether a marked value has an argument in it, or a part of that. */
export function isAbout(mark: Mark, argument: ArgumentPath): boolean {
  return holds(mark, argument) || (mark.path.length > 0 && startsWith(mark.path, argument));
}

/** Whether it marks all the arguments, as they came. */
export function isWhole({ path, how }: Mark): boolean {
  return path.length === 0 && how === "same";
}

export type Scalar = string | number | boolean | null | undefined;

/** Something that a run does with marked values, or any work that it does. */
export interface Step {
  /**
   * - `decides`: a condition that is known. `doubts`: one that is not. `tests`: one that only asks whether a value is there.
   * - `clamps` and `defaults`: another value is taken in its place.
   * - `forwards`: a call of code that is out of sight.
   * - `drives`: work that is done here, such as a loop, a wait or a change of state.
   * - `holds`: it goes into something that may never be used.
   * - `replies`: it is in the result. `panics`: it is unwrapped, and absent.
   */
  readonly kind:
    | "decides"
    | "doubts"
    | "tests"
    | "clamps"
    | "defaults"
    | "forwards"
    | "drives"
    | "holds"
    | "replies"
    | "panics";
  readonly at: Span;
  readonly marks: readonly Mark[];
  /** The way that was taken, the value that was put in, or the name that was called. */
  readonly detail?: Scalar;
  /** In a run with an argument given: the numbers that are handed on, and known. */
  readonly numbers?: readonly number[] | undefined;
  /** The arm that a `match` takes. */
  readonly arm?: Span | undefined;
  /** Only some of the run's paths come to it. */
  readonly isConditional: boolean;
}

export function isWork({ kind }: Pick<Step, "kind">): boolean {
  return kind === "forwards" || kind === "drives";
}

/** What became of one call, along every path that it may take. */
export interface Trace {
  readonly steps: readonly Step[];
  /** The conditions that were not known, so that both ways were taken. */
  readonly forks: ReadonlySet<Span>;
  /** Every path ends in an error. */
  readonly fails: boolean;
  /** Some code was too long or too deep to run. */
  readonly isCut: boolean;
}

/** One read of an argument. */
export interface Read {
  readonly name: StringValue;
  readonly path: ArgumentPath;
  /** It takes a field of a type that the arguments were parsed into. */
  readonly isTyped: boolean;
  /** Its name is written in the function that takes this tool's calls, or in a helper, or in code that runs beside it. */
  readonly place: "handler" | "helper" | "beside";
  /** Such as `as_u64`. */
  accessor?: StringValue | undefined;
  /** A smaller integer type that the value is then converted to. */
  narrowing?: string | undefined;
  /** It stands in for another argument, or the project's own code supplies it. */
  isMeant?: boolean;
  /** Where it is absent, the code has a value of its own for it. */
  hasStandIn?: boolean;
}

/** A constant that the code holds an argument, or its length, against. */
export interface Comparison {
  readonly path: ArgumentPath;
  readonly value: string | number;
  readonly at: Span;
  readonly place: Read["place"];
}

export interface Validation {
  readonly validator: "full" | "slots" | "unknown";
  readonly at: Span;
}

/** What an argument, or all of them, is parsed with. */
export type Parser =
  | { readonly kind: "serde"; readonly type: RustType }
  | { readonly kind: "zod"; readonly schema: ZodSchema }
  | { readonly kind: "pydantic"; readonly schema: PydanticSchema };

/** The same for two parsers that go by one definition. */
export function identityOf(parser: Parser): unknown {
  switch (parser.kind) {
    case "zod":
      return parser.schema;
    case "pydantic":
      return parser.schema.model;
    case "serde":
      return parser.type.kind === "named" ? parser.type.definition : parser.type.kind;
  }
}

export interface Parse {
  readonly path: ArgumentPath;
  readonly parser: Parser;
  readonly at: Span;
}
