import type { Finding } from "../model/finding";
import { countOf, listOf } from "../model/phrasing";
import type { Tool } from "../model/tool";
import { outcomeOf, type Sample } from "../samples/judge";
import { isFullyRead } from "../schema/known-part";
import { expectsHandler, whyNotFollowed } from "../features/summaries";

export interface Totals {
  readonly tools: number;
  /** The tools again, by how much of each could be read. */
  readonly complete: number;
  readonly partial: number;
  readonly unreadable: number;
  /** The samples that got a verdict, and those that could not. */
  readonly samples: number;
  readonly unchecked: number;
  readonly errors: number;
  readonly warnings: number;
  readonly notes: number;
  readonly validators: readonly string[];
  /** Of the tools in source code that have parameters. */
  readonly handlers: { readonly followed: number; readonly notFollowed: number };
  /** The findings that a baseline holds, which the counts above leave out, and those of it that are no longer found. */
  readonly baseline?: { readonly findings: number; readonly stale: number } | undefined;
}

export function totalsOf(
  tools: readonly Tool[],
  samples: readonly Sample[],
  findings: readonly Finding[],
  validators: string[],
): Totals {
  const count = <T>(items: readonly T[], test: (item: T) => boolean): number =>
    items.filter(test).length;
  const errors = count(findings, ({ severity }) => severity === "error");
  const warnings = count(findings, ({ severity }) => severity === "warning");
  const unreadable = count(
    tools,
    ({ schema, hasProblem = false }) => schema.kind === "unknown" || hasProblem,
  );
  const complete = count(tools, isFullyRead);
  const notFollowed = count(tools, (tool) => whyNotFollowed(tool) !== undefined);
  const unchecked = count(samples, (sample) => outcomeOf(sample) === "unchecked");
  return {
    tools: tools.length,
    complete,
    partial: tools.length - complete - unreadable,
    unreadable,
    samples: samples.length - unchecked,
    unchecked,
    errors,
    warnings,
    notes: findings.length - errors - warnings,
    validators,
    handlers: { followed: count(tools, expectsHandler) - notFollowed, notFollowed },
  };
}

export function summaryLine(totals: Totals, mostWarnings = Infinity): string {
  const { tools, complete, partial, unreadable, samples, unchecked, warnings, validators } = totals;
  const read = `${countOf(tools, "tool")} (${complete} fully read, ${partial} partly, ${unreadable} not readable)`;
  const judged = `${countOf(samples, "sample")} judged${unchecked > 0 ? ` and ${unchecked} not` : ""}`;
  const counts = [
    countOf(totals.errors, "error"),
    countOf(warnings, "warning") +
      (warnings > mostWarnings ? ` (at most ${mostWarnings} allowed)` : ""),
    countOf(totals.notes, "note"),
  ];
  const checkedBy =
    validators.length > 0
      ? ` ${validators.length > 1 ? "Validators" : "Validator"}: ${listOf(validators)}.`
      : "";
  const { baseline, handlers } = totals;
  const followed =
    handlers.followed + handlers.notFollowed > 0
      ? ` Handlers: ${handlers.followed} followed, ${handlers.notFollowed} not.`
      : "";
  const stale = baseline?.stale
    ? `; ${baseline.stale} more went stale, which --update-baseline drops`
    : "";
  const held = baseline
    ? ` The baseline holds ${countOf(baseline.findings, "finding")}${stale}.`
    : "";
  return `${read}, ${judged}: ${counts.join(", ")}.${checkedBy}${followed}${held}`;
}
