import { remember } from "../model/collections";
import { spanOf, unitOf, type SourceFile, type Span, type Unit } from "../model/span";
import type { Reference } from "../model/tool";

/** A stretch of text whose reading depends only on that text, its `key`, and its look-ups. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  /** Whatever else the reading takes from the surroundings. */
  readonly key: string;
}

export interface Found extends Stretch {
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
  private readonly units = new Map<string, Unit>();
  private readonly asked = new Map<string, { found: F; unit: Unit } | undefined>();

  constructor(private readonly find: Find<F>) {}

  ask(use: Span, name: string): { found: F; unit: Unit } | undefined {
    const { unit: from, start: offset } = use;
    return remember(this.asked, `${from.file} ${from.start} ${offset} ${name}`, () => {
      const found = this.find(from.file, from.start + offset, name);
      if (!found) return void this.made.push({ from, offset, name, answer: undefined });
      const unit = isWithin(found, from) && !found.isFunction ? from : this.unitFor(found);
      if (unit !== from) this.made.push({ from, offset, name, answer: { unit, key: found.key } });
      const definition = spanOf(unit, found.start - unit.start, found.end - unit.start);
      this.references.push({ name, use, definition });
      return { found, unit };
    });
  }

  private unitFor({ source, start, end }: F): Unit {
    return remember(this.units, `${source.file} ${start} ${end}`, () => unitOf(source, start, end));
  }
}

function isWithin({ source, start, end }: Found, unit: Unit): boolean {
  return source.file === unit.file && unit.start <= start && end <= unit.start + unit.text.length;
}

/** Asks each question again. While the answers read the same, their units move to where they now are. */
export function stillHold(lookups: readonly Lookup[], find: Find<Found>): boolean {
  return lookups.every(({ from, offset, name, answer }) => {
    const found = find(from.file, from.start + offset, name);
    if (!found || !answer) return !found && !answer;
    const { source, start, end, key } = found;
    if (key !== answer.key || source.file !== answer.unit.file) return false;
    answer.unit.start = start;
    return source.text.slice(start, end) === answer.unit.text;
  });
}
