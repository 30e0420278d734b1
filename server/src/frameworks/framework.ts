import type { Flavour, FrameworkUse } from "../model/tool";

/** One way to declare a tool. */
export interface DeclarationForm {
  /** The export that is called, or `Class.method` for a method of one. */
  readonly call: string;
  /** Where the schema stands: under one of these keys of an options object, or else as an argument. */
  readonly schemaKeys?: readonly string[];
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
