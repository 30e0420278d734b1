import { deletion } from "../edits/members";
import { IGNORE_MARK } from "../languages/ignore-comments";
import { languageOf } from "../languages/languages";
import type { Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { indentAt, lineBreakOf, lineStart } from "../model/lines";
import { locate, type Span } from "../model/span";
import type { Written } from "../model/value";
import type { Project } from "./project";

/** Whether a comment on the line above would be a comment, and would not break the file for others. */
function takesComment(at: Span, text: string): boolean {
  const { file, start } = locate(at);
  if (/\.(json|jsonl|ndjson)$/i.test(file)) return false;
  const isCode = (languageOf(file) ?? "json") !== "json";
  const isJsonInString = isCode && (at as Partial<Written>).syntax === "json";
  const line = lineStart(text, start);
  return !isJsonInString && !/\\\r?\n$/.test(text.slice(Math.max(0, line - 3), line));
}

/** Puts an ignore comment above a finding's line or, where none can stand, above its tool. */
export function ignoreComment(
  finding: Finding,
  reason: string,
  project: Project,
): Edit | undefined {
  const place = [finding.at, finding.tool?.declaration].find(
    (at) => at && takesComment(at, project.textOf(at.unit.file)),
  );
  if (!place) return undefined;
  const { file, start: offset } = locate(place);
  const text = project.textOf(file);
  const start = lineStart(text, offset);
  const comment = `${indentAt(text, offset)}// ${IGNORE_MARK} ${finding.rule}: ${reason}${lineBreakOf(text)}`;
  return { file, start, end: start, text: comment };
}

export function commentRemoval({ at }: Finding, project: Project): Edit {
  return deletion(project.textOf(at.unit.file), locate(at));
}
