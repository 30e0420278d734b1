import type { SyntaxNode } from "@lezer/common";
import type { Value } from "../../model/value";
import { Budget } from "../budget";
import type { Reader, Reading } from "../reading";
import { readSites } from "../units";
import { readDeclaration } from "./declarations";
import { nameFinder } from "./names";
import { nodeAt, type Scope } from "./scope";
import { findSites, type TypeScriptSite } from "./sites";
import { descendants, isFunction, parseFile, type ParsedFile } from "./syntax";

/** The tree of a file that is being edited, kept for the parser to reuse. */
const trees = new WeakMap<Reading, ParsedFile>();

export const readTypeScript: Reader = (source, { previous, live }) => {
  const file = parseFile(source, previous && trees.get(previous));
  const reading = readSites(source, findSites(file), previous, {
    find: nameFinder(file),
    read(site, unit, lookups) {
      const budget = new Budget();
      const scope = { file, unit, lookups, budget, args: new Map() };
      const tool = readDeclaration(site, scope);
      noteSyntaxError(site, scope);
      return budget.outcome(tool);
    },
  });
  if (live) trees.set(reading, file);
  return reading;
};

function noteSyntaxError({ node, form }: TypeScriptSite, scope: Scope): Value | undefined {
  const roots =
    form.kind === "chain" ? [node, ...form.calls.map((call) => call.lastChild ?? call)] : [node];
  const error = roots.flatMap((root) =>
    descendants(root, (name) => name === "⚠").filter((each) => matters(each, root)),
  )[0];
  return (
    error && scope.budget.fail("syntax", nodeAt(scope, error), "This tool has a syntax error here.")
  );
}

/** The parser does not know all of TypeScript, so in a handler only a missing bracket counts. */
function matters(error: SyntaxNode, root: SyntaxNode): boolean {
  const { parent } = error;
  if (/^[([{]$/.test(parent?.firstChild?.name ?? "") && !error.nextSibling) return true;
  for (let outer = parent; outer && outer.from >= root.from; outer = outer.parent) {
    if (isFunction(outer)) return false;
  }
  return true;
}
