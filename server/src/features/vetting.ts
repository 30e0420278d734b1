import { leavesFilesWhole } from "../edits/damage";
import type { Finding } from "../model/finding";
import { code, listOf } from "../model/phrasing";
import { sameSpan } from "../model/span";
import { lintTool } from "../rules/lint";
import type { CheckContext } from "../validators/context";
import type { WrittenFix } from "./fixes";
import type { Project } from "./project";

function kindOf({ rule, facet = "", severity }: Finding): string {
  return `${rule} ${facet} ${severity}`;
}

/** The errors and warnings of which there are more than before. */
export function addedFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const known = Map.groupBy(before, kindOf);
  return [...Map.groupBy(after, kindOf)]
    .flatMap(([kind, findings]) => findings.slice(known.get(kind)?.length ?? 0))
    .filter(({ severity }) => severity === "error" || severity === "warning");
}

/** Reads the edited text again. A fix that would damage it or introduce an error is left out, and one that would add a warning says so. */
export function vetted(
  fix: WrittenFix,
  finding: Finding,
  context: CheckContext,
  project: Project,
): WrittenFix | undefined {
  const { tool } = finding;
  if (!leavesFilesWhole(fix.edits, project)) return undefined;
  if (!tool || finding.category === "sample") return fix;
  const edited = project.afterEdits(tool, fix.edits);
  if (!edited || edited.hasProblem) return undefined;
  const others = project
    .findingsOf(tool)
    .filter((each) => !sameSpan(each.at, finding.at) || kindOf(each) !== kindOf(finding));
  const added = addedFindings(others, lintTool(edited, context));
  const errors = added.filter(({ severity }) => severity === "error");
  // Correcting a word can bring to light mistakes that it hid. The fix is not blamed for those.
  const onlyUncovers =
    finding.severity === "error" && errors.every(({ category }) => category === "schema");
  if (errors.length > 0 && !onlyUncovers) return undefined;
  const warned = new Set(
    added.filter(({ severity }) => severity === "warning").map(({ rule }) => code(rule)),
  );
  if (warned.size === 0) return fix;
  return {
    ...fix,
    title: `${fix.title} (adds a warning: ${listOf([...warned])})`,
    safety: fix.safety === "safe" && finding.severity !== "error" ? "unsafe" : fix.safety,
  };
}
