import { Budget } from "../budget";
import { problemOf } from "../damage";
import { hasMarker, RUST_MARKER } from "../markers";
import { NOTHING, type Reader } from "../reading";
import { readSites } from "../units";
import { readDeclaration } from "./declarations";
import { RustFile } from "./file";
import { nameFinder } from "./names";
import { findSites } from "./sites";
import { withoutFinalTests } from "./test-code";

export const readRust: Reader = (whole, { resolver, previous, skipTests = false }) => {
  const source = skipTests ? { file: whole.file, text: withoutFinalTests(whole.text) } : whole;
  if (!hasMarker(source.text, RUST_MARKER)) return NOTHING;
  const file = new RustFile(source);
  const { tokens } = file;
  const sites = findSites(file, skipTests);
  const reading = readSites(source, sites, previous, {
    find: nameFinder(file, resolver),
    read(site, unit, lookups) {
      const budget = new Budget();
      const tool = readDeclaration(site, { file, tokens, unit, lookups, budget, args: new Map() });
      // The file's own finding covers unbalanced text, and whatever follows from it.
      const isDamaged = tokens.damageBetween(site.start, site.end) !== undefined;
      return isDamaged ? { tool: tool && { ...tool, damaged: true } } : budget.outcome(tool);
    },
  });

  const [damage] = tokens.damage;
  if (!damage || sites.length === 0) return reading;
  return { ...reading, problems: [problemOf(damage, source), ...reading.problems] };
};
