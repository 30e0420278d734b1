import { firstOf } from "../model/collections";
import { isJsonObject, type Json } from "../model/json";
import { fromDraft } from "../runtime/patch";
import { findSlots } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { compile } from "../schema/conformant";
import { constraintsOf } from "../schema/idle";
import { isDecided } from "../schema/known-part";
import type { Outline } from "../schema/outline";
import { childrenUnder, type SchemaNode, type Use } from "../schema/walk";
import { Breaches } from "./breaches";
import { merged, ValidValues, withEntry } from "./valid-values";

export function passesSlots(args: Json, { tool }: Outline): boolean {
  return findSlots(valueJson, tool.schema, fromDraft(args, tool.schema)).length === 0;
}

/** Small arguments that both validators accept, or else the best guess at them. */
export function baseArguments(outline: Outline, hints = false): Json {
  const valid = new ValidValues(outline, hints);
  const least = valid.all(outline.root);
  const fuller = childrenUnder(outline.root, "properties").map((property) =>
    withEntry(least[0] ?? {}, property.key ?? "", valid.first(property)),
  );
  const candidates = [...least, ...fuller, fuller.reduce(merged, {})].filter(isJsonObject);
  const verdicts = compile(outline)(candidates);
  const good = candidates.find(
    (args, at) => verdicts[at]?.violations?.length === 0 && passesSlots(args, outline),
  );
  return good ?? (hints ? baseArguments(outline) : (least[0] ?? {}));
}

function placed(values: readonly Json[], node: SchemaNode, outline: Outline): Json[] {
  if (node.place === "root") return values.filter(isJsonObject);
  const base = baseArguments(outline);
  return values.map((value) => withEntry(base, node.key ?? "", value));
}

/**
 * Arguments that the slot validator accepts and the schema rejects because of `cause`. Each
 * candidate is put to both validators, and to the schema without the cause.
 */
export function slippingArguments(cause: Use | SchemaNode, outline: Outline): Json | undefined {
  if (!isDecided(outline.root)) return undefined;
  const candidates = (
    "entry" in cause
      ? placed(new Breaches(outline).of(cause), cause.node, outline)
      : placed(["x"], cause, outline)
  ).filter((args) => passesSlots(args, outline));
  const [withIt, withoutIt] = [
    compile(outline)(candidates),
    compile(outline, { without: cause })(candidates),
  ];
  const counts = candidates.map((args, index) => ({
    args,
    all: withIt[index]?.violations?.length ?? 0,
    others: withoutIt[index]?.violations?.length ?? Infinity,
  }));
  // Where keywords overlap, as `format` and `pattern` may, no value breaks just one.
  const best =
    counts.find(({ all, others }) => all > 0 && others === 0) ??
    counts.find(({ all, others }) => all > others);
  return best?.args;
}

/** The same for a schema that is skipped whole: the first of its keywords that can be broken. */
export function slippingPastSkipped(outline: Outline): Json | undefined {
  return firstOf(constraintsOf(outline.root).toReversed(), (use) =>
    slippingArguments(use, outline),
  );
}

/** Arguments with this one value, if the schema accepts them and the slot validator does not. */
export function wronglyRejected(name: string, value: Json, outline: Outline): Json | undefined {
  if (!isDecided(outline.root)) return undefined;
  const args = withEntry(baseArguments(outline), name, value);
  const [verdict] = compile(outline)([args]);
  return verdict?.violations?.length === 0 && !passesSlots(args, outline) ? args : undefined;
}
