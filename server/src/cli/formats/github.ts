import type { FindingRecord } from "../records";
import { printable } from "../terminal";

const COMMANDS = { error: "error", warning: "warning", information: "notice", hint: "notice" };

function data(text: string): string {
  return printable(text).replaceAll("%", "%25");
}

function property(text: string): string {
  return data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

/** One workflow command a finding, which GitHub shows on the line. */
export function formatGitHub(
  records: readonly FindingRecord[],
  pathOf: (file: string) => string,
): string[] {
  return records.map(({ file, line, endLine, column, endColumn, severity, rule, message }) => {
    const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
    return `::${COMMANDS[severity]} file=${property(pathOf(file))},line=${line},endLine=${endLine}${columns},title=${rule}::${data(message)}`;
  });
}
