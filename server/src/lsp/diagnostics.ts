import { basename, join } from "node:path";
import { DiagnosticSeverity, DiagnosticTag, type Diagnostic } from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { Finding, Severity } from "../model/finding";
import { LIMITS } from "../model/limits";
import { locate, type Span } from "../model/span";
import { useSiteOf } from "../model/tool";
import { unknownTool } from "../rules/sample/unknown-tool";
import type { Positions } from "../workspace/positions";
import type { Session } from "./session";

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

const FADED = [DiagnosticTag.Unnecessary];

const RULE_PAGES = URI.file(join(__dirname, "rules")).toString();

/** The build puts each rule's page beside the server, so the link works offline. VS Code opens it rendered. */
function linkTo(rule: string): { href: string } {
  return { href: `${RULE_PAGES}/${rule}.slotlint.md` };
}

/** A finding where a document shows it. One that lies in a closed file stands at the name that leads there. */
export interface Shown {
  readonly finding: Finding;
  readonly at: Span;
}

export function shownIn(session: Session, file: string): Shown[] {
  const { workspace, open, isIndexing } = session;
  // A tool that the first scan has not reached yet is not unknown.
  const own = workspace
    .findingsIn(file)
    .filter(({ rule }) => !isIndexing || rule !== unknownTool.name);
  const away = workspace.findingsElsewhereFor(file).filter(({ at }) => !open.has(at.unit.file));
  return [
    ...own.map((finding) => ({ finding, at: finding.at })),
    ...away.flatMap((finding) =>
      finding.tool ? { finding, at: useSiteOf(finding.at, finding.tool) } : [],
    ),
  ];
}

export function toDiagnostic(
  { finding, at }: Shown,
  session: Session,
  positions: Positions,
): Diagnostic {
  const { can } = session;
  const isAway = at !== finding.at;
  const related = isAway
    ? [{ at: finding.at, message: "It is written here." }, ...(finding.related ?? [])]
    : finding.related;
  return {
    range: positions.range(locate(at)),
    severity: SEVERITIES[finding.isInBaseline ? "hint" : finding.severity],
    code: finding.rule,
    codeDescription: can.ruleLinks ? linkTo(finding.rule) : undefined,
    source: "slotlint",
    message: isAway ? `In ${basename(finding.at.unit.file)}: ${finding.message}` : finding.message,
    tags: finding.faded && !isAway && can.diagnosticTags ? FADED : undefined,
    relatedInformation: can.relatedInformation
      ? related?.map((each) => ({
          location: session.location(locate(each.at), positions),
          message: each.message,
        }))
      : undefined,
  };
}

export function diagnosticsOf(session: Session, file: string): Diagnostic[] {
  const positions = session.positions();
  const findings = shownIn(session, file);
  const diagnostics = findings
    .slice(0, LIMITS.findingsShown)
    .map((each) => toDiagnostic(each, session, positions));
  const next = findings[LIMITS.findingsShown];
  if (!next) return diagnostics;
  const message = `${findings.length - LIMITS.findingsShown} more findings from here on are not shown.`;
  return [
    ...diagnostics,
    {
      range: positions.range(locate(next.at)),
      severity: DiagnosticSeverity.Information,
      source: "slotlint",
      message,
    },
  ];
}
