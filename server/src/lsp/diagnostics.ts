import { join } from "node:path";
import { DiagnosticSeverity, DiagnosticTag, type Diagnostic } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { remember } from "../model/collections";
import type { Finding, Severity } from "../model/finding";
import { LIMITS } from "../model/limits";
import { locate } from "../model/span";
import type { Positions } from "../workspace/positions";
import type { Session } from "./session";

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

const FADED = [DiagnosticTag.Unnecessary];
const links = new Map<string, { href: string }>();

/** The build puts each rule's page beside the server, so the link works offline. */
function linkTo(rule: string): { href: string } {
  return remember(links, rule, () => ({
    href: URI.file(join(__dirname, "rules", `${rule}.md`)).toString(),
  }));
}

export function toDiagnostic(finding: Finding, session: Session, positions: Positions): Diagnostic {
  return {
    range: positions.range(locate(finding.at)),
    severity: SEVERITIES[finding.severity],
    code: finding.rule,
    codeDescription: linkTo(finding.rule),
    source: "slotlint",
    message: finding.message,
    tags: finding.faded ? FADED : undefined,
    relatedInformation: finding.related?.map(({ at, message }) => ({
      location: session.location(locate(at), positions),
      message,
    })),
  };
}

export function diagnosticsOf(session: Session, file: string): Diagnostic[] {
  const positions = session.positions();
  // A tool that the first scan has not reached yet is not unknown.
  const findings = session.workspace
    .findingsIn(file)
    .filter(({ rule }) => !session.isIndexing || rule !== "unknown-tool");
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
