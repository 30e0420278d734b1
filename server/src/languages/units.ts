import { remember } from "../model/collections";
import { differenceBetween } from "../model/difference";
import type { Problem } from "../model/finding";
import { standsAt, unitOf, type SourceFile, type Unit } from "../model/span";
import type { Tool } from "../model/tool";
import { Lookups, relocate, type Found, type KeyedExtent, type Lookup } from "./lookups";
import type { Find } from "./questions";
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
  readonly text: string;
  readonly facts: string;
  readonly byStart: Map<number, ReadUnit>;
}

export interface SiteReader<S extends Site, F extends Found> {
  /** What the whole file's reading takes from its project. If that changes, no unit is kept. */
  readonly facts: string;
  readonly find: Find<F>;
  readonly read: (site: S, unit: Unit, lookups: Lookups<F>) => Outcome;
  /** The calls of these functions. */
  readonly callsOf?: (names: readonly string[]) => readonly S[];
}

/** Finds the unit of the last reading whose text now stands at an offset, if any does. */
export function unchangedUnits(
  text: string,
  previous: ReadUnits | undefined,
): (start: number) => ReadUnit | undefined {
  if (!previous) return () => undefined;
  const edit = differenceBetween(previous.text, text);
  function movedBy(distance: number, start: number): ReadUnit | undefined {
    const kept = previous?.byStart.get(start - distance);
    if (!kept) return undefined;
    const isBefore = distance === 0 && start + kept.unit.text.length <= edit.start;
    const isAfter = distance === edit.growth && start - distance >= edit.end;
    return isBefore || isAfter || standsAt(kept.unit, text, start) ? kept : undefined;
  }
  return (start) => movedBy(0, start) ?? movedBy(edit.growth, start);
}

/** Reads the sites whose text or look-ups have changed, and keeps the tools of the others. */
export function readSites<S extends Site, F extends Found>(
  source: SourceFile,
  sites: readonly S[],
  { previous, only }: ReadOptions,
  { facts, find, read, callsOf }: SiteReader<S, F>,
): Reading {
  const old = previous?.units?.facts === facts ? previous.units : undefined;
  const unchangedAt = unchangedUnits(source.text, old);
  const moved = new Set<Unit>();
  function reuse(site: S): ReadUnit | undefined {
    const kept = unchangedAt(site.start);
    if (kept?.key !== site.key || kept.unit.text.length !== site.end - site.start) return undefined;
    old?.byStart.delete(kept.unit.start);
    kept.unit.start = site.start;
    return relocate(kept.lookups, find, moved) ? kept : undefined;
  }

  function readAfresh(site: S): ReadUnit {
    const unit = unitOf(source, site.start, site.end);
    const lookups = new Lookups(find);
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
  const units = { text: source.text, facts, byStart };
  return { tools, lists: [...lists.values()], problems, units, wrappers: [...wrappers.keys()] };
}
