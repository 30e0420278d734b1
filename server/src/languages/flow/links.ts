import { remember } from "../../model/collections";
import type { Mark, Parser } from "../../model/handler";
import type { Span } from "../../model/span";
import type { Expression, FunctionCode } from "./code";
import { Summaries } from "./summaries";

/** A place in the source, with a linker's own number for the scope that it stands in. */
export interface Site {
  readonly at: Span;
  readonly home: number;
}

/** An export of a package or a global, and the members that were taken from it. */
export interface Origin {
  readonly package: string;
  readonly path: readonly string[];
}

/** What a name outside the running code stands for. */
export type Denotation =
  | {
      readonly kind: "function";
      readonly code: FunctionCode;
      readonly home: number;
      readonly self?: Site | undefined;
    }
  /** Something of the project's that has members. The site is its type. */
  | { readonly kind: "object"; readonly type: Site }
  | { readonly kind: "external"; readonly origin: Origin }
  | { readonly kind: "constant"; readonly init: Expression; readonly home: number };

export type Linked = Extract<Denotation, { kind: "function" }>;

/** Resolves names for one tool, by path, import or declared type, and never by a likeness of names. */
export interface Linker {
  name(name: string, site: Site): Denotation | undefined;
  /** What a name would be if it were not the project's own. */
  foreign?(name: string, site: Site): Denotation | undefined;
  /** A method, or else a field, of a value of some type. */
  member(name: string, type: Site, isCalled: boolean): Denotation | undefined;
  /** The parser that a type or an expression gives. */
  parser(site: Site): Parser | undefined;
  /** All of a function of which only the head was given. The site is its name. */
  whole?(site: Site): FunctionCode | undefined;
  /** Does work once for all the tools that need it. What it gives may hold no `home`. */
  shared<T>(key: object, work: () => T): T;
}

/**
 * Remembers a linker's answers. A linker holds syntax trees, and only works while its tool is read.
 * The first run takes every path, so later runs find here what they need.
 */
export class Links {
  /** The calls that were entered. Later runs enter no others. With each are the arguments that it was given. */
  readonly entered = new Map<Expression, readonly Mark[]>();
  readonly summaries = new Summaries();
  private readonly answers = new Map<Span, Answer[]>();

  constructor(private linker: Linker | undefined) {}

  seal(): void {
    this.linker = undefined;
    this.summaries.prune();
  }

  name(name: string, site: Site): Denotation | undefined {
    return this.ask(site, name, () => this.linker?.name(name, site));
  }

  foreign(name: string, site: Site): Denotation | undefined {
    return this.ask(site, "#foreign", () => this.linker?.foreign?.(name, site));
  }

  member(name: string, type: Site, isCalled: boolean): Denotation | undefined {
    const question = `.${name}${isCalled ? "()" : ""}`;
    return this.ask(type, question, () => this.linker?.member(name, type, isCalled));
  }

  parser(site: Site): Parser | undefined {
    return this.ask(site, "#parser", () => this.linker?.parser(site));
  }

  whole(site: Site): FunctionCode | undefined {
    return this.ask(site, "#whole", () => this.linker?.whole?.(site));
  }

  /** Links of its own, so that the work asks all its questions itself. */
  shared<T>(key: object, work: (links: Links) => T): T {
    const { linker } = this;
    return linker ? linker.shared(key, () => work(new Links(linker))) : work(this);
  }

  private ask<T>({ at, home }: Site, question: string, find: () => T): T {
    const given = remember(this.answers, at, () => []);
    const known = given.find((each) => each.home === home && each.question === question);
    if (known) return known.answer as T;
    const answer = find();
    given.push({ home, question, answer });
    return answer;
  }
}

interface Answer {
  readonly home: number;
  readonly question: string;
  readonly answer: unknown;
}
