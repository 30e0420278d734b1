import { basename, dirname } from "node:path";
import { parseSpan } from "../languages/json/parse";
import { isKind } from "../model/collections";
import type { Finding, Report } from "../model/finding";
import { toJson } from "../model/json";
import { relativePath } from "../model/paths";
import { spanOf, wholeFile, type SourceFile } from "../model/span";
import { nameOf } from "../model/tool";
import { get, itemsOf, numberOf, type Value } from "../model/value";
import { unusedIgnore } from "../rules/syntax/unused-ignore";
import { serdePrint } from "../runtime/serde";
import { valueJson } from "../runtime/value-json";

export const BASELINE_FILE = "slotlint-baseline.json";
/** Version 1 has no `cause` and no `targets`, so its entries accept any. */
const VERSION = 2;

/** Findings that a project has accepted for now. Entries have no line numbers, so they outlive edits. */
export interface BaselineEntry {
  /** From the baseline's folder. */
  readonly file: string;
  readonly tool: string | null;
  readonly rule: string;
  readonly pointer: string | null;
  /** Tells apart a rule's findings at one place: what a target objects to, or a sample's arguments and its error. */
  readonly cause?: string | undefined;
  readonly targets?: readonly string[] | undefined;
  readonly count: number;
}

export interface Baseline {
  readonly file: string;
  readonly entries: readonly BaselineEntry[];
  /** The entries again, by `placeOf`. */
  readonly byPlace: ReadonlyMap<string, readonly BaselineEntry[]>;
  /** A baseline with a problem accepts no finding. */
  readonly problems: readonly Report[];
}

function placeOf({ tool, rule, pointer }: BaselineEntry): string {
  return [tool ?? "", rule, pointer ?? "-"].join("\0");
}

export function entryKey(entry: BaselineEntry): string {
  return [entry.file, placeOf(entry), entry.cause, entry.targets].join("\0");
}

/** The findings of piped text, such as a server's fresh list, are filed under a name like `<stdin>`. */
export function isPiped(file: string): boolean {
  return /^<.*>$/.test(basename(file));
}

export function entryForFinding(
  { at, tool, rule, pointer, facet, targets, call }: Finding,
  baselineFile: string,
): BaselineEntry {
  return {
    file: relativePath(dirname(baselineFile), at.unit.file),
    tool: (tool && nameOf(tool)) ?? null,
    rule,
    pointer: pointer ?? null,
    cause: call ? `${serdePrint(valueJson, call)} ${facet ?? ""}`.trim() : targets && facet,
    targets: targets?.toSorted(),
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
    (get(item, "targets")?.kind ?? "array") === "array" &&
    get(item, "count")?.kind === "number";
  const stray = itemsOf(list).find((item) => !isEntry(item));
  const first = [
    problem,
    (numberOf(version) ?? 0) > VERSION && {
      at: version ?? value,
      message: "This baseline is from a newer Slotlint, so it is not applied. Update Slotlint.",
    },
    (![1, VERSION].includes(numberOf(version) ?? 0) || list?.kind !== "array") && {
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
    byPlace: Map.groupBy(entries, placeOf),
    problems: first ? [first] : [],
  };
}

function merge(entries: readonly BaselineEntry[]): BaselineEntry[] {
  return [...Map.groupBy(entries, entryKey)]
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

/** Marks the findings of one file that the baseline holds. A server's list that is in no file goes by its tools alone. */
export function withBaseline(
  findings: Finding[],
  baseline: Baseline | undefined,
  isOnDisk: () => boolean,
): Finding[] {
  if (!baseline || baseline.entries.length === 0) return findings;
  const used = new Map<BaselineEntry, number>();
  return findings.map((finding) => {
    const own = entryForFinding(finding, baseline.file);
    const isListed = finding.tool?.surroundings === "traffic";
    const entry = baseline.byPlace.get(placeOf(own))?.find((each) => {
      const { file, cause = own.cause, targets = own.targets, count } = each;
      return (
        (file === own.file || (isListed && (isPiped(file) || !isOnDisk()))) &&
        cause === own.cause &&
        (own.targets ?? []).every((target) => targets?.includes(target)) &&
        (used.get(each) ?? 0) < count
      );
    });
    if (!entry || !canBeAccepted(finding)) return finding;
    used.set(entry, (used.get(entry) ?? 0) + 1);
    return { ...finding, isInBaseline: true };
  });
}
