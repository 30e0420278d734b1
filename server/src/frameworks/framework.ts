import type { JsonObject } from "../model/json";
import type { Flavour, FrameworkUse, PublishingFault, Rejected } from "../model/tool";
import type { Release } from "./releases";

/** One way to declare a tool. */
export interface DeclarationForm {
  /** The export that is called, or `Class.method` for a method of one. */
  readonly call: string;
  /** Where the schema stands: under one of these keys of an options object, or else as an argument. */
  readonly schemaKeys?: readonly string[];
  /** The name is an argument of its own. */
  readonly isNamedFirst?: boolean;
  /** The name is the key that a set of tools lists it under. */
  readonly isNamedByKey?: boolean;
}

/** A TypeScript framework, as data. It is recognised by what a call resolves to. */
export interface Framework {
  readonly name: string;
  readonly title: string;
  readonly package: string;
  /** The module specifiers that it is imported by. */
  readonly from: RegExp;
  readonly forms: readonly DeclarationForm[];
  /** Where its tools are sent. */
  readonly flavour: Flavour;
  /** What it runs on the arguments of a tool with a plain JSON Schema. */
  readonly withJson: FrameworkUse["runs"];
  readonly publishing: Publishing;
  /** The releases that are modelled, the oldest first. Ranges overlap where it is not known which release made a change. */
  readonly releases: readonly FrameworkRelease[];
  readonly misuses: readonly Misuse[];
  /** The text for a rejected call. The first whose range has a possible version holds, if it has them all. */
  readonly repairs: readonly (readonly [range: string, (rejected: Rejected) => string])[];
}

/** How some releases differ from a framework's `publishing`. */
export interface FrameworkRelease extends Release, Partial<Publishing> {
  /** And how they differ with some releases of Zod 4. */
  readonly withZod?: readonly [range: string, Partial<Publishing>];
}

/** How a Zod schema becomes JSON Schema. */
export interface Publishing {
  /** The options for zod-to-json-schema, and those for Zod 4's `toJSONSchema`. */
  readonly options: Readonly<Record<3 | 4, object>>;
  readonly rewrite?: ((schema: JsonObject, major: 3 | 4) => JsonObject) | undefined;
  /** With any of these steps in it, a schema is published without its limits. */
  readonly losesLimitsWith?: Readonly<Record<3 | 4, RegExp>> | undefined;
  /** The conversion throws on each of these steps, though Zod's own does not. */
  readonly throwsOn?: Partial<Record<3 | 4, RegExp>> | undefined;
  /** It is not known how a schema is published and checked whose steps match this. They are joined by spaces, the last first. */
  readonly unknownAt?: Partial<Record<3 | 4, RegExp>> | undefined;
  /** `null` for an optional field is taken out before the arguments are parsed. */
  readonly dropsNulls?: boolean;
  /** What comes of a type that Zod 4 cannot publish, as a clause. */
  readonly whenUnrepresentable: string;
}

/** What a framework is given as a tool's schema. `wrapped` is an object inside an effect or `optional`. */
export type Given = "shape" | "object" | "wrapped" | "union" | "intersection" | "json";

/** A kind of schema that a framework does not take as its author would think. */
export interface Misuse {
  readonly given: readonly Given[];
  /** Each of these narrows it: to one form, key or Zod, or to versions. */
  readonly call?: string;
  readonly key?: string;
  readonly zod?: 3 | 4;
  readonly only?: string;
  readonly unless?: string;
  readonly effect: "hidden" | "broken";
  readonly says: string;
  readonly needs?: NonNullable<PublishingFault["remedy"]>["needs"];
}

/** A function that marks a plain JSON Schema for a framework. */
export interface Adapter {
  readonly framework: string;
  readonly from: RegExp;
  readonly name: string;
  readonly runs: FrameworkUse["runs"];
}

export function packageNameOf(specifier: string): string {
  return /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
}
