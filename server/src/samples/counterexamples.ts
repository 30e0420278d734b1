import { fromDraft } from "../languages/drafts";
import { firstOf, only } from "../model/collections";
import { ITEMS } from "../model/handler";
import { isJsonObject, jsonObject, type Json } from "../model/json";
import { compile } from "../schema/conformant";
import { constraintsOf } from "../schema/idle";
import { isDecided } from "../schema/known-part";
import { routesTo, type Route } from "../schema/routes";
import { childrenUnder, oncePerTree, usePointer, type SchemaNode, type Use } from "../schema/walk";
import { outcomeOfCall } from "../validators/fate";
import type { Outline } from "../validators/outline";
import { Breaches } from "./breaches";
import { merged, ValidValues, withEntry } from "./valid-values";

/** What a tool's validators make of some arguments. */
export function tryCall(args: Json, outline: Outline): ReturnType<typeof outcomeOfCall> {
  return outcomeOfCall(
    fromDraft(args, outline.tool.schema),
    outline,
    () => checkOf(outline)([args])[0] ?? { violations: [] },
  );
}

export function passes(args: Json, outline: Outline): boolean {
  return tryCall(args, outline).errors.length === 0;
}

const checkOf = oncePerTree((outline) => compile(outline));

/** Small arguments that the schema and the validators accept, or else the best guess at them. */
export const baseArguments = oncePerTree(
  (outline: Outline): Json =>
    acceptedArguments(outline, false) ?? new ValidValues(outline).all(outline.root)[0] ?? {},
);

/** The same, with the schema's own examples and defaults where those are accepted. */
export function naturalArguments(outline: Outline): Json {
  return acceptedArguments(outline, true) ?? baseArguments(outline);
}

function acceptedArguments(outline: Outline, hints: boolean): Json | undefined {
  const valid = new ValidValues(outline, hints);
  const firstAccepted = (candidates: Json[]): Json | undefined => {
    const verdicts = checkOf(outline)(candidates);
    return candidates.find(
      (args, at) =>
        isJsonObject(args) && verdicts[at]?.violations?.length === 0 && passes(args, outline),
    );
  };
  const least = valid.all(outline.root);
  const fuller = (): Json[] => {
    const [start = {}] = least;
    const extras = childrenUnder(outline.root, "properties").map(
      (property) => [property.key ?? "", valid.first(property)] as const,
    );
    return [
      ...extras.map(([name, value]) => withEntry(start, name, value)),
      merged(start, jsonObject(extras)),
    ];
  };
  return firstAccepted(least) ?? firstAccepted(fuller());
}

const isWhollyDecided = oncePerTree(({ root }) => isDecided(root));

/** Whole arguments around a value, which are valid but for that. */
export function callAround(
  value: Json,
  route: Route,
  outline: Outline,
  base = baseArguments(outline),
): Json {
  const { path, outer } = route;
  const step = path.at(-1);
  if (step === undefined || !outer) return value;
  const isTop = outer.path.length === 0 && !outer.isAlternative;
  const holder = isTop ? base : new ValidValues(outline).first(outer.node);
  if (step !== ITEMS) return callAround(withEntry(holder, step, value), outer, outline, base);
  return callAround(
    [value, ...(Array.isArray(holder) ? holder.slice(1) : [])],
    outer,
    outline,
    base,
  );
}

function placed(values: readonly Json[], node: SchemaNode, outline: Outline): Json[] {
  if (node.place === "root") return values.filter(isJsonObject);
  const [route] = routesTo(node, outline);
  const base = baseArguments(outline);
  return route ? values.map((value) => callAround(value, route, outline, base)) : [];
}

/**
 * Arguments that the tool's validators accept and the schema rejects because of `cause`. Each
 * candidate is put to them, to the schema, and to the schema without the cause.
 */
export function slippingArguments(cause: Use | SchemaNode, outline: Outline): Json | undefined {
  if (!isWhollyDecided(outline)) return undefined;
  const candidates = (
    "entry" in cause
      ? placed(new Breaches(outline).of(cause), cause.node, outline)
      : placed(["x"], cause, outline)
  ).filter((args) => passes(args, outline));
  const withIt = checkOf(outline)(candidates);
  // Most show the cause by their one violation's place, which spares making the schema again without it.
  const place = "entry" in cause ? usePointer(cause) : undefined;
  const [first] = withIt;
  if (place !== undefined && only(first?.violations ?? [])?.location === place)
    return candidates[0];
  const withoutIt = compile(outline, { without: cause })(candidates);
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

/** Arguments with this one value, if the schema accepts them and the tool's validators do not. */
export function wronglyRejected(name: string, value: Json, outline: Outline): Json | undefined {
  if (!isWhollyDecided(outline)) return undefined;
  const args = withEntry(baseArguments(outline), name, value);
  const [verdict] = checkOf(outline)([args]);
  return verdict?.violations?.length === 0 && !passes(args, outline) ? args : undefined;
}

/** Arguments without a required property, if the tool's validators accept them. */
export function slippingWithout(property: SchemaNode, outline: Outline): Json | undefined {
  const outer = routesTo(property, outline)[0]?.outer;
  const holder =
    outer &&
    (outer.path.length === 0 ? baseArguments(outline) : new ValidValues(outline).first(outer.node));
  if (!outer || !isJsonObject(holder)) return undefined;
  const args = callAround(
    jsonObject(Object.entries(holder).filter(([name]) => name !== property.key)),
    outer,
    outline,
  );
  return passes(args, outline) && checkOf(outline)([args])[0]?.violations?.length
    ? args
    : undefined;
}

/** Arguments with this value in a place, if the validators accept them. `isValid` is what the schema must say. */
export function acceptedWith(
  value: Json,
  node: SchemaNode,
  isValid: boolean,
  outline: Outline,
): Json | undefined {
  const [args] = placed([value], node, outline);
  const violations = args === undefined ? undefined : checkOf(outline)([args])[0]?.violations;
  return args !== undefined &&
    violations &&
    (violations.length === 0) === isValid &&
    passes(args, outline)
    ? args
    : undefined;
}
