import { ITEMS, pathKey, type ArgumentPath, type BoundCheck, type Handler } from "../model/handler";
import type { Span } from "../model/span";
import { itemsOf, numberOf, unknownText } from "../model/value";
import type { Route } from "../schema/routes";
import { isSameWord } from "../schema/spelling";
import { typesOf } from "../schema/types";
import type { SchemaTree, KeywordUse } from "../schema/walk";
import type { ToolTree } from "./tool-tree";
import { runsNothing, titleOf, type Fate } from "./validator";

/** What a handler does about the constraints that its validators let through. */

/** For each bound, which values a check has to set apart from the limit. */
const SIDES = new Map<string, "above" | "below">(
  Object.entries({
    maximum: "above",
    maxLength: "above",
    maxItems: "above",
    exclusiveMinimum: "above",
    minimum: "below",
    minLength: "below",
    minItems: "below",
    exclusiveMaximum: "below",
  } as const),
);

function isBound(name: string): boolean {
  return SIDES.has(name);
}

export function isAbout(path: ArgumentPath): (fact: { path: ArgumentPath }) => boolean {
  const key = pathKey(path);
  return (fact) => pathKey(fact.path) === key;
}

/** Whether something that holds an argument goes to code which cannot be read. */
export function isOutOfSight(path: ArgumentPath, { handedOn }: Handler): boolean {
  return handedOn.has("") || path.some((_, length) => handedOn.has(pathKey(path.slice(0, length))));
}

/** Among whole numbers, `< 101` is the same cut as `<= 100`. */
function isSameCut(
  { limit, side, isWhole }: BoundCheck,
  { owner, entry: { name, value: bound } }: KeywordUse,
  tree: SchemaTree,
): boolean {
  const wanted = SIDES.get(name);
  if (limit.kind === "unknown" && bound.kind === "unknown")
    return (
      side === wanted &&
      unknownText(bound).startsWith(unknownText(limit)) &&
      /[A-Z]{2}/.test(unknownText(limit))
    );
  if (limit.kind !== "number" || bound.kind !== "number" || !wanted) return false;
  if (side === wanted || side === "either") return limit.value === bound.value;
  const hasFractions = !isWhole && /imum$/.test(name) && typesOf(owner, tree)?.includes("number");
  return !hasFractions && limit.value === bound.value + (wanted === "above" ? 1 : -1);
}

/** Where the handler holds a parameter to the same limit as this keyword. A field may spell the name in another case. */
export function exactCheckOf(use: KeywordUse, tree: ToolTree): Span | undefined {
  const isOwn = ({ path }: BoundCheck): boolean =>
    path.length === 1 && isSameWord(path[0] ?? "", use.node.key ?? "");
  return tree.tool.handler?.checks.find(
    (check) => use.node.place === "parameter" && isOwn(check) && isSameCut(check, use, tree),
  )?.at;
}

/** Whether a check keeps a bound, or may: its limit is the same, tighter or unknown. */
function keeps(check: BoundCheck, use: KeywordUse, tree: SchemaTree): boolean {
  const isUpper = /max/i.test(use.entry.name);
  const [limit, bound] = [numberOf(check.limit), numberOf(use.entry.value)];
  if (check.side === (isUpper ? "below" : "above") && limit !== bound)
    return isSameCut(check, use, tree);
  if (limit === undefined || bound === undefined) return true;
  if (check.side === "either") return Math.abs(limit - bound) <= 1;
  // `count > 0` has the form of an upper limit.
  return isUpper ? limit <= bound && (limit > 1 || bound <= 1) : limit >= bound;
}

/** The keywords that are worth a finding where a handler uses the value and never looks at it. */
const CHECKABLE = /^(enum|pattern|multipleOf)$/;

/** A test for emptiness may stand for a length of 1, and a range for a list of numbers. */
function roundaboutCheckOf(
  { entry: { name, value } }: KeywordUse,
  path: ArgumentPath,
  handler: Handler,
): Span | undefined {
  if (/^min(Length|Items)$/.test(name))
    return numberOf(value) === 1 && handler.testedForEmpty.has(pathKey(path))
      ? handler.at
      : undefined;
  const isNumeric = name === "enum" && itemsOf(value).every(({ kind }) => kind === "number");
  return isNumeric
    ? handler.checks.find((check) => isAbout(path)(check) && check.side === "above")?.at
    : undefined;
}

/** `why` says what the validators do. */
export function handlerFateOf(use: KeywordUse, route: Route, why: string, tree: ToolTree): Fate {
  const { handler, derivedFrom } = tree.tool;
  const { path } = route;
  const { name } = use.entry;
  const key = pathKey(path);
  const kept = (at: Span): Fate => ({
    kind: "enforced",
    by: "the handler",
    at,
    why: `${why} The handler checks it.`,
  });
  if (!handler) return { kind: "unknown", why: `${why} The handler is not in sight.` };
  const reads = handler.reads.filter(({ isGuess }) => !isGuess);
  const read =
    reads.find(isAbout(path)) ??
    reads.find((each) => path.at(-1) === ITEMS && isAbout(path.slice(0, -1))(each));
  const checks = isBound(name)
    ? handler.checks.filter((each) => isAbout(path)(each) && keeps(each, use, tree))
    : [];
  const isSure = ({ how, side, limit }: BoundCheck): boolean =>
    how !== "perhaps" && (side !== "either" || limit.kind !== "unknown");
  const check = checks.find(isSure);
  if (check) return { ...kept(check.at), isClamped: checks.every(({ how }) => how === "clamps") };
  if (checks[0])
    return {
      kind: "unknown",
      at: checks[0].at,
      why: `${why} The handler may check it, in a way that cannot be judged.`,
    };
  const validation = [...handler.validated].find(
    ([outer]) => outer === "" || key.startsWith(`${outer}\0`),
  );
  if (validation && (!derivedFrom || use.entry.key.isValidated)) return kept(validation[1]);
  if (name === "type" && read?.accessor) return kept(read.accessor);
  const switches = handler.switches.filter(isAbout(path));
  const closed = switches.find(({ workingDefault }) => !workingDefault)?.arms[0]?.words[0];
  if (closed) return kept(closed);
  if (isOutOfSight(path, handler))
    return {
      kind: "unknown",
      why: `${why} The handler passes its arguments to code that cannot be read.`,
    };
  const examined = handler.examined.get(key) ?? roundaboutCheckOf(use, path, handler);
  if (examined)
    return {
      kind: "unknown",
      at: examined,
      why: `${why} The handler examines the value in a way that cannot be judged.`,
    };
  const isAboutItems = path.at(-1) === ITEMS && handler.tested.has(key);
  const isWorthIt =
    isBound(name) ||
    (CHECKABLE.test(name) && switches.length === 0) ||
    (name === "format" && derivedFrom !== undefined);
  const isCertain =
    read !== undefined &&
    isWorthIt &&
    !isAboutItems &&
    (!route.isAlternative || route.outer?.isAlternative === true);
  const words = runsNothing(tree)
    ? "not checked by the handler, and no validator runs"
    : `enforced by neither ${titleOf(tree)} nor the handler`;
  return {
    kind: "ignored",
    why: `${why} The handler does not check it.`,
    gap: isCertain ? { words, read: read.name } : undefined,
  };
}
