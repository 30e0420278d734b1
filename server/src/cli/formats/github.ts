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
    const columns = line === endLine ? { col: column, endColumn } : undefined;
    return annotation(
      COMMANDS[severity],
      { file: pathOf(file), line, endLine, ...columns, title: rule },
      message,
    );
  });
}

export function annotation(
  level: string,
  properties: Readonly<Record<string, string | number>>,
  message: string,
): string {
  const listed = Object.entries(properties).map(
    ([name, value]) => `${name}=${property(String(value))}`,
  );
  return `::${level} ${listed.join()}::${data(message)}`;
}
