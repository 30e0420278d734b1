import { fromDraft } from "../languages/drafts";
import { firstOf, only } from "../model/collections";
import { ITEMS } from "../model/handler";
import { isJsonObject, jsonObject, type Json } from "../model/json";
import { compile } from "../schema/conformant";
import { constraintsOf } from "../schema/idle";
import { isDecided } from "../schema/known-part";
import { routesTo, type Route } from "../schema/routes";
import {
  childrenUnder,
  oncePerTree,
  usePointer,
  type SchemaNode,
  type KeywordUse,
} from "../schema/walk";
import { outcomeOfCall } from "../validators/fate";
import type { ToolTree } from "../validators/tool-tree";
import { Breaches } from "../schema/breaches";
import { merged, ValidValues, withEntry } from "../schema/valid-values";

/** What a tool's validators make of some arguments. */
export function tryCall(args: Json, tree: ToolTree): ReturnType<typeof outcomeOfCall> {
  return outcomeOfCall(
    fromDraft(args, tree.tool.schema),
    tree,
    () => checkOf(tree)([args])[0] ?? { violations: [] },
  );
}

export function passes(args: Json, tree: ToolTree): boolean {
  return tryCall(args, tree).errors.length === 0;
}

const checkOf = oncePerTree((tree) => compile(tree));

/** Small arguments that the schema and the validators accept, or else the best guess at them. */
export const baseArguments = oncePerTree(
  (tree: ToolTree): Json =>
    acceptedArguments(tree, false) ?? new ValidValues(tree).all(tree.root)[0] ?? {},
);

/** The same, with the schema's own examples and defaults where those are accepted. */
export function naturalArguments(tree: ToolTree): Json {
  return acceptedArguments(tree, true) ?? baseArguments(tree);
}

function acceptedArguments(tree: ToolTree, hints: boolean): Json | undefined {
  const valid = new ValidValues(tree, hints);
  const firstAccepted = (candidates: Json[]): Json | undefined => {
    const verdicts = checkOf(tree)(candidates);
    return candidates.find(
      (args, at) =>
        isJsonObject(args) && verdicts[at]?.violations?.length === 0 && passes(args, tree),
    );
  };
  const least = valid.all(tree.root);
  const fuller = (): Json[] => {
    const [start = {}] = least;
    const extras = childrenUnder(tree.root, "properties").map(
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
  tree: ToolTree,
  base = baseArguments(tree),
): Json {
  const { path, outer } = route;
  const step = path.at(-1);
  if (step === undefined || !outer) return value;
  const isTop = outer.path.length === 0 && !outer.isAlternative;
  const holder = isTop ? base : new ValidValues(tree).first(outer.node);
  if (step !== ITEMS) return callAround(withEntry(holder, step, value), outer, tree, base);
  return callAround([value, ...(Array.isArray(holder) ? holder.slice(1) : [])], outer, tree, base);
}

function placed(values: readonly Json[], node: SchemaNode, tree: ToolTree): Json[] {
  if (node.place === "root") return values.filter(isJsonObject);
  const [route] = routesTo(node, tree);
  const base = baseArguments(tree);
  return route ? values.map((value) => callAround(value, route, tree, base)) : [];
}

/**
 * Arguments that the tool's validators accept and the schema rejects because of `cause`. Each
 * candidate is put to them, to the schema, and to the schema without the cause.
 */
export function slippingArguments(
  cause: KeywordUse | SchemaNode,
  tree: ToolTree,
): Json | undefined {
  if (!isWhollyDecided(tree)) return undefined;
  const candidates = (
    "entry" in cause
      ? placed(new Breaches(tree).of(cause), cause.node, tree)
      : placed(["x"], cause, tree)
  ).filter((args) => passes(args, tree));
  const withIt = checkOf(tree)(candidates);
  // A single violation at the cause is proof enough, and spares compiling the schema without that keyword.
  const place = "entry" in cause ? usePointer(cause) : undefined;
  const [first] = withIt;
  if (place !== undefined && only(first?.violations ?? [])?.location === place)
    return candidates[0];
  const withoutIt = compile(tree, { without: cause })(candidates);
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
export function slippingPastSkipped(tree: ToolTree): Json | undefined {
  return firstOf(constraintsOf(tree.root).toReversed(), (use) => slippingArguments(use, tree));
}

/** Arguments with this one value, if the schema accepts them and the tool's validators do not. */
export function wronglyRejected(name: string, value: Json, tree: ToolTree): Json | undefined {
  if (!isWhollyDecided(tree)) return undefined;
  const args = withEntry(baseArguments(tree), name, value);
  const [verdict] = checkOf(tree)([args]);
  return verdict?.violations?.length === 0 && !passes(args, tree) ? args : undefined;
}

/** Arguments without a required property, if the tool's validators accept them. */
export function slippingWithout(property: SchemaNode, tree: ToolTree): Json | undefined {
  const outer = routesTo(property, tree)[0]?.outer;
  const holder =
    outer &&
    (outer.path.length === 0 ? baseArguments(tree) : new ValidValues(tree).first(outer.node));
  if (!outer || !isJsonObject(holder)) return undefined;
  const args = callAround(
    jsonObject(Object.entries(holder).filter(([name]) => name !== property.key)),
    outer,
    tree,
  );
  return passes(args, tree) && checkOf(tree)([args])[0]?.violations?.length ? args : undefined;
}

/** Arguments with this value in a place, if the validators accept them. `isValid` is what the schema must say. */
export function acceptedWith(
  value: Json,
  node: SchemaNode,
  isValid: boolean,
  tree: ToolTree,
): Json | undefined {
  const [args] = placed([value], node, tree);
  const violations = args === undefined ? undefined : checkOf(tree)([args])[0]?.violations;
  return args !== undefined &&
    violations &&
    (violations.length === 0) === isValid &&
    passes(args, tree)
    ? args
    : undefined;
}
