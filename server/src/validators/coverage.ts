import { countOf } from "../model/phrasing";
import { isRequired, requiredNames } from "../schema/declared";
import { referentOf } from "../schema/references";
import { parameterNamed, parametersOf, type SchemaNode, type KeywordUse } from "../schema/walk";
import { fateOf, fateOfRequired } from "./fate";
import type { ToolTree } from "./tool-tree";
import type { Fate } from "./validator";

/** What becomes of the constraints that a schema states. Each counts at its outermost keyword, and a gap inside one counts too. */
export type Coverage = Readonly<Record<"enforced" | "ignored" | "unknown", readonly string[]>>;

function sort(
  uses: readonly KeywordUse[],
  required: readonly Fate["kind"][],
  tree: ToolTree,
): Coverage {
  const kinds = [
    ...required.map((kind) => ["required", kind] as const),
    ...[...uses, ...gapsBelow(uses, tree)].flatMap((use) => {
      const { kind, isFollower } = fateOf(use, tree);
      return isFollower ? [] : [[use.entry.name, kind === "invalid" ? "ignored" : kind] as const];
    }),
  ];
  const named = (wanted: string): string[] =>
    kinds.flatMap(([name, kind]) => (kind === wanted ? name : []));
  return { enforced: named("enforced"), ignored: named("ignored"), unknown: named("unknown") };
}

/** The keywords that nothing enforces inside those that are enforced, such as an `enum` behind a `$ref`. */
function gapsBelow(outermost: readonly KeywordUse[], tree: ToolTree): KeywordUse[] {
  const reached = new Set(outermost);
  const gaps: KeywordUse[] = [];
  for (const use of reached) {
    const { kind } = fateOf(use, tree);
    if (kind === "ignored") gaps.push(use);
    if (kind !== "enforced") continue;
    const referent = use.entry.name === "$ref" ? referentOf(use, tree) : undefined;
    for (const node of referent ? [referent] : use.children)
      for (const inner of node.uses) reached.add(inner);
  }
  const counted = new Set(outermost);
  return gaps.filter((use) => !counted.has(use));
}

export function parameterCoverage(parameter: SchemaNode, tree: ToolTree): Coverage {
  return sort(parameter.uses, isRequired(parameter) ? [fateOfRequired(parameter, tree)] : [], tree);
}

const FRAME = ["type", "properties", "required"];

export function toolCoverage(tree: ToolTree): Coverage {
  const { root } = tree;
  const uses = [
    ...root.uses.filter((use) => !FRAME.includes(use.entry.name)),
    ...parametersOf(tree).flatMap((parameter) => parameter.uses),
  ];
  const required = requiredNames(root).map((name) => {
    const undeclared: SchemaNode = {
      value: name,
      place: "parameter",
      holder: undefined,
      key: name.value,
      at: name,
      uses: [],
    };
    return fateOfRequired(parameterNamed(tree, name.value) ?? undeclared, tree);
  });
  return sort(uses, required, tree);
}

export function describeCoverage({ enforced, ignored, unknown }: Coverage): string {
  const total = enforced.length + ignored.length + unknown.length;
  if (total === 0) return "no constraints";
  if (total === unknown.length) return `${countOf(total, "constraint")}, enforcement not known`;
  return `${enforced.length} of ${countOf(total, "constraint")} enforced${unknown.length > 0 ? `, ${unknown.length} not known` : ""}`;
}
