import { Tally, type Tallied } from "../features/tally";
import { changesOf, verdictOf } from "../features/verdict";
import type { Finding } from "../model/finding";
import { code, countOf, shortened } from "../model/phrasing";
import { nameOf } from "../model/tool";
import { slotError } from "../rules/sample/slot-error";
import { uncheckedCall } from "../rules/sample/unchecked-call";
import { WHOLE_ARGUMENTS } from "../runtime/slots";
import { outcomeOf, type Sample } from "../samples/judge";
import type { Violation } from "../schema/conformant";
import { printable } from "./terminal";
import type { Span } from "../model/span";
import type { Place } from "./records";

/** One call of a log. Its line and its findings are worked out only where they are shown. */
export interface Row {
  readonly sample: Sample;
  readonly line: () => number;
  readonly findings: () => readonly Finding[];
  readonly placeOf: (at: Span) => Place;
}

export interface Counts {
  calls: number;
  failed: number;
  /** They break the schema, and nothing rejects them. */
  slipped: number;
  unchecked: number;
}

/** Turns a log's calls into output as they come. */
export interface CallReport {
  add(rows: readonly Row[]): string;
  end(counts: Counts): string;
}

function linesOf(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

function totalOf({ calls, failed, slipped, unchecked }: Counts): string {
  return `${countOf(calls, "sample")}, ${failed} failed${slipped > 0 ? `, ${slipped} broke the schema and got through` : ""}${unchecked > 0 ? `, ${unchecked} not checked` : ""}.`;
}

export function eachAsText(file: string): CallReport {
  return {
    add: (rows) => linesOf(rows.flatMap((row) => toLines(row, file))),
    end: (counts) => linesOf([totalOf(counts)]),
  };
}

export function eachAsJson(): CallReport {
  let count = 0;
  return {
    add: (rows) =>
      rows
        .map(
          (row) =>
            `${count++ === 0 ? '{"samples": [' : ","}\n  ${JSON.stringify(toCallRecord(row))}`,
        )
        .join(""),
    end: () => "\n]}\n",
  };
}

export function summary(file: string, format: "text" | "json"): CallReport {
  const tally = new Tally();
  return {
    add(rows) {
      for (const { sample, line, findings } of rows)
        tally.add(
          sample,
          // One tool may be called by several names, such as `mcp__server__tool`.
          (sample.judgement && nameOf(sample.judgement.tree.tool)) ?? toolName(sample),
          line,
          () => sample.judgement?.caveat ?? findings()[0]?.message ?? "",
        );
      return "";
    },
    end(counts) {
      const problems = tally.worstFirst();
      if (format === "json")
        return `${JSON.stringify({ problems, summary: { ...counts, uncounted: tally.uncounted } }, undefined, 2)}\n`;
      const rest =
        tally.uncounted > 0
          ? [`${countOf(tally.uncounted, "problem")} of further kinds are not listed.`]
          : [];
      return linesOf([
        ...problems.flatMap((problem) => problemLines(problem, file, String(counts.calls).length)),
        ...rest,
        totalOf(counts),
      ]);
    },
  };
}

const LONGEST_EXAMPLE = 200;

function problemLines(
  { count, tool, parameter, problem, outcome, likelyCause, message, line, example }: Tallied,
  file: string,
  width: number,
): string[] {
  const what =
    outcome === "unchecked"
      ? "not checked"
      : `${problem}, ${outcome === "slipped" ? "not rejected" : outcome}`;
  const cause =
    likelyCause === undefined ? "" : `; the likely cause is the unknown key ${code(likelyCause)}`;
  const indent = " ".repeat(width + 2);
  return [
    `${String(count).padStart(width)}  ${tool ?? "call"}${parameter === "" ? "" : ` ${code(parameter)}`}: ${what}${cause}`,
    `${indent}${message}`,
    `${indent}${file}:${line}: ${shortened(JSON.stringify(example), LONGEST_EXAMPLE)}`,
  ];
}

function toolName({ call, candidates }: Sample): string | null {
  return call?.name?.value ?? (candidates[0] && nameOf(candidates[0])) ?? null;
}

function toCallRecord({ sample, line, findings, placeOf }: Row): object {
  const { judgement } = sample;
  const { outcome = "unknown", at } = judgement?.byHandler() ?? {};
  const place = at && placeOf(at);
  // What the schema itself holds against a call is under `violations`.
  const errors = judgement && !judgement.violations?.length ? judgement.errors : [];
  return {
    tool: toolName(sample),
    line: line(),
    verdict: outcomeOf(sample),
    slots: errors.map(({ path, problem, message }) => ({
      field: path.length > 0 ? path.join(".") : WHOLE_ARGUMENTS,
      problem,
      message: judgement?.rejectedBy?.parse && message,
    })),
    repair: judgement?.repair ?? "",
    slipped: judgement?.slipped.map(violationRecord) ?? [],
    handler: { outcome, file: place?.file, line: place?.line },
    violations: judgement?.violations?.map(violationRecord),
    received: judgement?.received,
    caveat: judgement?.caveat,
    error: judgement ? undefined : findings()[0]?.message,
  };
}

function violationRecord({ pointer, keyword, message }: Violation): Violation {
  return { pointer, keyword, message };
}

function toLines({ sample, line, findings }: Row, file: string): string[] {
  const { judgement } = sample;
  const repair = judgement?.repair ?? "";
  const details = findings()
    .filter(({ rule }) => rule !== uncheckedCall.name && (repair === "" || rule !== slotError.name))
    .map(({ message }) => message);
  return [
    `${file}:${line()}: ${toolName(sample) ?? "call"}: ${verdictOf(sample) ?? "✗ Not checked"}`,
    ...[
      ...(repair === "" ? [] : repair.split("\n")),
      ...details,
      ...[(judgement && changesOf(judgement)) ?? []].flat(),
    ].map((detail) => `    ${detail}`),
  ];
}
