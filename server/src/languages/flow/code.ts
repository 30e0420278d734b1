import type { Parser } from "../../model/handler";
import type { RustType } from "../../model/rust-type";
import type { Location, Span } from "../../model/span";
import type { StringValue, Value } from "../../model/value";

/** A handler's code, in the terms that Rust and TypeScript share. Each language lowers its own to this. */
export type Expression = {
  readonly at: Span;
  /** What it comes to as a constant. */
  readonly value: () => Value;
} & Form;

export type Form =
  | { readonly kind: "other" }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "member"; readonly object: Expression; readonly key: Expression }
  | CallForm
  | {
      readonly kind: "binary";
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  /** `!`, `typeof`, Rust's `?`, or a cast to the type that it names. */
  | { readonly kind: "unary"; readonly operator: string; readonly operand: Expression }
  | { readonly kind: "function"; readonly code: () => FunctionCode }
  | { readonly kind: "block"; readonly statements: () => readonly Expression[] }
  /** With `isTest`, the pattern may fail to match, as in `if let`. */
  | {
      readonly kind: "let";
      readonly pattern: Pattern;
      readonly init: Expression;
      readonly isTest?: boolean;
      /** The `else` of a Rust `let`. */
      readonly otherwise?: Expression | undefined;
    }
  | { readonly kind: "assign"; readonly target: Expression; readonly source: Expression }
  | { readonly kind: "if"; readonly test: Expression; readonly branches: readonly Expression[] }
  | {
      readonly kind: "match";
      readonly subject: Expression;
      /** Given an offset in the file, it may leave out the arms that do not hold it. */
      readonly arms: (around?: number) => readonly Arm[];
    }
  | {
      readonly kind: "loop";
      readonly pattern: Pattern;
      readonly over: Expression;
      readonly body: Expression;
    }
  | { readonly kind: "return"; readonly result: Expression }
  /** An object, an array or a tuple. A part with no key is spread into it. */
  | {
      readonly kind: "group";
      readonly parts: readonly (readonly [key: string | undefined, Expression])[];
    };

export interface CallForm {
  readonly kind: "call";
  readonly name: StringValue;
  /** The path before the name, such as `u8` in `u8::try_from`. */
  readonly owner?: string | undefined;
  /** For a call that has no name, as in `table[key](..)`, this is what is called. */
  readonly receiver: Expression | undefined;
  readonly args: readonly Expression[];
  /** The functions of the project that it may call. Undefined if they are too many, or only known at run time. */
  readonly callees: (receiverType: RustType | undefined) => readonly FunctionCode[] | undefined;
  /** A method whose name is so usual that one in the project may only be a namesake. */
  readonly hasUsualName?: boolean;
  /** What it parses its argument with. `unknown` is a parser that cannot be read. */
  readonly parser: () => Parser | "unknown" | "none";
}

export interface Arm {
  readonly at: Span;
  readonly pattern: Pattern;
  readonly guard?: Expression | undefined;
  readonly body: () => Expression;
}

export type Pattern = PatternForm & {
  /** The expressions in it: its default, and its computed keys. */
  readonly uses?: readonly Expression[];
};

type PatternForm =
  | { readonly kind: "bind"; readonly name: string; readonly fallback?: Expression | undefined }
  | { readonly kind: "constant"; readonly constant: Expression }
  /** `Some(x)`, `Ok(x)` or a variant around one value. `None` has no `inner`. */
  | { readonly kind: "wrapped"; readonly name: string; readonly inner: Pattern | undefined }
  | {
      readonly kind: "fields";
      readonly fields: readonly (readonly [StringValue, Pattern])[];
      readonly rest?: Pattern | undefined;
    }
  | { readonly kind: "either"; readonly options: readonly Pattern[] }
  | { readonly kind: "range"; readonly at: Span };

export const WILDCARD: Pattern = { kind: "bind", name: "_" };

export interface Parameter {
  readonly pattern: Pattern;
  readonly at: Span;
  /** It takes all the remaining arguments of a call. */
  readonly isRest?: boolean;
  /** By its type: raw JSON, a type that a framework may parse into, or neither. Undefined without a type. */
  readonly takes?: "json" | "typed" | "other" | undefined;
  readonly type?: (() => RustType) | undefined;
}

export interface FunctionCode {
  readonly name: string;
  readonly at: Span;
  readonly parameters: readonly Parameter[];
  readonly body: () => Expression;
  /** The function around each call of its name. Undefined if there are too many to look into. */
  readonly callers: () => readonly Caller[] | undefined;
}

export interface Caller {
  readonly code: FunctionCode;
  readonly call: Location;
}
