import { existsSync } from "node:fs";
import { withBaseline } from "../config/baseline";
import type { Sources } from "../edits/sources";
import { TEST_ATTRIBUTE } from "../languages/rust/test-code";
import { compareTexts, remember } from "../model/collections";
import { milder, type Finding } from "../model/finding";
import { labelOf } from "../model/tool";
import { lintAmong, lintList, lintProblem, lintSample, toFindings } from "../rules/lint";
import { RULE_NAMES } from "../rules/registry";
import { Silencers } from "../rules/silencing";
import { invalidConfig } from "../rules/syntax/invalid-config";
import { checkSilencer, unusedIgnore } from "../rules/syntax/unused-ignore";
import type { Sample } from "../samples/judge";
import { isConfigFile, type Configs } from "./configs";
import type { IndexedFile, ToolIndex } from "./tool-index";

/** Gathers the findings in a file: from its own tools and samples, and from tools that borrow from it. */
export class Findings {
  private readonly ofEntries = new WeakMap<IndexedFile, Finding[]>();

  constructor(
    private readonly index: ToolIndex,
    private readonly configs: Configs,
    private readonly sources: Sources,
  ) {}

  /** What is wrong with a file's tools in text that they take from other files. */
  elsewhereFor(file: string): Finding[] {
    const own = this.index.entry(file);
    if (!own || own.dependencies.files.size === 0) return [];
    const away = this.silencersOf(file)
      .sift(this.ofEntry(own))
      .filter(({ at }) => at.unit.file !== file);
    return [...Map.groupBy(away, ({ at }) => at.unit.file)].flatMap(([lender, findings]) =>
      this.silencersOf(lender).sift(findings),
    );
  }

  in(file: string, samples: readonly Sample[]): Finding[] {
    const { context } = this.configs.of(file);
    if (isConfigFile(file))
      return this.configs
        .problemsIn(file)
        .flatMap((report) => toFindings(invalidConfig, report, context.settings));
    const own = this.index.entry(file);
    const dependants = this.index.dependantsOf(file);
    const source = { file, text: this.sources.textOf(file) };

    const borrowed = dependants.flatMap((entry) => {
      const here = this.ofEntry(entry).filter(({ at }) => at.unit.file === file);
      return here.length > 0 ? this.silencersOf(entry.source.file).sift(here) : [];
    });
    if (!own && borrowed.length === 0) return [];
    const silencers = this.silencersOf(file);
    const all = [
      ...(own ? this.ofEntry(own) : []),
      ...borrowed,
      ...samples.flatMap((sample) => lintSample(sample, context)),
    ];
    const findings = silencers.sift(all).filter(({ at }) => at.unit.file === file);

    // A comment can only be called unused where everything that it might silence was checked.
    const isChecked = (own?.reading.tools.length ?? 0) + samples.length + borrowed.length > 0;
    if (
      silencers.all.length > 0 &&
      isChecked &&
      !findings.some(({ category }) => category === "syntax")
    ) {
      const tests = own?.isWhole ? -1 : source.text.search(TEST_ATTRIBUTE);
      const reports = silencers.all.flatMap((each) =>
        tests >= 0 && each.start > tests ? [] : checkSilencer(source, each, RULE_NAMES),
      );
      findings.push(
        ...reports.flatMap((report) => toFindings(unusedIgnore, report, context.settings)),
      );
    }
    return withBaseline(
      inOrderOnce(withSharedCauses(findings)),
      this.configs.baselineOf(file),
      () => existsSync(file),
    );
  }

  private silencersOf(file: string): Silencers {
    const source = { file, text: this.sources.textOf(file) };
    const tools = this.index.entry(file)?.reading.tools ?? [];
    return new Silencers(source, tools, () => this.sources.structureOf(file));
  }

  /** A change of the configuration makes every entry anew. */
  private ofEntry(entry: IndexedFile): Finding[] {
    const all = remember(this.ofEntries, entry, () => this.lint(entry));
    const tools = this.index.toolsIn(entry.source.file);
    if (tools.length === entry.reading.tools.length) return all;
    const kept = new Set(tools);
    return all.filter(({ tool }) => !tool || kept.has(tool));
  }

  private lint({ source, reading }: IndexedFile): Finding[] {
    const { context } = this.configs.of(source.file);
    return reading.problems
      .flatMap((problem) => lintProblem(problem, context.settings))
      .concat(
        reading.tools.flatMap((tool) => lintAmong(tool, reading.tools, context)),
        reading.lists.flatMap((list) => lintList(list, context)),
      );
  }
}

function startOf({ at }: Finding): number {
  return at.unit.start + at.start;
}

/** Which tool a shared finding is given to must not depend on the order in which files were read. */
function toolOrder(a: Finding, b: Finding): number {
  const [first = "", second = ""] = [a, b].map(({ tool }) => tool && labelOf(tool));
  return compareTexts(first, second);
}

/** A cause that several tools share is worded for all of them. */
function withSharedCauses(findings: Finding[]): Finding[] {
  const shared = Map.groupBy(
    findings.filter(({ together }) => together),
    startOf,
  );
  const reports = new Map(
    [...shared].map(([start, all]) => [
      start,
      all[0]?.together?.(all.flatMap(({ share }) => share ?? [])),
    ]),
  );
  return findings.map((each) => {
    const report = each.together && reports.get(startOf(each));
    return report
      ? { ...each, message: report.message, severity: milder(each.severity, report.atMost) }
      : each;
  });
}

/** Text that several tools share gets each finding once. */
function inOrderOnce(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  let offset = -1;
  return findings
    .sort((a, b) => startOf(a) - startOf(b) || toolOrder(a, b))
    .filter((finding) => {
      if (startOf(finding) !== offset) seen.clear();
      offset = startOf(finding);
      const kind = `${finding.rule} ${finding.facet ?? ""} ${finding.at.unit.start + finding.at.end} ${finding.severity}`;
      return !seen.has(kind) && seen.add(kind);
    });
}
