import { groupBy } from "../../model/collections";
import type { Finding, Fix } from "../../model/finding";
import { code, listOf } from "../../model/phrasing";
import { sameSpan } from "../../model/span";
import type { Tool } from "../../model/tool";
import { patchTool } from "../../runtime/patch";
import type { Host } from "../../validators/outline";
import { attempt } from "../attempt";
import { lintTool } from "../lint";
import { writable } from "./full-notation";

/**
 * A finding's fixes, each tried on a copy of the tool. One that would introduce an error is left
 * out, and one that would add a warning says so and is not safe.
 */
export function fixesFor(
  finding: Finding,
  host: Host,
  findingsOf: (tool: Tool) => readonly Finding[],
  onlySafe = false,
): Fix[] {
  const { tool } = finding;
  const isWanted = (fix: Fix): boolean => !onlySafe || fix.safe === true;
  const fixes = attempt(host, finding.rule, finding.fixes)?.filter(isWanted) ?? [];
  if (!tool || finding.category === "sample") return fixes;
  const before = fixes.length > 0 ? findingsOf(tool) : [];
  return fixes.flatMap((fix) => vetted(fix, finding, tool, before, host) ?? []).filter(isWanted);
}

function kindOf({ rule, facet = "", severity }: Finding): string {
  return `${rule} ${facet} ${severity}`;
}

function vetted(
  fix: Fix,
  finding: Finding,
  tool: Tool,
  before: readonly Finding[],
  host: Host,
): Fix | undefined {
  const changes = writable(tool, fix.changes);
  if (!changes) return undefined;
  const others = groupBy(
    before.filter((each) => !sameSpan(each.at, finding.at) || kindOf(each) !== kindOf(finding)),
    kindOf,
  );
  const added = [...groupBy(lintTool(patchTool(tool, changes), host), kindOf)].flatMap(
    ([kind, findings]) => findings.slice(others.get(kind)?.length ?? 0),
  );
  const errors = added.filter(({ severity }) => severity === "error");
  // Correcting a word can bring to light mistakes that it hid. Those are not the fix's doing.
  const onlyUncovers =
    finding.severity === "error" && errors.every(({ category }) => category === "schema");
  if (errors.length > 0 && !onlyUncovers) return undefined;

  const warned = [
    ...new Set(
      added.filter(({ severity }) => severity === "warning").map(({ rule }) => code(rule)),
    ),
  ];
  const note = warned.length > 0 ? ` (adds a warning: ${listOf(warned)})` : "";
  const isRewritten = changes !== fix.changes;
  const safe = fix.safe === true && !isRewritten && (note === "" || finding.severity === "error");
  return { title: fix.title + note, changes, safe };
}
