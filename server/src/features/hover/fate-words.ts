import { code } from "../../model/phrasing";
import type { Fate, Reason } from "../../schema/fate";
import type { Outline } from "../../schema/outline";

const SUBSET =
  "It checks only the root's `required` and `additionalProperties: false`, and the `type` and `enum` of the root's own properties.";

const REASONS: Record<Reason, (cause: string) => string> = {
  unsupported: () => SUBSET,
  "wrong-place": () => `It does not read this keyword here. ${SUBSET}`,
  "schema-valued": () => "It reads `additionalProperties` only when that is `false`.",
  "no-properties": () => "It closes an object only when there is a `properties` beside this.",
  "upper-case": () => "It does not know upper-case type names.",
  "inside-ignored": (cause) => `This belongs to ${cause}, which it does not look into.`,
  "root-type": () => "The root `type` is not `object`, so it skips the whole schema.",
  "nothing-declared": () => "With neither `properties` nor `required`, it skips the whole schema.",
  "no-validator": () => "The project runs no validator, so nothing is enforced.",
};

const IDLE = {
  "forbids-nothing": "It forbids nothing here.",
  implied: "Every value of the `enum` beside it satisfies it already.",
  overruled: "The object is closed, so every name that only this allows is rejected.",
};

export function describeFate(fate: Fate, { validator }: Outline): { verdict: string; why: string } {
  switch (fate.kind) {
    case "enforced":
      return {
        verdict: "Enforced",
        why:
          validator === "full"
            ? "A conformant validator checks every constraint."
            : "It checks this before the handler runs.",
      };
    case "ignored":
      return {
        verdict: "Not enforced",
        why: REASONS[fate.why](code(fate.cause?.entry.name ?? "")),
      };
    case "idle":
      return { verdict: "Nothing to enforce", why: IDLE[fate.why] };
    case "annotation":
      return { verdict: "Nothing to enforce", why: "This informs, and rejects no value." };
    case "invalid":
      return { verdict: "Not enforced", why: "Its value is not valid." };
    case "unrecognised":
      return { verdict: "Not enforced", why: "No validator knows this key." };
    case "unknown":
      return {
        verdict: "Not known",
        why: "It depends on a part of the schema that cannot be read.",
      };
  }
}
