import type { Category, Finding, Severity } from "../model/finding";
import type { Json } from "../model/json";
import { locate, type Span } from "../model/span";
import { nameOf } from "../model/tool";
import type { Positions } from "../workspace/positions";
import { displayPath } from "./terminal";

/** Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A finding as `check --format json` prints it. The other formats are made from this. */
export interface FindingRecord extends Place {
  readonly rule: string;
  readonly category: Category;
  readonly severity: Severity;
  readonly message: string;
  readonly tool: string | null;
  readonly pointer: string | null;
  /** The first of `targets`. */
  readonly target?: string | undefined;
  readonly targets?: readonly string[] | undefined;
  readonly related?: readonly (Place & { readonly message: string })[] | undefined;
  readonly example?: Json | undefined;
}

export function placeOf(span: Span, positions: Positions): Place {
  const { start, end } = positions.range(locate(span));
  return {
    file: displayPath(span.unit.file),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function toRecord(finding: Finding, positions: Positions, example?: Json): FindingRecord {
  const { rule, category, severity, message, tool, pointer = null, targets, related } = finding;
  const { file, line, column, endLine, endColumn } = placeOf(finding.at, positions);
  return {
    file,
    line,
    column,
    endLine,
    endColumn,
    rule,
    category,
    severity,
    message,
    tool: (tool && nameOf(tool)) ?? null,
    pointer,
    target: targets?.[0],
    targets,
    related: related?.map((each) => ({ ...placeOf(each.at, positions), message: each.message })),
    example,
  };
}
