import { editsFor } from "../edits/write";
import { languageOf } from "../languages/registry";
import type { Change } from "../model/change";
import { firstOf } from "../model/collections";
import type { Edit } from "../model/edit";
import type { Finding, Fix } from "../model/finding";
import { code } from "../model/phrasing";
import { contains, encloses, locate, sameSpan, type Location } from "../model/span";
import type { Reference, Tool } from "../model/tool";
import type { Entry } from "../model/value";
import { attempt } from "../rules/attempt";
import { writable } from "../rules/fixes/full-notation";
import { isInvalid } from "../schema/types";
import type { CheckContext } from "../validators/context";
import { toolTreeOf, type ToolTree } from "../validators/tool-tree";
import { isUnknown } from "../validators/validator";
import type { Project } from "./project";

/**
 * A `safe` fix is applied unseen. An `unsafe` one keeps every check that runs, and its title says
 * what changes. One that `drops` gives up a constraint which nothing is seen to enforce.
 */
export type Safety = "safe" | "unsafe" | "drops";

/** A fix as edits to the text. */
export interface WrittenFix extends Pick<Fix, "title" | "changes"> {
  readonly edits: readonly Edit[];
  readonly safety: Safety;
}

/** The fixes of a finding that can be written, before they are vetted. */
export function writtenFixes(
  finding: Finding,
  context: CheckContext,
  project: Project,
  onlySafe = false,
): WrittenFix[] {
  const tool = finding.category === "sample" ? undefined : finding.tool;
  return (attempt(context, finding.rule, finding.fixes) ?? [])
    .filter(({ safe }) => safe === true || !onlySafe)
    .flatMap((fix) => written(fix, tool, context, project) ?? [])
    .filter(({ safety }) => safety === "safe" || !onlySafe);
}

function written(
  fix: Fix,
  tool: Tool | undefined,
  context: CheckContext,
  project: Project,
): WrittenFix | undefined {
  const lost = tool && fix.drops && enforcementOf(fix.drops, toolTreeOf(tool, context));
  if (lost === "validator") return undefined;
  const changes = tool ? writable(tool, fix.changes) : fix.changes;
  const edits = changes && editsFor(changes, project);
  if (!edits) return undefined;
  const shared =
    tool && !fix.keepsUses
      ? firstOf(edits, (edit) => sharedNameAt(edit, tool, project))
      : undefined;
  if (shared !== undefined && fix.retypes) return undefined;
  const isSafe =
    fix.safe === true &&
    changes === fix.changes &&
    !changes.some(redefinesConstant) &&
    shared === undefined;
  const title = [
    fix.title,
    lost === "unknown" && "(your validator, which is not known, may be checking it)",
    shared !== undefined && `(in ${code(shared)}, which other code may use)`,
  ];
  const otherwise = lost ? "drops" : "unsafe";
  return {
    title: title.filter(Boolean).join(" "),
    changes,
    edits,
    safety: isSafe ? "safe" : otherwise,
  };
}

/** What holds calls to a keyword. Undefined if it is no constraint. */
function enforcementOf(entry: Entry, tree: ToolTree): "validator" | "unknown" | "none" | undefined {
  const use = tree.uses.find(
    (each) => sameSpan(each.entry.key, entry.key) && each.entry.name === entry.name,
  );
  if (use?.keyword?.role !== "constraint" || isInvalid(use, tree)) return undefined;
  const enforcer = tree.validators.find((each) => each.fateOf(use, tree).kind === "enforced");
  if (enforcer) return enforcer.isAssumed ? "unknown" : "validator";
  return isUnknown(tree) ? "unknown" : "none";
}

/** A string that is a constant's whole value may mean something else to the code that names the constant. */
function redefinesConstant(change: Change): boolean {
  if (change.op !== "replace" || change.target.kind !== "string") return false;
  return change.target.via !== undefined && !encloses(change.target.via, change.target);
}

/** The name by which another tool, or any other code, may use some text of a tool. */
function sharedNameAt(edit: Location, tool: Tool, project: Project): string | undefined {
  const places = new Set([edit]);
  const followed = new Set<Reference>();
  for (const place of places) {
    const leadsHere = ({ definition }: Reference): boolean => contains(locate(definition), place);
    const others = project.toolsUsing(place.file).filter((other) => other !== tool);
    const borrowed = firstOf(others, ({ references }) => references?.find(leadsHere));
    if (borrowed) return borrowed.name;
    for (const reference of tool.references?.filter(leadsHere) ?? []) {
      if (followed.has(reference)) continue;
      if (!isOnlyUse(reference, project)) return reference.name;
      followed.add(reference);
      places.add(locate(reference.use));
    }
  }
  return undefined;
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
