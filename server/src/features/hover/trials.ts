import { ITEMS } from "../../model/handler";
import { isJsonObject, jsonObject, type Json } from "../../model/json";
import { baseArguments, callAround, tryCall } from "../../samples/counterexamples";
import { leadsToPath } from "../../samples/probes";
import { ValidValues, withEntry } from "../../schema/valid-values";
import { routesTo, type Route } from "../../schema/routes";
import type { SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";

/** What becomes of one value in a call that is otherwise valid. `gets` is undefined where the handler gets nothing. */
export type Trial = "rejected" | "unknown" | "passes" | { readonly gets: Json | undefined };

/** Sends a value, or leaves it out for undefined, in the place that a schema describes. */
export function trialOf(value: Json | undefined, node: SchemaNode, tree: ToolTree): Trial {
  const [route] = routesTo(node, tree);
  const args = route && !route.isAlternative ? callWith(value, route, tree) : undefined;
  if (!route || args === undefined) return "unknown";
  const { errors, doubt, caveat, received } = tryCall(args, tree);
  const isOwn = ({ path }: { path: readonly string[] }): boolean =>
    leadsToPath(route, path.slice(0, route.path.length));
  const before =
    errors.length > 0 && node.place === "root" ? tryCall(baseArguments(tree), tree).errors : [];
  if (errors.filter(isOwn).length > before.length) return "rejected";
  if (errors.length > 0 || doubt !== undefined) return "unknown";
  if (caveat !== undefined || received === undefined) return "passes";
  return { gets: route.path.reduce<Json | undefined>(memberAt, received) };
}

/** The same for a key that an object does not declare. */
export function trialOfExtraKey(node: SchemaNode, tree: ToolTree): Trial {
  const valid = node.place === "root" ? baseArguments(tree) : new ValidValues(tree).first(node);
  const isValid = node.place === "root" || trialOf(valid, node, tree) !== "rejected";
  const trial = isValid ? trialOf(withEntry(valid, EXTRA_KEY, "x"), node, tree) : "unknown";
  return typeof trial === "string" ? trial : { gets: memberAt(trial.gets, EXTRA_KEY) };
}

const EXTRA_KEY = "not declared";

function memberAt(json: Json | undefined, step: string): Json | undefined {
  if (step === ITEMS) return Array.isArray(json) ? json[0] : undefined;
  return isJsonObject(json) ? json[step] : undefined;
}

function callWith(value: Json | undefined, route: Route, tree: ToolTree): Json | undefined {
  if (value !== undefined) return callAround(value, route, tree);
  const { outer, path } = route;
  if (!outer || path.at(-1) === ITEMS) return undefined;
  const holder =
    outer.path.length === 0 ? baseArguments(tree) : new ValidValues(tree).first(outer.node);
  const others = Object.entries(isJsonObject(holder) ? holder : {}).filter(
    ([key]) => key !== path.at(-1),
  );
  return callAround(jsonObject(others), outer, tree);
}
