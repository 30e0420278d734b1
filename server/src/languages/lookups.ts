import { remember } from "../model/collections";
import { spanOf, unitOf, type SourceFile, type Span, type Unit } from "../model/span";
import type { Reference } from "../model/tool";

/** A stretch of text whose reading depends only on that text, its `key`, and its look-ups. */
export interface KeyedExtent {
  readonly start: number;
  readonly end: number;
  /** Whatever else the reading takes from the surroundings. */
  readonly key: string;
}

export interface Found extends KeyedExtent {
  readonly source: SourceFile;
  /** A function is always a unit of its own, so that text which is valid in a unit is valid anywhere in it. */
  readonly isFunction?: boolean;
}

/** What a name means at an offset of a file, as the files stand now. */
export type Find<F extends Found> = (file: string, offset: number, name: string) => F | undefined;

export interface Lookup {
  readonly from: Unit;
  readonly offset: number;
  readonly name: string;
  readonly answer: { readonly unit: Unit; readonly key: string } | undefined;
}

/** Resolves names for one unit, and notes each question and answer, misses too. */
export class Lookups<F extends Found> {
  readonly made: Lookup[] = [];
  readonly references: Reference[] = [];
  private readonly noted = new Set<string>();
  private readonly asked = new Map<string, { found: F; unit: Unit } | undefined>();

  /** `units` is shared by a whole reading, so that a large definition is held once. */
  constructor(
    private readonly find: Find<F>,
    private readonly units: Map<string, Unit>,
  ) {}

  ask(use: Span, name: string): { found: F; unit: Unit } | undefined {
    const { unit: from, start: offset } = use;
    return remember(this.asked, `${from.file} ${from.start} ${offset} ${name}`, () => {
      const found = this.find(from.file, from.start + offset, name);
      if (!found) {
        this.note({ from, offset, name, answer: undefined });
        return undefined;
      }
      const unit = isWithin(found, from) && !found.isFunction ? from : this.unitFor(found);
      if (unit !== from) this.note({ from, offset, name, answer: { unit, key: found.key } });
      const definition = spanOf(unit, found.start - unit.start, found.end - unit.start);
      this.references.push({ name, use, definition });
      return { found, unit };
    });
  }

  /** A name that leads out of a unit means the same anywhere in it, so it is asked about once. */
  private note(lookup: Lookup): void {
    const { from, name, answer } = lookup;
    const identity = `${from.file} ${from.start} ${name} ${answer?.unit.start ?? ""} ${answer?.key ?? ""}`;
    if (!this.noted.has(identity)) this.made.push(lookup);
    this.noted.add(identity);
  }

  private unitFor({ source, start, end }: F): Unit {
    return remember(this.units, `${source.file} ${start} ${end}`, () => unitOf(source, start, end));
  }
}

function isWithin({ source, start, end }: Found, unit: Unit): boolean {
  return source.file === unit.file && unit.start <= start && end <= unit.start + unit.text.length;
}

/**
 * Asks each question again, and moves the unit of each answer to where its text now is. Gives whether
 * all the answers read the same. `moved` holds the units that this reading has placed already.
 */
export function relocate(lookups: readonly Lookup[], find: Find<Found>, moved: Set<Unit>): boolean {
  return lookups.every(({ from, offset, name, answer }) => {
    const found = find(from.file, from.start + offset, name);
    if (!found || !answer) return !found && !answer;
    const { source, start, end, key } = found;
    const { unit } = answer;
    if (key !== answer.key || source.file !== unit.file || end - start !== unit.text.length)
      return false;
    if (moved.has(unit)) return unit.start === start;
    if (!source.text.startsWith(unit.text, start)) return false;
    unit.start = start;
    return Boolean(moved.add(unit));
  });
}

/** A look-up that is not a name. It may have several answers, which are asked for in turn. */
export interface Question {
  readonly kind: "include" | "macro" | "export" | "method" | "dispatcher" | "validation";
  readonly subject: string;
  readonly turn: number;
}

export function question(kind: Question["kind"], subject: string, turn = 0): string {
  return `${kind} ${turn} ${subject}`;
}

export function questionIn(name: string): Question | undefined {
  const [, kind, turn, subject = ""] = name.includes(" ")
    ? (/^(\w+) (\d+) (.*)/s.exec(name) ?? [])
    : [];
  return kind === undefined
    ? undefined
    : { kind: kind as Question["kind"], subject, turn: Number(turn) };
}

/** All the answers to a question. Undefined if there are more than `most`. */
export function answersInTurn<A>(
  kind: Question["kind"],
  subject: string,
  most: number,
  ask: (name: string) => A | undefined,
): A[] | undefined {
  const all: A[] = [];
  for (let turn = 0; turn <= most; turn++) {
    const next = ask(question(kind, subject, turn));
    if (!next) return all;
    all.push(next);
  }
  return undefined;
}
