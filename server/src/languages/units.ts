import { remember } from "../model/collections";
import type { Problem } from "../model/finding";
import { unitOf, type SourceFile, type Unit } from "../model/span";
import type { Tool } from "../model/tool";
import { Lookups, relocate, type Find, type Found, type Lookup, type KeyedExtent } from "./lookups";
import type { Reading, ReadOptions } from "./reading";

/** Where a declaration seems to be. Finding sites is cheap, and is done afresh on every edit. */
export interface Site extends KeyedExtent {
  /** Tells apart the arrays that sites stand in. */
  readonly list: number | undefined;
}

export interface Outcome {
  /** One, unless the site calls a wrapper that declares several. */
  readonly tools: readonly Tool[];
  readonly problem?: Problem | undefined;
  /** The function around the site, if its parameters name the tool. Then its calls are the declarations. */
  readonly wrapper?: string | undefined;
}

interface ReadUnit extends Outcome {
  readonly unit: Unit;
  readonly key: string;
  readonly lookups: readonly Lookup[];
}

export interface ReadUnits {
  readonly fileLength: number;
  readonly byStart: Map<number, ReadUnit>;
}

export interface SiteReader<S extends Site, F extends Found> {
  readonly find: Find<F>;
  readonly read: (site: S, unit: Unit, lookups: Lookups<F>) => Outcome;
  /** The calls of these functions. */
  readonly callsOf?: (names: readonly string[]) => readonly S[];
}

/** The unit of the last reading whose text now stands at an offset, if any does. */
export function unchangedAt(
  { text }: SourceFile,
  start: number,
  previous: Reading | undefined,
): ReadUnit | undefined {
  const old = previous?.units;
  if (!old) return undefined;
  const ifHere = (kept: ReadUnit | undefined): ReadUnit | undefined =>
    kept?.unit.text === text.slice(start, start + (kept?.unit.text.length ?? 0)) ? kept : undefined;
  // A unit before the edit has not moved, and one after it has moved by the file's growth.
  return (
    ifHere(old.byStart.get(start)) ?? ifHere(old.byStart.get(start - text.length + old.fileLength))
  );
}

/** Reads the sites whose text or look-ups have changed, and keeps the tools of the others. */
export function readSites<S extends Site, F extends Found>(
  source: SourceFile,
  sites: readonly S[],
  { previous, only }: ReadOptions,
  { find, read, callsOf }: SiteReader<S, F>,
): Reading {
  const moved = new Set<Unit>();
  const borrowed = new Map<string, Unit>();
  function reuse(site: S): ReadUnit | undefined {
    const kept = unchangedAt(source, site.start, previous);
    if (kept?.key !== site.key || kept.unit.text.length !== site.end - site.start) return undefined;
    previous?.units?.byStart.delete(kept.unit.start);
    kept.unit.start = site.start;
    return relocate(kept.lookups, find, moved) ? kept : undefined;
  }

  function readAfresh(site: S): ReadUnit {
    const unit = unitOf(source, site.start, site.end);
    const lookups = new Lookups(find, borrowed);
    const { tools, problem, wrapper } = read(site, unit, lookups);
    const { made, references } = lookups;
    const traced = references.length > 0 ? tools.map((tool) => ({ ...tool, references })) : tools;
    return { tools: traced, problem, wrapper, unit, key: site.key, lookups: made };
  }

  const byStart = new Map<number, ReadUnit>();
  const done: [S, ReadUnit][] = [];
  const wrappers = new Map<string, boolean>();
  for (let round = sites; round.length > 0;) {
    const known = wrappers.size;
    for (const site of round) {
      if (byStart.has(site.start) || (only !== undefined && site.start !== only)) continue;
      const current = reuse(site) ?? readAfresh(site);
      byStart.set(site.start, current);
      done.push([site, current]);
      if (current.wrapper !== undefined) wrappers.set(current.wrapper, false);
    }
    round = [...wrappers.keys()].slice(known).flatMap((name) => {
      const calls = callsOf?.([name]) ?? [];
      wrappers.set(name, calls.length > 0);
      return calls;
    });
  }

  const lists = new Map<number | S, Tool[]>();
  const tools: Tool[] = [];
  const problems: Problem[] = [];
  for (const [site, current] of wrappers.size > 0
    ? done.sort(([a], [b]) => a.start - b.start)
    : done) {
    if (current.problem) problems.push(current.problem);
    if (wrappers.get(current.wrapper ?? "")) continue;
    for (const tool of current.tools) {
      tools.push(tool);
      remember(lists, site.list ?? site, () => []).push(tool);
    }
  }
  const units = { fileLength: source.text.length, byStart };
  return { tools, lists: [...lists.values()], problems, units, wrappers: [...wrappers.keys()] };
}
