import { TEST_ATTRIBUTE } from "../languages/rust/test-code";
import type { Finding } from "../model/finding";
import type { Tool } from "../model/tool";
import { lintList, lintProblem, lintSample, lintTool, toFindings } from "../rules/lint";
import { RULE_NAMES } from "../rules/registry";
import { Silencers } from "../rules/silencing";
import { invalidConfig } from "../rules/syntax/invalid-config";
import { checkSilencer, unusedIgnore } from "../rules/syntax/unused-ignore";
import type { Sample } from "../samples/judge";
import type { Host } from "../schema/outline";
import { isConfigFile, type Configs } from "./configs";
import type { Texts } from "./texts";
import type { Entry, ToolIndex } from "./tool-index";

/** Gathers what lands in a file: from its own tools and samples, and from tools that borrow from it. */
export class Findings {
  private readonly ofTools = new WeakMap<Tool, { host: Host; findings: Finding[] }>();

  constructor(
    private readonly index: ToolIndex,
    private readonly configs: Configs,
    private readonly texts: Texts,
  ) {}

  ofTool(tool: Tool, host: Host): Finding[] {
    let kept = this.ofTools.get(tool);
    if (kept?.host !== host)
      this.ofTools.set(tool, (kept = { host, findings: lintTool(tool, host) }));
    return kept.findings;
  }

  in(file: string, samples: readonly Sample[]): Finding[] {
    const { host, mistakes } = this.configs.of(file);
    if (isConfigFile(file))
      return mistakes.flatMap((report) => toFindings(invalidConfig, report, host.settings));
    const own = this.index.entry(file);
    const dependants = this.index.dependantsOf(file);
    const source = own?.source ?? (dependants.length > 0 ? this.texts.source(file) : undefined);
    if (!source) return [];

    const silencers = new Silencers(source, own?.reading.tools ?? []);
    const borrowed = dependants.flatMap((entry) => {
      const theirs = new Silencers(entry.source, entry.reading.tools);
      return this.ofEntry(entry).filter(
        (finding) => finding.at.unit.file === file && !theirs.silence(finding),
      );
    });
    const all = [
      ...(own ? this.ofEntry(own) : []),
      ...borrowed,
      ...samples.flatMap((sample) => lintSample(sample, host)),
    ];
    const findings = all.filter(
      (finding) => !silencers.silence(finding) && finding.at.unit.file === file,
    );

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
        ...reports.flatMap((report) => toFindings(unusedIgnore, report, host.settings)),
      );
    }
    return inOrderOnce(findings);
  }

  private ofEntry({ source, reading }: Entry): Finding[] {
    const { host } = this.configs.of(source.file);
    const findings = reading.problems.flatMap((problem) => lintProblem(problem, host.settings));
    for (const tool of reading.tools)
      for (const finding of this.ofTool(tool, host)) findings.push(finding);
    return findings.concat(reading.lists.flatMap((list) => lintList(list, host)));
  }
}

function startOf({ at }: Finding): number {
  return at.unit.start + at.start;
}

/** Text that several tools share gets each finding once. */
function inOrderOnce(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  let offset = -1;
  return findings
    .sort((a, b) => startOf(a) - startOf(b))
    .filter((finding) => {
      if (startOf(finding) !== offset) seen.clear();
      offset = startOf(finding);
      const kind = `${finding.rule} ${finding.facet ?? ""} ${finding.at.unit.start + finding.at.end} ${finding.severity}`;
      return !seen.has(kind) && seen.add(kind);
    });
}
