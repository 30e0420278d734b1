import type { End } from "../../frameworks/releases";
import type { PythonEnum, PythonModel, PydanticSchema } from "../../model/python-type";
import type { Span, Unit } from "../../model/span";
import { unknownValue, type UnknownValue, type Value, type Written } from "../../model/value";
import { Budget } from "../budget";
import type { Lookups } from "../lookups";
import type { Question } from "../questions";
import type { Arguments } from "./arguments";
import type { Definition } from "./names";
import type { Node } from "./parser";
import type { ProjectFacts } from "./project-facts";
import { treeOf } from "./syntax";

/** What is known of a value that is not JSON. */
export type Meaning =
  | External
  | FunctionMeaning
  | ClassMeaning
  | { readonly kind: "module"; readonly path: string }
  /** A parameter of a function that is not being called. `typed` is an instance of its annotation. */
  | { readonly kind: "parameter"; readonly owner: string; readonly typed: () => Value | undefined }
  | { readonly kind: "generic"; readonly base: Value; readonly args: readonly Value[] }
  | { readonly kind: "union"; readonly options: readonly Value[] };

/** Something of a package's, by its dotted name. In that, `()` stands for the result of a call. */
export interface External {
  readonly kind: "external";
  readonly path: string;
  /** Those of the last call on the way to it, and of the one before. */
  readonly args?: Arguments | undefined;
  readonly earlierArgs?: Arguments | undefined;
}

export interface FunctionMeaning {
  readonly kind: "function";
  /** With its decorators. */
  readonly node: Node;
  readonly scope: Scope;
  /** What it is a method of. */
  readonly self?: ClassMeaning | undefined;
  /** Code gives it another `__name__`. */
  readonly isRenamed?: boolean | undefined;
  /** A decorator has been applied, which may use its arguments, or even change its signature. */
  readonly wrapping?: "calls" | "reshapes" | undefined;
}

export interface ClassMeaning {
  readonly kind: "class" | "instance";
  /** Only its head. */
  readonly node: Node;
  readonly scope: Scope;
}

export interface Frame {
  /** Where the function starts. */
  readonly place: string;
  readonly argument: (name: string) => Value | undefined;
  readonly outer: Frame | undefined;
}

/** A call that hands a function to a framework. */
export interface Registration {
  /** What is called. */
  readonly path: string;
  readonly options: Arguments | undefined;
  /** What its server was made with. */
  readonly server: Arguments | undefined;
  readonly fn: Value;
  readonly at: Span;
}

/** What the evaluation of one site shares. */
export class Evaluation {
  readonly budget = new Budget();
  /** The models that schemas were made from, by their classes. */
  readonly published = new Map<Unit, PydanticSchema>();
  /** Which item each loop is at, and all of them, in the order in which they were met. */
  readonly loops = new Map<string, { turn: number; items: readonly Value[] }>();
  /** What the model that is being read does with other keys. A dataclass or a `TypedDict` in it does the same. */
  extra: PythonModel["extra"] = "ignore";
  /** The releases that the project allows differ in something that was read. */
  isInDoubt = false;

  constructor(
    readonly lookups: Lookups<Definition>,
    readonly facts: ProjectFacts,
    readonly end: End,
    readonly meanings: Meaning[] = [],
    readonly definitions = new Map<Unit, PythonModel | PythonEnum>(),
  ) {}

  /** For what a handler uses, in which a problem is not the tool's. */
  apart(): Evaluation {
    return new Evaluation(this.lookups, this.facts, this.end, this.meanings, this.definitions);
  }
}

/** Where an expression is evaluated. */
export interface Scope {
  readonly unit: Unit;
  readonly evaluation: Evaluation;
  readonly frame?: Frame | undefined;
  /** Where registrations go. Code that is only looked up makes none. */
  readonly registrations?: Registration[] | undefined;
}

export interface Resolved {
  readonly definition: Definition;
  readonly scope: Scope;
}

export function lookUp(
  { evaluation, frame }: Scope,
  at: Span,
  question: Question,
): Resolved | undefined {
  const answer = evaluation.lookups.ask(at, question);
  return answer && { definition: answer.found, scope: { unit: answer.unit, evaluation, frame } };
}

/** Undefined for a definition with a syntax error, which spoils the tool that needs it. */
export function nodeOf({ definition, scope: { unit, evaluation } }: Resolved): Node | undefined {
  const { root, error } = treeOf(unit, definition.indent);
  if (error === undefined) return root;
  evaluation.budget.fail("syntax", { unit, start: error, end: error + 1 }, SYNTAX_ERROR);
  return undefined;
}

/** The path of a text that is only known at run time. */
export const SOME_TEXT = "builtins.str()";

export const SYNTAX_ERROR = "This is not valid Python, so the tool is not checked.";

export function spanAt({ unit }: Scope, { start, end }: Node): Written {
  return { unit, start, end, syntax: "python" };
}

export function placeOf({ unit }: Scope): string {
  return `${unit.file} ${unit.start}`;
}

export function meaning(known: Meaning, at: Span, { evaluation }: Scope): UnknownValue {
  return { ...unknownValue(at), handle: evaluation.meanings.push(known) - 1 };
}

export function external(path: string, at: Span, scope: Scope, args?: Arguments): UnknownValue {
  return meaning({ kind: "external", path, args }, at, scope);
}

export function meaningOf(value: Value | undefined, { evaluation }: Scope): Meaning | undefined {
  return value?.kind === "unknown" ? evaluation.meanings[value.handle ?? -1] : undefined;
}

/** The dotted name of what is external, also as the base of `Name[..]`. Empty for anything else. */
export function pathOf(value: Value | undefined, scope: Scope): string {
  const known = meaningOf(value, scope);
  if (known?.kind === "generic") return pathOf(known.base, scope);
  return known?.kind === "external" ? known.path : "";
}
