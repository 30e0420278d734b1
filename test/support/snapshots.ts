import { applyEdits } from "../../server/src/model/edit";
import { locate } from "../../server/src/model/span";
import { actionsOn } from "./engine";

/** The lines of a range, with carets under it. */
function underlined(text, { start, end }) {
  let offset = 0;
  return text.split("\n").flatMap((line, index) => {
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, line.length)];
    const isHit = start <= offset + line.length && offset <= end;
    offset += line.length + 1;
    if (!isHit) return [];
    const carets = " ".repeat(from) + "^".repeat(Math.max(1, to - from));
    return [`${String(index + 1).padStart(3)} | ${line}`, `    | ${carets}`];
  });
}

/** The lines between the first and the last that differ. */
function difference(before, after) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  while (old.length > 0 && old[0] === now[0]) [old, now].forEach((lines) => lines.shift());
  while (old.length > 0 && old.at(-1) === now.at(-1)) [old, now].forEach((lines) => lines.pop());
  return [...old.map((line) => `    - ${line}`), ...now.map((line) => `    + ${line}`)];
}

/** A rule's findings in one file: range, message, and what each action does to the text. */
export function snapshotOf(workspace, file, rule) {
  const text = workspace.textOf(file);
  return workspace
    .findingsIn(file)
    .filter((finding) => finding.rule === rule)
    .flatMap((finding) => [
      `${finding.severity}: ${finding.message}`,
      ...underlined(text, locate(finding.at)),
      ...actionsOn(workspace, finding).flatMap((action) => [
        `  ${action.preferred ? "safe fix" : action.kind}: ${action.title}`,
        ...(action.kind === "edit" ? difference(text, applyEdits(text, action.edits)) : []),
      ]),
      "",
    ])
    .join("\n");
}
