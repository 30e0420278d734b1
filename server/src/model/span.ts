/**
 * A part of a file that is read on its own: one declaration, or one definition that it uses.
 * Spans count from the unit's start, so an edit elsewhere in the file only has to move `start`.
 */
export interface Unit {
  readonly file: string;
  readonly text: string;
  start: number;
}

export interface Span {
  readonly unit: Unit;
  readonly start: number;
  readonly end: number;
}

/** In UTF-16 offsets. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** A place in a file as it stands now. */
export interface Location extends Extent {
  readonly file: string;
}

export interface SourceFile {
  readonly file: string;
  readonly text: string;
}

export function wholeFile({ file, text }: SourceFile): Unit {
  return { file, text, start: 0 };
}

export function unitOf(source: SourceFile, start: number, end: number): Unit {
  // V8 keeps a whole string alive for any slice of it. A unit outlives many versions of its
  // file, so it gets a copy.
  const text = ` ${source.text.slice(start, end)}`.slice(1);
  return { file: source.file, text, start };
}

/** Whether a unit's text stands at an offset. This is many times faster than `startsWith`. */
export function standsAt(unit: Unit, text: string, start: number): boolean {
  return unit.text === text.slice(start, start + unit.text.length);
}

export function spanOf(unit: Unit, start = 0, end = unit.text.length): Span {
  return { unit, start, end };
}

export function locate({ unit, start, end }: Span): Location {
  return { file: unit.file, start: unit.start + start, end: unit.start + end };
}

export function textOf({ unit, start, end }: Span): string {
  return unit.text.slice(start, end);
}

export function touches({ unit, start, end }: Span, file: string, offset: number): boolean {
  return unit.start + start <= offset && offset <= unit.start + end && unit.file === file;
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.unit === inner.unit && outer.start <= inner.start && inner.end <= outer.end;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.unit === b.unit && a.start === b.start && a.end === b.end;
}

export function contains(outer: Location, inner: Location): boolean {
  return outer.start <= inner.start && inner.end <= outer.end && outer.file === inner.file;
}
