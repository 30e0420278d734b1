import { only } from "../model/collections";
import { milder, type Finding, type Problem, type Report } from "../model/finding";
import type { Settings } from "../model/settings";
import { locate, sameSpan } from "../model/span";
import type { Tool } from "../model/tool";
import type { Sample } from "../samples/judge";
import { oncePerTool, type CheckContext } from "../validators/context";
import { toolTreeOf } from "../validators/tool-tree";
import { attempt } from "./attempt";
import { PROBLEM_RULES, SAMPLE_RULES, TOOL_RULES } from "./registry";
import type { RuleInfo } from "./rule";

/** A report as the configuration would have it: at its severity, or not at all. */
export function toFindings(
  rule: RuleInfo,
  report: Report,
  settings: Settings,
  tool?: Tool,
): Finding[] {
  const { name, category } = rule;
  const level = settings.rules[name] ?? settings.rules[category] ?? rule.severity;
  if (level === "off" || settings.allow.includes(report.keyword ?? "")) return [];
  // Spelt out, so that all findings have one shape in V8. A spread is several times slower.
  const finding: Finding = {
    rule: name,
    category,
    severity: milder(level, report.atMost),
    tool,
    at: report.at,
    message: report.message,
    pointer: report.pointer,
    related: report.related,
    faded: report.faded,
    keyword: report.keyword,
    targets: report.targets,
    facet: report.facet,
    explains: report.explains,
    unless: report.unless,
    share: report.share,
    together: report.together,
    proves: report.proves,
    example: report.example,
    fixes: report.fixes,
  };
  return [finding];
}

function run<R>(rule: RuleInfo, context: CheckContext, check: () => readonly R[]): readonly R[] {
  return attempt(context, rule.name, check) ?? [];
}

/** One cause gives one finding. */
function withoutConsequences(findings: Finding[], isSure: (cause: Finding) => boolean): Finding[] {
  const causes = findings.filter((finding) => finding.explains && isSure(finding));
  if (causes.length === 0) return findings;
  return findings.filter(
    (finding) => !causes.some((cause) => cause !== finding && cause.explains?.(finding)),
  );
}

/** A part that a schema repeats has the same findings each time, on the same text. */
function oncePerPlace(findings: Finding[]): Finding[] {
  const places = Map.groupBy(
    findings,
    ({ rule, facet = "", severity, at }) =>
      `${rule} ${facet} ${severity} ${JSON.stringify(locate(at))}`,
  );
  return places.size === findings.length
    ? findings
    : [...places.values()].flatMap((same) => same.slice(0, 1));
}

export function lintTool(tool: Tool, context: CheckContext, rules = TOOL_RULES): Finding[] {
  if (tool.hasProblem) return [];
  const tree = toolTreeOf(tool, context);
  const findings: Finding[] = [];
  for (const rule of rules) {
    for (const report of run(rule, context, () => rule.check(tree))) {
      findings.push(...toFindings(rule, report, context.settings, tool));
    }
  }
  const own = withoutConsequences(oncePerPlace(findings), ({ unless }) => !unless);
  if (!tool.alternative || own.length === 0) return own;
  // Only what holds for both versions is sure to be true.
  const others = lintTool(tool.alternative, context, rules);
  return own.filter(({ rule, at }) =>
    others.some((other) => other.rule === rule && sameSpan(other.at, at)),
  );
}

const LIST_RULES = TOOL_RULES.filter((rule) => rule.checkList);

const findingsOfTool = oncePerTool((tool, context) => lintTool(tool, context));

/** A tool's findings, less those that another tool of its file accounts for. */
export function lintAmong(tool: Tool, siblings: readonly Tool[], context: CheckContext): Finding[] {
  const own = findingsOfTool(tool, context);
  if (!own.some(({ unless }) => unless)) return own;
  const standing = own.filter(({ unless }) => !unless?.(siblings));
  return withoutConsequences(standing, () => true);
}

const findingsAsList = oncePerTool((tool, context) => runListRules([tool], context));

/** What only shows across tools that are sent together. Most lists have one tool. */
export function lintList(tools: readonly Tool[], context: CheckContext): Finding[] {
  const single = only(tools);
  return single ? findingsAsList(single, context) : runListRules(tools, context);
}

function runListRules(tools: readonly Tool[], context: CheckContext): Finding[] {
  return LIST_RULES.flatMap((rule) =>
    run(rule, context, () => rule.checkList?.(tools, context) ?? []).flatMap((report) =>
      toFindings(rule, report, context.settings, report.tool),
    ),
  );
}

export function lintProblem(problem: Problem, settings: Settings): Finding[] {
  const { at, message } = problem;
  return PROBLEM_RULES.filter((rule) => rule.kind === problem.kind).flatMap((rule) =>
    toFindings(rule, { at, message }, settings),
  );
}

export function lintSample(sample: Sample, context: CheckContext): Finding[] {
  if (sample.problem) return lintProblem(sample.problem, context.settings);
  const tool = sample.judgement?.tree.tool;
  const call = sample.judgement?.args ?? sample.item;
  return SAMPLE_RULES.flatMap((rule) =>
    run(rule, context, () => rule.check(sample)).flatMap((report) =>
      toFindings(rule, report, context.settings, tool).map((finding) => ({ ...finding, call })),
    ),
  );
}
