import { remember } from "../model/collections";
import type { Problem } from "../model/finding";
import { unitOf, type SourceFile, type Unit } from "../model/span";
import type { Tool } from "../model/tool";
import { Lookups, stillHold, type Find, type Found, type Lookup, type Stretch } from "./lookups";
import type { Reading } from "./reading";

/** Where a declaration seems to be. Finding sites is cheap, and is done afresh on every edit. */
export interface Site extends Stretch {
  /** Tells apart the arrays that sites stand in. */
  readonly list: number | undefined;
}

export interface Outcome {
  readonly tool?: Tool | undefined;
  readonly problem?: Problem | undefined;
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
}

/** Reads the sites whose text or look-ups have changed, and keeps the tools of the others. */
export function readSites<S extends Site, F extends Found>(
  source: SourceFile,
  sites: readonly S[],
  previous: Reading | undefined,
  { find, read }: SiteReader<S, F>,
): Reading {
  const old = previous?.units;
  const growth = source.text.length - (old?.fileLength ?? 0);

  function reuse(site: S, oldStart: number): ReadUnit | undefined {
    const kept = old?.byStart.get(oldStart);
    if (kept?.key !== site.key || kept.unit.text !== source.text.slice(site.start, site.end)) {
      return undefined;
    }
    old?.byStart.delete(oldStart);
    kept.unit.start = site.start;
    return stillHold(kept.lookups, find) ? kept : undefined;
  }

  function readAfresh(site: S): ReadUnit {
    const unit = unitOf(source, site.start, site.end);
    const lookups = new Lookups(find);
    const { tool, problem } = read(site, unit, lookups);
    return { tool, problem, unit, key: site.key, lookups: lookups.made };
  }

  const byStart = new Map<number, ReadUnit>();
  const lists = new Map<number | S, Tool[]>();
  const tools: Tool[] = [];
  const problems: Problem[] = [];
  for (const site of sites) {
    // A site before the edit has not moved, and one after it has moved by the file's growth.
    const current = reuse(site, site.start) ?? reuse(site, site.start - growth) ?? readAfresh(site);
    byStart.set(site.start, current);
    if (current.problem) problems.push(current.problem);
    if (!current.tool) continue;
    tools.push(current.tool);
    remember(lists, site.list ?? site, () => []).push(current.tool);
  }
  const units = { fileLength: source.text.length, byStart };
  return { tools, lists: [...lists.values()], problems, units };
}
