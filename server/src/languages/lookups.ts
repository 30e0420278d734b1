import { remember } from "../model/collections";
import {
  spanOf,
  standsAt,
  unitOf,
  type Extent,
  type SourceFile,
  type Span,
  type Unit,
} from "../model/span";
import type { Reference } from "../model/tool";
import { keyOfQuestion, type Find, type Question } from "./questions";

/** A range of text whose reading depends only on that text, its `key`, and its look-ups. */
export interface KeyedExtent extends Extent {
  /** Whatever else the reading takes from the surroundings. */
  readonly key: string;
}

export interface Found extends KeyedExtent {
  readonly source: SourceFile;
  /** A function is always a unit of its own, so that a fix never copies its local names out of it. */
  readonly isFunction?: boolean;
}

export interface Lookup {
  readonly from: Unit;
  readonly offset: number;
  readonly question: Question;
  readonly answer: { readonly unit: Unit; readonly key: string } | undefined;
}

interface Answer<F> {
  readonly found: F;
  readonly unit: Unit;
}

/** By the piece of lowered code that it was done on. */
const sharedWork = new WeakMap<object, { result: unknown; lookups: readonly Lookup[] }>();

/** Answers questions for one site, and notes each question and answer, misses too. */
export class Lookups<F extends Found> {
  readonly made: Lookup[] = [];
  readonly references: Reference[] = [];
  private readonly adopted = new Set<object>();
  private readonly noted = new Map<Unit, Set<string>>();
  private readonly asked = new Map<Unit, Map<string, Answer<F> | undefined>>();

  constructor(private readonly find: Find<F>) {}

  ask(use: Span, question: Question): Answer<F> | undefined {
    const { unit: from, start: offset } = use;
    const name = keyOfQuestion(question);
    const asked = remember(this.asked, from, () => new Map());
    return remember(asked, `${offset} ${name}`, () => {
      const found = this.find(from.file, from.start + offset, question);
      if (!found) {
        this.note(name, { from, offset, question, answer: undefined });
        return undefined;
      }
      const unit = isWithin(found, from) && !found.isFunction ? from : unitFor(found);
      if (unit !== from)
        this.note(name, { from, offset, question, answer: { unit, key: found.key } });
      const definition = spanOf(unit, found.start - unit.start, found.end - unit.start);
      this.references.push({ name, use, definition });
      return { found, unit };
    });
  }

  /** Does work once for all sites. Each of them then depends on what that work asked. */
  shared<T>(key: object, work: () => T): T {
    const done = sharedWork.get(key);
    if (done && this.adopted.has(key)) return done.result as T;
    this.adopted.add(key);
    if (done?.lookups.every((lookup) => this.stillHolds(lookup))) {
      this.made.push(...done.lookups);
      return done.result as T;
    }
    this.asked.clear();
    this.noted.clear();
    const start = this.made.length;
    const result = work();
    sharedWork.set(key, { result, lookups: this.made.slice(start) });
    return result;
  }

  private stillHolds({ from, offset, question, answer }: Lookup): boolean {
    const found = this.find(from.file, from.start + offset, question);
    return found ? unitFor(found) === answer?.unit && found.key === answer.key : !answer;
  }

  /** A name that leads out of a unit means the same anywhere in it, so it is noted once. */
  private note(name: string, lookup: Lookup): void {
    const { from, answer } = lookup;
    const noted = remember(this.noted, from, () => new Set());
    const identity = answer ? `${name} ${answer.unit.start} ${answer.key}` : name;
    if (!noted.has(identity)) this.made.push(lookup);
    noted.add(identity);
  }
}

/** By a version of a file, so that a definition is held, and its code lowered, once for all who use it. */
const units = new WeakMap<SourceFile, Map<string, Unit>>();

function unitFor({ source, start, end }: Found): Unit {
  const known = remember(units, source, () => new Map());
  return remember(known, `${start} ${end}`, () => unitOf(source, start, end));
}

function isWithin({ source, start, end }: Found, unit: Unit): boolean {
  return source.file === unit.file && unit.start <= start && end <= unit.start + unit.text.length;
}

/**
 * Asks each question again, and moves the unit of each answer to where its text now is. Gives whether
 * all the answers read the same. `moved` holds the units that this reading has placed already.
 */
export function relocate(lookups: readonly Lookup[], find: Find<Found>, moved: Set<Unit>): boolean {
  return lookups.every(({ from, offset, question, answer }) => {
    const found = find(from.file, from.start + offset, question);
    if (!found || !answer) return !found && !answer;
    const { source, start, end, key } = found;
    const { unit } = answer;
    if (key !== answer.key || source.file !== unit.file || end - start !== unit.text.length)
      return false;
    if (moved.has(unit)) return unit.start === start;
    if (!standsAt(unit, source.text, start)) return false;
    unit.start = start;
    moved.add(unit);
    return true;
  });
}
