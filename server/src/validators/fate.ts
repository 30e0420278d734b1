import { firstOf } from "../model/collections";
import { makeEntry, objectValue, stringValue, unknownValue, type Value } from "../model/value";
import type { Verdict } from "../schema/conformant";
import type { Keyword } from "../schema/keywords";
import { routesTo } from "../schema/routes";
import { isInvalid } from "../schema/types";
import type { SchemaNode, KeywordUse } from "../schema/walk";
import { handlerFateOf, isUnused } from "./handler";
import { getsThrough, isKept } from "./handling";
import { idleFateOf } from "./idle";
import { handlingOfAbsence } from "./questions";
import type { ToolTree } from "./tool-tree";
import { isReadAt } from "./slots";
import { withQuirk, type CallOutcome, type Fate, type Validator } from "./validator";

const ANNOTATION: Fate = { kind: "annotation", why: "This informs, and rejects no value." };

const IMPLIED: Fate = { kind: "idle", why: "It comes with the type, and was not asked for." };

/** What becomes of a keyword: it is enforced if any validator enforces it, or the handler checks it. */
export function fateOf(use: KeywordUse, tree: ToolTree): Fate {
  if (!use.keyword) return { kind: "unrecognised", why: "No validator knows this key." };
  if (use.keyword.role !== "constraint") return ANNOTATION;
  if (isInvalid(use, tree)) return { kind: "invalid", why: "Its value is not valid." };
  const { validators } = tree;
  const fates = validators.map((validator) => validator.fateOf(use, tree));
  const decisive = firstOf(["enforced", "idle", "unknown"], (kind) =>
    fates.find((fate) => fate.kind === kind),
  );
  if (decisive) return decisive;
  if (use.entry.key.isImplied) return IMPLIED;
  const own = fates.find((_, index) => !validators[index]?.defersToHandler);
  if (own) return own;
  const why = fates.at(-1)?.why ?? "";
  const byRoute = routesTo(use.node, tree).map((route) => handlerFateOf(use, route, why, tree));
  return (
    idleFateOf(use, tree) ??
    byRoute.find(({ gap }) => gap) ??
    byRoute[0] ?? { kind: "ignored", why }
  );
}

/** The same for a property's place in `required`. */
export function fateOfRequired(property: SchemaNode, tree: ToolTree): Fate["kind"] {
  const {
    validators,
    tool: { handler },
  } = tree;
  const kinds = validators.map((validator) => validator.fateOfRequired(property, tree));
  const decisive = (["enforced", "unknown"] as const).find((kind) => kinds.includes(kind));
  if (decisive ?? !validators.every(({ defersToHandler }) => defersToHandler))
    return decisive ?? "ignored";
  const [route] = routesTo(property, tree);
  if (!handler || !route) return "unknown";
  if (isUnused(route.path, handler)) return "ignored";
  const handling = handlingOfAbsence(route, handler, tree);
  if (isKept(handling)) return "enforced";
  return getsThrough(handling) ? "ignored" : "unknown";
}

/** What a keyword would come to, if it were written in a schema. */
export function fateIfWritten(keyword: Keyword, node: SchemaNode, tree: ToolTree): Fate["kind"] {
  if (withQuirk(tree, "skips-invalid-keywords"))
    return isReadAt(keyword.name, node.place) ? "enforced" : "ignored";
  const owner = node.value.kind === "object" ? node.value : objectValue(node.value, []);
  const entry = makeEntry(stringValue(node.at, keyword.name), unknownValue(node.at));
  const kinds = tree.validators.map(
    (each) => each.fateOf({ node, owner, entry, keyword, children: [] }, tree).kind,
  );
  return (["enforced", "unknown"] as const).find((kind) => kinds.includes(kind)) ?? "ignored";
}

/** What happens to a call. The first validator that rejects it has the last word. */
export function outcomeOfCall(
  args: Value,
  tree: ToolTree,
  bySchema: () => Verdict,
  earlier: readonly Validator[] = [],
): CallOutcome & { by?: Validator } {
  let passed: CallOutcome = { errors: [] };
  for (const validator of [...earlier, ...tree.validators]) {
    const outcome = validator.judge(args, tree, bySchema);
    if (outcome.errors.length > 0) return { ...outcome, by: validator };
    const { violations, received, stripped, doubt, caveat } = passed;
    passed = {
      errors: [],
      violations: outcome.violations ?? violations,
      received: outcome.received ?? received,
      stripped: [...(stripped ?? []), ...(outcome.stripped ?? [])],
      doubt: doubt ?? outcome.doubt,
      caveat: caveat ?? outcome.caveat,
    };
  }
  return passed;
}
