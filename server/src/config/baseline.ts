import { dirname } from "node:path";
import { parseSpan } from "../languages/json/parse";
import { groupBy, isKind } from "../model/collections";
import type { Finding, Report } from "../model/finding";
import { toJson } from "../model/json";
import { relativePath } from "../model/paths";
import { spanOf, wholeFile, type SourceFile } from "../model/span";
import { nameOf } from "../model/tool";
import { get, itemsOf, numberOf, type Value } from "../model/value";
import { unusedIgnore } from "../rules/syntax/unused-ignore";

export const BASELINE_FILE = "slotlint-baseline.json";
const VERSION = 1;

/** Findings that a project has accepted for now. Entries have no line numbers, so they outlive edits. */
export interface BaselineEntry {
  /** From the baseline's folder. */
  readonly file: string;
  readonly tool: string | null;
  readonly rule: string;
  readonly pointer: string | null;
  readonly count: number;
}

export interface Baseline {
  readonly file: string;
  readonly entries: readonly BaselineEntry[];
  readonly counts: ReadonlyMap<string, number>;
  /** A baseline with a problem accepts no finding. */
  readonly problems: readonly Report[];
}

export function entryKey({ file, tool, rule, pointer }: BaselineEntry): string {
  return [file, tool ?? "", rule, pointer ?? "-"].join("\0");
}

export function entryForFinding(
  { at, tool, rule, pointer }: Finding,
  baselineFile: string,
): BaselineEntry {
  return {
    file: relativePath(dirname(baselineFile), at.unit.file),
    tool: (tool && nameOf(tool)) ?? null,
    rule,
    pointer: pointer ?? null,
    count: 1,
  };
}

/** What cannot be read hides other findings, so it is never accepted. */
export function canBeAccepted({ category, rule }: Finding): boolean {
  return category !== "syntax" || rule === unusedIgnore.name;
}

export function parseBaseline(source: SourceFile): Baseline {
  const { value, problem } = parseSpan(spanOf(wholeFile(source)));
  const [version, list] = [get(value, "version"), get(value, "findings")];
  const isEntry = (item: Value): boolean =>
    ["file", "rule"].every((key) => get(item, key)?.kind === "string") &&
    ["tool", "pointer"].every((key) => isKind(get(item, key), "string", "null")) &&
    get(item, "count")?.kind === "number";
  const stray = itemsOf(list).find((item) => !isEntry(item));
  const first = [
    problem,
    (numberOf(version) ?? 0) > VERSION && {
      at: version ?? value,
      message: "This baseline is from a newer Slotlint, so it is not applied. Update Slotlint.",
    },
    (numberOf(version) !== VERSION || list?.kind !== "array") && {
      at: version ?? spanOf(value.unit, 0, 1),
      message: `A baseline has \`"version": ${VERSION}\` and a list of \`findings\`, so this one is not applied.`,
    },
    stray && {
      at: stray,
      message:
        "An entry has a `file`, `tool`, `rule`, `pointer` and `count`, so this baseline is not applied.",
    },
  ].find(Boolean);
  const entries = first
    ? []
    : merge(itemsOf(list).map((item) => toJson(item) as unknown as BaselineEntry));
  return {
    file: source.file,
    entries,
    counts: new Map(entries.map((entry) => [entryKey(entry), entry.count])),
    problems: first ? [first] : [],
  };
}

function merge(entries: readonly BaselineEntry[]): BaselineEntry[] {
  return [...groupBy(entries, entryKey)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, same]) =>
      same[0] ? { ...same[0], count: same.reduce((sum, { count }) => sum + count, 0) } : [],
    );
}

/** One entry a line, so that two branches' changes merge. */
export function printBaseline(entries: readonly BaselineEntry[]): string {
  const lines = merge(entries).map((entry) => `\n    ${JSON.stringify(entry)}`);
  return `{\n  "version": ${VERSION},\n  "findings": [${lines.join(",")}${lines.length > 0 ? "\n  " : ""}]\n}\n`;
}

/** Marks the findings of one file that the baseline holds. */
export function withBaseline(findings: Finding[], baseline: Baseline | undefined): Finding[] {
  if (!baseline || baseline.entries.length === 0) return findings;
  const used = new Map<string, number>();
  return findings.map((finding) => {
    const key = entryKey(entryForFinding(finding, baseline.file));
    used.set(key, (used.get(key) ?? 0) + 1);
    const isAccepted =
      canBeAccepted(finding) && (used.get(key) ?? 0) <= (baseline.counts.get(key) ?? 0);
    return isAccepted ? { ...finding, isInBaseline: true } : finding;
  });
}
