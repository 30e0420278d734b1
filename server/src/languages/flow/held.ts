import type { ArgumentPath, Parse, Read } from "../../model/handler";
import type { RustType } from "../../model/rust-type";
import type { Span } from "../../model/span";
import { unknownValue, type Value } from "../../model/value";
import type { Expression, FunctionCode } from "./code";

/** An argument, or something made from one that still stands for it, such as its length. */
export interface HeldArgument {
  readonly kind: "argument";
  readonly path: ArgumentPath;
  /** Once it has been parsed. */
  readonly type?: RustType | undefined;
  /** The read that it comes from, for as long as it is that very value. */
  readonly read?: Read | undefined;
  /** It is known to be there, as inside `Some(..)`, so a fallback is not for its absence. */
  readonly isPresent?: boolean | undefined;
  /** It has been through arithmetic, so its limits are not those of the schema. */
  readonly isScaled?: boolean | undefined;
  /** The parse that it comes from, until its failure has been dealt with. */
  readonly parse?: Parse | undefined;
}

export interface Closure {
  readonly kind: "closure";
  readonly code: () => FunctionCode;
  readonly locals: Locals;
  /** It has been called, or what it does cannot matter. */
  isAccountedFor?: boolean;
}

/** What an expression is known to hold. */
export type Held =
  | HeldArgument
  | { readonly kind: "bundle"; readonly parts: ReadonlyMap<string, Held> }
  /** Something that may have the arguments as a member. */
  | { readonly kind: "request" }
  | Closure
  | { readonly kind: "other"; readonly expression?: Expression };

export const OTHER: Held = { kind: "other" };

export const ALL_ARGUMENTS: HeldArgument = { kind: "argument", path: [] };

export class Locals {
  private readonly own = new Map<string, Held>();

  constructor(private readonly outer?: Locals) {}

  get(name: string): Held | undefined {
    return this.own.get(name) ?? this.outer?.get(name);
  }

  /** Whether some code names a local that holds arguments or a closure. */
  matterIn(code: string): boolean {
    for (const [name, { kind }] of this.own)
      if (kind !== "other" && code.includes(name)) return true;
    return this.outer?.matterIn(code) ?? false;
  }

  declare(name: string, held: Held): void {
    this.own.set(name, held);
  }

  assign(name: string, held: Held): void {
    if (this.own.has(name) || !this.outer) this.own.set(name, held);
    else this.outer.assign(name, held);
  }
}

/** The arguments that something holds, at any depth. */
export function argumentsIn(held: Held, seen?: Set<Held>): HeldArgument[] {
  if (held.kind === "argument") return [held];
  if (held.kind !== "bundle" || seen?.has(held)) return [];
  const visited = (seen ?? new Set()).add(held);
  return [...held.parts.values()].flatMap((part) => argumentsIn(part, visited));
}

/** A bundle is only made of parts that do. */
export function carriesArguments({ kind }: Held): boolean {
  return kind === "argument" || kind === "bundle" || kind === "request";
}

export function bundleOf(parts: readonly Held[]): Held {
  const carriers = parts.filter(carriesArguments);
  if (carriers.length < 2) return carriers[0] ?? OTHER;
  return { kind: "bundle", parts: new Map(carriers.map((part, index) => [`…${index}`, part])) };
}

export function constantOf(held: Held | undefined, at: Span): Value {
  return (held?.kind === "other" ? held.expression?.value() : undefined) ?? unknownValue(at);
}

/** The same argument, after something was computed from it. */
export function derivedFrom({ path, type, isScaled }: HeldArgument): HeldArgument {
  return { kind: "argument", path, type, isScaled };
}

export function scaled(held: HeldArgument): HeldArgument {
  return { ...derivedFrom(held), isScaled: true };
}

export function present(held: Held, isPresent = true): Held {
  return held.kind === "argument" ? { ...held, isPresent } : held;
}
