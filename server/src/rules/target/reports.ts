import type { Fix, Report, Severity } from "../../model/finding";
import { capitalise, listOf } from "../../model/phrasing";
import type { Settings } from "../../model/settings";
import type { Tool } from "../../model/tool";
import { oncePerTree } from "../../schema/walk";
import {
  nameObjections,
  outputObjections,
  schemaObjections,
  toolLimitObjections,
  type Objection,
} from "../../targets/objections";
import { goesToOneOf, targetsOf } from "../../targets/registry";
import type { Claim } from "../../targets/target";
import type { ToolTree } from "../../validators/tool-tree";

/** What all of a tool's targets hold against it. The target rules share this work. */
export const objectionsTo = oncePerTree((tree: ToolTree): Objection[] => {
  const targets = targetsOf(tree.tool, tree.context.settings);

  const objections = targets.flatMap((target) => [
    ...schemaObjections(tree, target),
    ...nameObjections(tree, target),
    ...toolLimitObjections(tree, target),
    ...outputObjections(tree, target),
  ]);
  // A note on a keyword that Zod or schemars adds would be on every tool, with nothing to change.
  const worthSaying = objections.filter(
    ({ use, claim }) => !use?.entry.key.isImplied || severityOf(claim) !== "information",
  );
  return certainAmong(worthSaying, tree.tool, tree.context.settings);
});

function placeOf({ at, topic, pointer }: Objection): string {
  return `${topic} ${pointer ?? ""} ${at.unit.file} ${at.unit.start + at.start}`;
}

/** Where a tool's target is a guess among several, only what all of them object to is true of it. */
export function certainAmong<O extends Objection>(
  objections: O[],
  tool: Tool,
  settings: Settings,
): O[] {
  if (!goesToOneOf(tool, settings)) return objections;
  const { length } = targetsOf(tool, settings);
  return [...Map.groupBy(objections, placeOf).values()]
    .filter((group) => group.length === length)
    .flat();
}

const VERBS: Record<Claim["effect"], string> = {
  refused: "refused",
  dropped: "dropped",
  changed: "changed",
  cut: "cut short",
  discouraged: "advised against",
};

/** Such as "is reported to be refused". */
export function verdictOf({ effect, evidence }: Claim): string {
  const verb = VERBS[effect];
  if (evidence === "reported") return `is reported to be ${verb}`;
  return evidence === "documented" ? `is ${verb}` : `may be ${verb}`;
}

export function hedgeOf({ evidence }: Claim): string {
  if (evidence === "outdated") return " (no current source says so)";
  if (evidence === "conflicting") return " (the sources conflict)";
  return evidence === "some-models" ? " (it depends on the model or the client)" : "";
}

function severityOf({ effect, evidence }: Claim): Severity {
  if (evidence === "some-models" || evidence === "outdated") return "information";
  return effect === "refused" && evidence === "documented" ? "error" : "warning";
}

/** A new name has to suit every target, so there each one's rule is given. */
function notesOf({ claim: { note }, topic }: Objection, group: readonly Objection[]): string {
  const byNote = Map.groupBy(group, ({ claim }) => claim.note);
  if (!topic.endsWith("-name") || byNote.size === 1) return note === undefined ? "" : ` ${note}`;
  return [...byNote]
    .map(([own = "", same]) => ` ${listOf(same.map(({ target }) => target.title))}: ${own}`)
    .join("");
}

/** One report for each place and topic, naming every target that objects there. */
export function toReports(
  objections: readonly Objection[],
  fixesFor: (objection: Objection) => Fix[] = () => [],
): Report[] {
  if (objections.length === 0) return [];
  const byPlace = Map.groupBy(objections, placeOf);
  return [...byPlace.values()].flatMap((group) => {
    const severities = group.map(({ claim }) => severityOf(claim));
    const atMost = (["error", "warning", "information"] as const).find((level) =>
      severities.includes(level),
    );
    const lead = group[severities.findIndex((level) => level === atMost)];
    if (!lead) return [];
    const clauses = [
      ...Map.groupBy(
        [lead, ...group.filter((each) => each !== lead)],
        ({ claim }) => verdictOf(claim) + hedgeOf(claim),
      ).values(),
    ].map((same) => {
      const { claim } = same[0] ?? lead;
      return `${verdictOf(claim)} by ${listOf(same.map(({ target }) => target.title))}${hedgeOf(claim)}`;
    });
    const { at, pointer, topic, subject } = lead;
    return {
      at,
      pointer,
      atMost,
      facet: topic,
      message: `${capitalise(subject)} ${clauses.join(", and ")}.${notesOf(lead, group)}`,
      targets: group.map(({ target }) => target.name),
      fixes: () => fixesFor(lead),
    };
  });
}
