import stringWidth from "fast-string-width";
import { createColors } from "picocolors";
import type { Finding, Severity } from "../../model/finding";
import { LIMITS } from "../../model/limits";
import { locate } from "../../model/span";
import type { FindingRecord } from "../records";
import { printable } from "../terminal";

// The library's own test says yes on Windows and in CI, even for a pipe.
const { stdout, env } = process;
const colours = createColors(
  stdout.isTTY ? stdout.hasColors() : /^[1-3]|^true/.test(env.FORCE_COLOR ?? ""),
);

const PAINT: Record<Severity, (text: string) => string> = {
  error: colours.red,
  warning: colours.yellow,
  information: colours.blue,
  hint: colours.dim,
};

/** How much of a long line is shown on each side of a finding's start. */
const REACH = 100;

export interface Shown {
  readonly finding: Finding;
  readonly record: FindingRecord;
}

function visible(text: string): string {
  return printable(text.replaceAll("\t", "    "));
}

function excerpt({ finding, record }: Shown, text: string): string[] {
  const { start, end } = locate(finding.at);
  const lead = Math.min(record.column - 1, REACH);
  const before = visible((lead < record.column - 1 ? "…" : "") + text.slice(start - lead, start));
  const rest = /^[^\r\n]*/.exec(text.slice(start, start + REACH))?.[0] ?? "";
  if (before === "" && rest === "") return [];
  const marks = "^".repeat(Math.max(1, stringWidth(visible(rest.slice(0, end - start)))));
  const gutter = String(record.line).padStart(4);
  return [
    `${colours.dim(`${gutter} |`)} ${before}${visible(rest)}`,
    `${colours.dim(`${" ".repeat(gutter.length)} |`)} ${" ".repeat(stringWidth(before))}${PAINT[record.severity](marks)}`,
  ];
}

function block(shown: Shown, text: string): string[] {
  const {
    file,
    line,
    column,
    severity,
    rule,
    message,
    related = [],
    example,
    category,
  } = shown.record;
  const usual = category === "fail-open" ? "reaches the handler" : "valid, but rejected";
  const proof = shown.finding.proves ?? usual;
  return [
    `${printable(file)}:${line}:${column}: ${PAINT[severity](severity)}: ${printable(message)} ${colours.dim(`[${rule}]`)}`,
    ...excerpt(shown, text),
    ...related.map((each) =>
      colours.dim(`     = ${printable(each.file)}:${each.line}: ${each.message}`),
    ),
    ...(example === undefined ? [] : [`     = ${proof}: ${printable(JSON.stringify(example))}`]),
    "",
  ];
}

export function formatText(all: readonly Shown[], textOf: (file: string) => string): string[] {
  const lines = all
    .slice(0, LIMITS.findingsShown)
    .flatMap((shown) => block(shown, textOf(shown.finding.at.unit.file)));
  const left = all.length - LIMITS.findingsShown;
  const rule = all.find(({ record }) => record.category !== "syntax")?.record.rule;
  return [
    ...lines,
    ...(left > 0 ? [`${left} more findings are not shown; --format json has them all.`] : []),
    ...(rule === undefined
      ? []
      : [colours.dim(`For a rule's cause and its fix, run: slotlint explain ${rule}`)]),
  ];
}
