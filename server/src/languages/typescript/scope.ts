import type * as TS from "typescript";
import type { Adapter } from "../../frameworks/framework";
import type { End } from "../../frameworks/releases";
import { LATER_ZOD, type ZodRelease } from "../../frameworks/zod-releases";
import type { Span, Unit } from "../../model/span";
import {
  stringValue,
  unknownValue,
  type ArrayValue,
  type ObjectValue,
  type StringValue,
  type Syntax,
  type UnknownValue,
  type Value,
  type Written,
} from "../../model/value";
import { Budget } from "../budget";
import type { Lookups } from "../lookups";
import type { Question } from "../questions";
import type { Definition } from "./names";
import type { ParsedFile } from "./parse";
import type { FunctionNode } from "./syntax";
import type { ZodNode } from "./zod/library";
import type { Derived } from "./zod/publish";

/** What is known of a value that is not JSON. */
export type Meaning =
  | { readonly kind: "undefined" }
  | PackageMeaning
  | { readonly kind: "module"; readonly file: string }
  | FunctionMeaning
  | ClassMeaning
  /** It comes from a parameter of a function that is not being called. `typed` goes by its annotation. */
  | { readonly kind: "parameter"; readonly fn: TS.Node; readonly typed: () => Value | undefined }
  /** This object or array, or else an empty one. */
  | { readonly kind: "perhaps"; readonly value: ObjectValue | ArrayValue }
  | { readonly kind: "zod"; readonly node: ZodNode }
  | { readonly kind: "regexp"; readonly literal: string; readonly at: Span };

/** An export of a package, and the members and `new`s that were applied to it. */
export interface PackageMeaning {
  readonly kind: "package";
  readonly specifier: string;
  readonly path: readonly string[];
  readonly versions: string;
}

export interface FunctionMeaning {
  readonly kind: "function";
  readonly node: FunctionNode;
  readonly scope: Scope;
}

export interface ClassMeaning {
  readonly kind: "class" | "instance";
  readonly node: TS.ClassLikeDeclaration;
  readonly scope: Scope;
}

/** The arguments of a function that is being called. Each use evaluates one anew, so that it counts. */
export interface Frame {
  readonly fn: TS.Node;
  readonly args: readonly (() => Value)[];
  readonly outer: Frame | undefined;
}

/** The state of reading one site. */
export interface Evaluation {
  readonly lookups: Lookups<Definition>;
  readonly budget: Budget;
  /** By an unknown value's `handle`. They hold syntax trees, which a tool must not keep alive. */
  readonly meanings: Meaning[];
  /** The JSON Schemas that were handed to a framework's adapter, such as `jsonSchema()`. */
  readonly adapted: { readonly schema: Span; readonly adapter: Adapter; readonly at: Span }[];
  readonly zod: ZodState;
}

export interface ZodState {
  /** The end to go by where the project may have several releases of a library, and whether that was needed. */
  readonly end: End;
  isInDoubt: boolean;
  /** Of Zod 4, as the project's import of it shows. */
  release: ZodRelease;
  /** The project gives Zod its own words for errors. */
  readonly hasErrorMap: boolean;
  /** By the frame or the class that a call was made in. */
  readonly made: Map<Frame | TS.Node | undefined, Map<TS.Node, Value>>;
  /** What the user's own code turned into JSON Schema. */
  readonly converted: Derived[];
}

/** Where an expression is evaluated. */
export interface Scope extends Evaluation {
  readonly file: ParsedFile;
  readonly unit: Unit;
  readonly frame?: Frame | undefined;
  /** What `this` is, where a member is read through a subclass. */
  readonly self?: ClassMeaning | undefined;
}

export function newScope(
  file: ParsedFile,
  unit: Unit,
  lookups: Lookups<Definition>,
  end: End = "newest",
  hasErrorMap = false,
): Scope {
  const zod = {
    end,
    isInDoubt: false,
    release: LATER_ZOD,
    hasErrorMap,
    made: new Map(),
    converted: [],
  };
  return { file, unit, lookups, budget: new Budget(), meanings: [], adapted: [], zod };
}

export function spanAt({ unit, file }: Scope, node: TS.Node, syntax?: Syntax): Written {
  return { unit, start: node.getStart(file.tree) - unit.start, end: node.end - unit.start, syntax };
}

/** A copy of a node's text that does not keep the whole file alive. */
export function kept(text: string): string {
  return ` ${text}`.slice(1);
}

export function nameAt(
  scope: Scope,
  node: TS.Node & { text: string },
  syntax?: Syntax,
): StringValue {
  return stringValue(spanAt(scope, node, syntax), kept(node.text));
}

export function meaning(known: Meaning, at: Span, { meanings }: Evaluation): UnknownValue {
  return { ...unknownValue(at), handle: meanings.push(known) - 1 };
}

export function meaningOf(value: Value | undefined, { meanings }: Evaluation): Meaning | undefined {
  return value?.kind === "unknown" ? meanings[value.handle ?? -1] : undefined;
}

/** The same, where a parameter stands for what its type annotation names. */
export function typedMeaningOf(value: Value | undefined, scope: Scope): Meaning | undefined {
  const known = meaningOf(value, scope);
  return known?.kind === "parameter" ? meaningOf(known.typed(), scope) : known;
}

export function isFunctionValue(value: Value, scope: Scope): boolean {
  return meaningOf(value, scope)?.kind === "function";
}

/** What is computed from some values is unknown, but still comes from a parameter if one of them does. */
export function unknownFrom(
  parts: readonly (Value | undefined)[],
  at: Span,
  scope: Scope,
): UnknownValue {
  const source = parts
    .map((part) => meaningOf(part, scope))
    .find((known) => known?.kind === "parameter");
  return source ? meaning({ ...source, typed: () => undefined }, at, scope) : unknownValue(at);
}

export interface Resolved {
  readonly definition: Definition;
  readonly scope: Scope;
}

export function lookUp(scope: Scope, at: Span, question: Question): Resolved | undefined {
  const answer = scope.lookups.ask(at, question);
  if (!answer) return undefined;
  const { found: definition, unit } = answer;

  const file = definition.origin.kind === "node" ? definition.origin.file : scope.file;
  return { definition, scope: { ...scope, file, unit } };
}
