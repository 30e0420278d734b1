import { editsFor } from "../edits/write";
import { languageOf } from "../languages/registry";
import type { Change } from "../model/change";
import type { Edit } from "../model/edit";
import type { Finding, Fix } from "../model/finding";
import { contains, encloses, locate, type Location } from "../model/span";
import type { Reference, Tool } from "../model/tool";
import { attempt } from "../rules/attempt";
import { writable } from "../rules/fixes/full-notation";
import type { CheckContext } from "../validators/context";
import type { Project } from "./project";

/** A fix as edits to the text. */
export interface WrittenFix extends Fix {
  readonly edits: readonly Edit[];
  readonly safe: boolean;
}

/** The fixes of a finding that can be written, before they are vetted. One that edits what other code uses is not safe. */
export function writtenFixes(
  finding: Finding,
  context: CheckContext,
  project: Project,
  onlySafe = false,
): WrittenFix[] {
  const { tool, category } = finding;
  const own = category === "sample" ? undefined : tool;
  return (attempt(context, finding.rule, finding.fixes) ?? []).flatMap((fix) => {
    if (onlySafe && !fix.safe) return [];
    const changes = own ? writable(own, fix.changes) : fix.changes;
    const edits = changes && editsFor(changes, project);
    if (!edits) return [];
    const safe =
      fix.safe === true &&
      changes === fix.changes &&
      !changes.some(redefinesConstant) &&
      !edits.some((edit) => own && isShared(edit, own, project));
    return safe || !onlySafe ? { title: fix.title, changes, edits, safe } : [];
  });
}

/** A string that is a constant's whole value may mean something else to the code that names the constant. */
function redefinesConstant(change: Change): boolean {
  if (change.op !== "replace" || change.target.kind !== "string") return false;
  return change.target.via !== undefined && !encloses(change.target.via, change.target);
}

/** Whether some text of a tool may mean something to other code: to another tool, or to anything that names it. */
function isShared(edit: Location, tool: Tool, project: Project): boolean {
  const places = new Set([edit]);
  const followed = new Set<Reference>();
  for (const place of places) {
    const leadsHere = ({ definition }: Reference): boolean => contains(locate(definition), place);
    const others = project.toolsUsing(place.file).filter((other) => other !== tool);
    if (others.some(({ references }) => references?.some(leadsHere))) return true;
    for (const reference of tool.references?.filter(leadsHere) ?? []) {
      if (followed.has(reference)) continue;
      if (!isOnlyUse(reference, project)) return true;
      followed.add(reference);
      places.add(locate(reference.use));
    }
  }
  return false;
}

/** Goes by the bare word, so a namesake or a mention in a comment only adds doubt. */
function isOnlyUse({ name, use, definition }: Reference, project: Project): boolean {
  const { file, start } = locate(definition);
  // A JSON file has no names, and the tools that include it are known.
  if (languageOf(file)?.name === "json") return true;
  const reach = file === use.unit.file ? project.structureOf(file).reachOf(start) : undefined;
  if (!reach) return false;
  const word = /[\p{ID_Continue}$]*$/u.exec(name)?.[0].replaceAll("$", "\\$") ?? "";
  const mentions = new RegExp(`(?<![\\w$"'])${word}(?![\\w$"'])`, "g");
  return project.textOf(file).slice(reach.start, reach.end).match(mentions)?.length === 2;
}
