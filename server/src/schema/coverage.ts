import { countOf } from "../model/phrasing";
import { isRequired, requiredNames } from "./declared";
import { fateOf, isChecked } from "./fate";
import type { Outline } from "./outline";
import { parametersOf, type SchemaNode, type Use } from "./walk";

/** How many of the constraints that a schema states are kept. Each counts at its outermost keyword. */
export interface Coverage {
  readonly enforced: readonly string[];
  readonly ignored: readonly string[];
}

function sort(uses: readonly Use[], required: readonly string[], outline: Outline): Coverage {
  const kept = outline.validator === "full" || isChecked(outline);
  const enforced = kept ? [...required] : [];
  const ignored = kept ? [] : [...required];
  for (const use of uses) {
    const fate = fateOf(use, outline);
    if (fate.kind === "enforced") enforced.push(use.entry.name);
    else if (fate.kind === "invalid") ignored.push(use.entry.name);
    else if (fate.kind === "ignored" && fate.why !== "inside-ignored") ignored.push(use.entry.name);
  }
  return { enforced, ignored };
}

export function parameterCoverage(parameter: SchemaNode, outline: Outline): Coverage {
  return sort(parameter.uses, isRequired(parameter) ? ["required"] : [], outline);
}

const FRAME = ["type", "properties", "required"];

export function toolCoverage(outline: Outline): Coverage {
  const uses = [
    ...outline.root.uses.filter((use) => !FRAME.includes(use.entry.name)),
    ...parametersOf(outline).flatMap((parameter) => parameter.uses),
  ];
  return sort(
    uses,
    requiredNames(outline.root).map(() => "required"),
    outline,
  );
}

export function describeCoverage({ enforced, ignored }: Coverage): string {
  const total = enforced.length + ignored.length;
  if (total === 0) return "no constraints";
  return `${enforced.length} of ${countOf(total, "constraint")} enforced`;
}
