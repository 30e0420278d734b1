import { deletion } from "../edits/members";
import { ignoreCommentText, leadsTo } from "../languages/ignore-comments";
import { JSON_LANGUAGE } from "../languages/json/language";
import { languageOf } from "../languages/registry";
import { tokenAround } from "../languages/structure";
import type { Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { indentAt, lineBreakOf, lineStart } from "../model/lines";
import { locate, type Location } from "../model/span";
import { fileOf } from "../model/tool";
import type { Project } from "./project";

/** Whether a comment on the line above would be a comment, and would not break the file for others. */
function takesComment({ file, start }: Location, project: Project): boolean {
  if (/\.(json|jsonl|ndjson)$/i.test(file)) return false;
  return !tokenAround(project.structureOf(file), lineStart(project.textOf(file), start));
}

/** Whether a plain comment above this line would silence more than the one finding. */
function hasNeighbours(finding: Finding, { file, start }: Location, project: Project): boolean {
  const text = project.textOf(file);
  const line = lineStart(text, start);
  const isBelow = ({ at, tool }: Finding): boolean =>
    lineStart(text, locate(at).start) === line ||
    (tool !== undefined &&
      fileOf(tool) === file &&
      leadsTo(line, locate(tool.declaration).start, text));
  return project
    .findingsIn(file)
    .some(
      (other) => other.rule === finding.rule && other.pointer !== finding.pointer && isBelow(other),
    );
}

/** Puts an ignore comment above a finding's line or, where none can stand, above its tool. */
export function ignoreComment(
  finding: Finding,
  reason: string,
  project: Project,
): Edit | undefined {
  const place = [finding.at, finding.tool?.declaration ?? []]
    .flat()
    .map(locate)
    .find((each) => takesComment(each, project));
  if (!place) return undefined;
  const text = project.textOf(place.file);
  const start = lineStart(text, place.start);
  const { lineComment } = languageOf(place.file) ?? JSON_LANGUAGE;
  const pointer = hasNeighbours(finding, place, project) ? finding.pointer : undefined;
  const comment = ignoreCommentText(
    { rule: finding.rule, pointer: pointer === "" ? undefined : pointer },
    reason,
  );
  return {
    file: place.file,
    start,
    end: start,
    text: `${indentAt(text, start)}${lineComment} ${comment}${lineBreakOf(text)}`,
  };
}

export function commentRemoval({ at }: Finding, project: Project): Edit {
  return deletion(project.textOf(at.unit.file), locate(at));
}
