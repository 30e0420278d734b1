import { countOf } from "../model/phrasing";
import { isRequired, requiredNames } from "../schema/declared";
import { parameterNamed, parametersOf, type SchemaNode, type Use } from "../schema/walk";
import { fateOf, fateOfRequired } from "./fate";
import type { Outline } from "./outline";
import type { Fate } from "./validator";

/** What becomes of the constraints that a schema states. Each counts at its outermost keyword. */
export type Coverage = Readonly<Record<"enforced" | "ignored" | "unknown", readonly string[]>>;

function sort(uses: readonly Use[], required: readonly Fate["kind"][], outline: Outline): Coverage {
  const kinds = [
    ...required.map((kind) => ["required", kind] as const),
    ...uses.flatMap((use) => {
      const { kind, isFollower } = fateOf(use, outline);
      return isFollower ? [] : [[use.entry.name, kind === "invalid" ? "ignored" : kind] as const];
    }),
  ];
  const named = (wanted: string): string[] =>
    kinds.flatMap(([name, kind]) => (kind === wanted ? name : []));
  return { enforced: named("enforced"), ignored: named("ignored"), unknown: named("unknown") };
}

export function parameterCoverage(parameter: SchemaNode, outline: Outline): Coverage {
  return sort(
    parameter.uses,
    isRequired(parameter) ? [fateOfRequired(parameter, outline)] : [],
    outline,
  );
}

const FRAME = ["type", "properties", "required"];

export function toolCoverage(outline: Outline): Coverage {
  const { root } = outline;
  const uses = [
    ...root.uses.filter((use) => !FRAME.includes(use.entry.name)),
    ...parametersOf(outline).flatMap((parameter) => parameter.uses),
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
    return fateOfRequired(parameterNamed(outline, name.value) ?? undeclared, outline);
  });
  return sort(uses, required, outline);
}

export function describeCoverage({ enforced, ignored, unknown }: Coverage): string {
  const total = enforced.length + ignored.length + unknown.length;
  if (total === 0) return "no constraints";
  if (total === unknown.length) return `${countOf(total, "constraint")}, enforcement not known`;
  return `${enforced.length} of ${countOf(total, "constraint")} enforced${unknown.length > 0 ? `, ${unknown.length} not known` : ""}`;
}
