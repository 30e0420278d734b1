import type { RustType, TypeDefinition } from "../../model/rust-type";
import type { Span, Unit } from "../../model/span";
import type { Syntax, Value, Written } from "../../model/value";
import { Budget } from "../budget";
import type { Lookups } from "../lookups";
import type { Question } from "../questions";
import type { CrateFacts } from "./cargo";
import type { RustFile } from "./file";
import type { Definition } from "./names";
import type { Run, Tokens } from "./tokens";
import type { Generics } from "./types";

/** Where an expression is evaluated. */
export interface Scope {
  readonly file: RustFile;
  readonly tokens: Tokens;
  readonly unit: Unit;
  /** The arguments of the helper being evaluated. Each use evaluates one anew, so that it counts. */
  readonly args: ReadonlyMap<string, () => Value>;
  readonly lookups: Lookups<Definition>;
  readonly budget: Budget;
  /** The types that have been read for this tool, by place and arguments. */
  readonly types: Map<string, TypeDefinition>;
  /** What the type parameters of the helper being evaluated stand for. */
  readonly generics: Generics;
  readonly facts: CrateFacts;
  /** The schemas that have been derived from types. */
  readonly derived: { readonly schema: Value; readonly type: RustType }[];
}

export function newScope(
  file: RustFile,
  unit: Unit,
  lookups: Lookups<Definition>,
  facts: CrateFacts,
): Scope {
  return {
    file,
    tokens: file.tokens,
    unit,
    lookups,
    budget: new Budget(),
    args: new Map(),
    types: new Map(),
    generics: new Map(),
    facts,
    derived: [],
  };
}

export function runAt({ tokens, unit }: Scope, { from, to }: Run, syntax?: Syntax): Written {
  const start = (to > from ? tokens.start(from) : tokens.end(from - 1)) - unit.start;
  return { unit, start, end: to > from ? tokens.end(to - 1) - unit.start : start, syntax };
}

/** A token, or the group that it opens. */
export function tokenAt(scope: Scope, token: number, syntax?: Syntax): Written {
  return runAt(scope, { from: token, to: scope.tokens.after(token) }, syntax);
}

/** A token's text, cut from the unit so that it does not keep the whole file alive. */
export function keptText({ tokens, unit }: Scope, token: number): string {
  return unit.text.slice(tokens.start(token) - unit.start, tokens.end(token) - unit.start);
}

/** The source of a run without its white space, for matching small idioms. */
export function compactText({ from, to }: Run, { tokens }: Scope): string {
  return tokens.source.text.slice(tokens.start(from), tokens.end(to - 1)).replace(/\s+/g, "");
}

export interface Resolved {
  readonly definition: Definition;
  readonly scope: Scope;
  readonly whole: Span;
}

export function lookUp(scope: Scope, token: number, question: Question): Resolved | undefined {
  const answer = scope.lookups.ask(tokenAt(scope, token), question);
  if (!answer) return undefined;
  const { found: definition, unit } = answer;
  const file = definition.file ?? scope.file;
  const whole = { unit, start: definition.start - unit.start, end: definition.end - unit.start };
  return { definition, whole, scope: { ...scope, file, tokens: file.tokens, unit } };
}
