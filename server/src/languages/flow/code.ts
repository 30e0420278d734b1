import type { Scalar } from "../../model/handler";
import type { Span } from "../../model/span";

/**
 * A handler's code, in terms that every language shares. It is plain data, and holds no syntax tree,
 * so a tool can keep it and run it again.
 */
export type Expression = { readonly at: Span } & Form;

export type Form =
  | { readonly kind: "literal"; readonly value: Scalar }
  | { readonly kind: "name"; readonly name: string }
  | MemberForm
  | CallForm
  /** The operators of JavaScript. Others are lowered to calls of built-ins. */
  | {
      readonly kind: "binary";
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: "unary";
      /** `?` is Rust's, and `&` a reference that the operand can be changed through. */
      readonly operator: "!" | "-" | "+" | "typeof" | "await" | "?" | "&";
      readonly operand: Expression;
    }
  | { readonly kind: "function"; readonly code: FunctionCode }
  | { readonly kind: "record"; readonly tag?: string; readonly parts: readonly Part[] }
  | { readonly kind: "list"; readonly parts: readonly Expression[] }
  | { readonly kind: "spread"; readonly operand: Expression }
  | { readonly kind: "text"; readonly parts: readonly Expression[] }
  | { readonly kind: "variant"; readonly name: string; readonly parts: readonly Expression[] }
  | {
      readonly kind: "block";
      readonly statements: readonly Expression[];
      readonly hasValue: boolean;
    }
  /** Its value is whether the pattern fits. */
  | {
      readonly kind: "let";
      readonly pattern: Pattern;
      readonly init: Expression;
      readonly type?: Span | undefined;
    }
  | { readonly kind: "assign"; readonly target: Expression; readonly source: Expression }
  | IfForm
  | MatchForm
  | LoopForm
  | {
      readonly kind: "exit";
      readonly how: "return" | "throw" | "break" | "continue";
      readonly label?: string | undefined;
      readonly result?: Expression | undefined;
    }
  | TryForm
  /** What has no form here. Its parts are run, and go out of sight. Without them, nothing is known of the run. */
  | { readonly kind: "opaque"; readonly parts: readonly Expression[] | undefined };

export type Of<Kind extends Form["kind"]> = Extract<Expression, { readonly kind: Kind }>;

interface MemberForm {
  readonly kind: "member";
  readonly object: Expression;
  readonly key: Expression;
  /** It gives nothing, and does not fail, where the object is absent. */
  readonly isOptional?: boolean;
}

interface CallForm {
  readonly kind: "call";
  readonly callee: Expression;
  readonly args: readonly Expression[];
  /** The names of the last arguments, where those are given by name. `SPLAT` stands for a dictionary of them. */
  readonly labels?: readonly string[] | undefined;
  readonly isNew?: boolean;
  /** The type that the call names for its result. */
  readonly type?: Span | undefined;
}

/** A part with no key is spread into the record. */
export type Part = readonly [key: Expression | undefined, value: Expression];

interface IfForm {
  readonly kind: "if";
  /** A chain of `else if` is flat, however long it is. */
  readonly cases: readonly (readonly [test: Expression, body: Expression])[];
  readonly otherwise?: Expression | undefined;
}

interface MatchForm {
  readonly kind: "match";
  readonly subject: Expression;
  readonly arms: readonly Arm[];
  /** It is a `switch`: an arm runs on into the next, and a wildcard is tried last. */
  readonly fallsThrough?: boolean;
}

export interface Arm {
  readonly pattern: Pattern;
  readonly guard?: Expression | undefined;
  readonly body: Expression;
}

interface LoopForm {
  readonly kind: "loop";
  readonly label?: string | undefined;
  readonly each?: readonly [Pattern, over: Expression] | undefined;
  readonly test?: Expression | undefined;
  readonly step?: Expression | undefined;
  readonly body: Expression;
}

interface TryForm {
  readonly kind: "try";
  readonly body: Expression;
  readonly rescue: Arm | undefined;
  readonly cleanup: Expression | undefined;
}

export type Pattern =
  | { readonly kind: "bind"; readonly name: string }
  | { readonly kind: "default"; readonly inner: Pattern; readonly value: Expression }
  /** It fits a value for which `test` holds, where the value is called `SUBJECT`. */
  | { readonly kind: "test"; readonly test: Expression }
  | { readonly kind: "constant"; readonly value: Expression }
  | { readonly kind: "variant"; readonly name: string; readonly parts: readonly Pattern[] }
  | {
      readonly kind: "fields";
      readonly fields: readonly (readonly [key: Expression, Pattern])[];
      readonly rest?: Pattern | undefined;
    }
  | { readonly kind: "any" | "all"; readonly options: readonly Pattern[] };

export const WILDCARD: Pattern = { kind: "bind", name: "_" };

/** Names that no source can spell. */
export const SUBJECT = "#subject";
export const SELF = "#self";
export const SPLAT = "**";

export interface Parameter {
  readonly pattern: Pattern;
  readonly at: Span;
  readonly type?: Span | undefined;
  /** It takes all the remaining arguments of a call. */
  readonly isRest?: boolean;
  /** What a call names it by. `SPLAT` takes all the names that no other parameter has. */
  readonly label?: string;
}

/** A helper that is given no argument is only entered if it is as short as this, as one that words an error is. */
export const SHORT_HELPER = 400;

export interface FunctionCode {
  readonly name: string;
  /** Its name, or all of it if it has none. */
  readonly at: Span;
  readonly parameters: readonly Parameter[];
  readonly body: Expression;
  readonly resultType?: Span | undefined;
  /** Its body is long, and has not been lowered. Its linker does that if it is entered. */
  readonly isHead?: boolean;
}

export function literal(value: Scalar, at: Span): Expression {
  return { kind: "literal", value, at };
}

/** A call of something in the language's table of built-ins that has no name in the source. */
export function intrinsic(name: string, args: readonly Expression[], at: Span): Expression {
  return { kind: "call", callee: { kind: "name", name: `#${name}`, at }, args, at };
}
