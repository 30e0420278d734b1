import { isAbout, isAt, startsWith, type ArgumentPath, type Handler } from "../model/handler";
import type { Span } from "../model/span";
import { routesTo, type Route } from "../schema/routes";
import type { KeywordUse } from "../schema/walk";
import { getsThrough, isKept, type Handling } from "./handling";
import { handlingOfKeyword, looserLimitOf, traceOf, validValuesFor } from "./questions";
import type { ToolTree } from "./tool-tree";
import { runsNothing, titleOf, type Fate } from "./validator";

/** What a handler does about the constraints that its validators let through. */

const BOUND = /^(m(in|ax)(imum|Length|Items)|exclusiveM..imum)$/;

/** The keywords that a call can be made to break, each by itself. */
const ASKED = /^(enum|const|pattern|multipleOf|type|format|uniqueItems)$/;

/** Those that are worth a finding where a handler lets them through. */
export function isWorthAsking(name: string, { tool }: ToolTree): boolean {
  return (
    BOUND.test(name) ||
    /^(enum|pattern|multipleOf)$/.test(name) ||
    (name === "format" && tool.derivedFrom !== undefined)
  );
}

/** Whether all of a handler was seen, and nothing in it uses an argument. */
export function isUnused(path: ArgumentPath, { used }: Handler): boolean {
  return used?.some((mark) => isAbout(mark, path)) === false;
}

/** Where the handler holds a parameter to the very limit of this keyword. */
export function exactCheckOf(use: KeywordUse, tree: ToolTree): Span | undefined {
  const { handler } = tree.tool;
  const [route] =
    BOUND.test(use.entry.name) && use.node.place === "parameter" ? routesTo(use.node, tree) : [];
  if (!handler || !route || !handler.comparisons.some(isAt(route.path))) return undefined;
  const handling = handlingOfKeyword(use, route, handler, tree);
  const [value] = validValuesFor(use, route, tree);
  const atLimit = traceOf(handler, { path: route.path, value });
  const isTighter =
    atLimit.fails || atLimit.steps.some(({ kind, at }) => kind === "clamps" && at === handling.at);
  return isKept(handling) && !isTighter ? handling.at : undefined;
}

const KEEPING: Partial<Record<Handling["outcome"], string>> = {
  refuses: "The handler refuses a value that breaks it.",
  changes: "The handler takes another value in place of one that breaks it.",
  withholds: "The handler checks it.",
};

/** `why` says what the validators do. */
export function handlerFateOf(use: KeywordUse, route: Route, why: string, tree: ToolTree): Fate {
  const { handler, derivedFrom } = tree.tool;
  const { name, key } = use.entry;
  const { path } = route;
  if (!handler) return { kind: "unknown", why: `${why} The handler is not in sight.` };
  const kept = (at: Span | undefined, words = "The handler checks it."): Fate => ({
    kind: "enforced",
    by: "the handler",
    at,
    why: `${why} ${words}`,
  });
  const validation = handler.validated.find((each) => startsWith(path, each.path));
  if (validation && (!derivedFrom || key.isValidated)) return kept(validation.at);
  if (path.length > 0 && isUnused(path, handler))
    return { kind: "ignored", why: `${why} The handler does not use the value.` };
  const isAsked = path.length > 0 && (BOUND.test(name) || ASKED.test(name));
  const handling: Handling = isAsked
    ? handlingOfKeyword(use, route, handler, tree)
    : { outcome: "unknown" };
  if (isKept(handling)) return kept(handling.at, KEEPING[handling.outcome]);
  if (!getsThrough(handling))
    return {
      kind: "unknown",
      at: handling.at,
      why: `${why} It is not known what the handler does about it.`,
    };
  const isCertain =
    isWorthAsking(name, tree) && (!route.isAlternative || route.outer?.isAlternative === true);
  const words = runsNothing(tree)
    ? "not checked by the handler, and no validator runs"
    : `enforced by neither ${titleOf(tree)} nor the handler`;
  const looser = isCertain ? looserLimitOf(use, route, handler, tree) : undefined;
  return {
    kind: "ignored",
    why: `${why} The handler does not check it${handling.outcome === "forwards" ? ", and passes the value on" : ""}.`,
    gap: isCertain ? { words, handling, looser } : undefined,
  };
}
