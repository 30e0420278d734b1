import type { SyntaxNode } from "@lezer/common";
import { firstOf } from "../../model/collections";
import { lineEnd, lineStart } from "../../model/lines";
import type { SourceFile } from "../../model/span";
import { Budget } from "../budget";
import { problemOf, type Damage } from "../damage";
import type { Reader, Reading } from "../reading";
import { readSites } from "../units";
import { errorsUnder, findDamage, hasError } from "./damage";
import { readDeclaration } from "./declarations";
import { nameFinder } from "./names";
import { nodeAt } from "./scope";
import { findSites, type TypeScriptSite } from "./sites";
import { parseFile, type ParsedFile } from "./syntax";

/** The tree of a file that is being edited, kept for the parser to reuse. */
const trees = new WeakMap<Reading, ParsedFile>();

export const readTypeScript: Reader = (source, { previous, live }) => {
  const file = parseFile(source, previous && trees.get(previous));
  const damage = findDamage(file);
  const packages = packagesOf(source);
  const found = findSites(file, damage).map((site) => ({
    ...site,
    packages,
    key: `${site.key} ${packages.join()}`,
  }));
  const sites = hasError(file.tree)
    ? found.map((site) => withError(site, file, damage !== undefined))
    : found;
  const reading = readSites(source, sites, previous, {
    find: nameFinder(file),
    read(site, unit, lookups) {
      const budget = new Budget();
      const scope = { file, unit, lookups, budget, args: new Map() };
      const tool = readDeclaration(site, scope);
      if (site.error)
        budget.fail("syntax", nodeAt(scope, site.error), "This tool has a syntax error here.");
      return budget.outcome(tool);
    },
  });
  const result = damage ? withDamage(reading, damage, source) : reading;
  if (live) trees.set(result, file);
  return result;
};

/** One finding for the damage takes the place of those that follow from it. */
function withDamage(reading: Reading, damage: Damage, source: SourceFile): Reading {
  const others = reading.problems.filter(({ kind }) => kind !== "syntax");
  return { ...reading, problems: [problemOf(damage, source), ...others] };
}

const LITERAL = /^((Object|Array|Call|Member)Expression|Property|ArgList)$/;

/** In a sound file, an error counts only among plain literals, where the parser knows all the syntax. */
function withError(site: TypeScriptSite, { text }: ParsedFile, isDamaged: boolean): TypeScriptSite {
  const { node, form } = site;
  const roots =
    form.kind === "chain" ? [node, ...form.calls.map((call) => call.lastChild ?? call)] : [node];
  const isAmongLiterals = (error: SyntaxNode, root: SyntaxNode): boolean => {
    for (let outer = error.parent; outer && outer.from >= root.from; outer = outer.parent) {
      if (!LITERAL.test(outer.name) || outer.getChild("ParamList")) return false;
    }
    // A generic arrow function is one thing that it lacks.
    return !text
      .slice(Math.max(root.from, lineStart(text, error.from)), lineEnd(text, error.from))
      .includes("=>");
  };
  const error = firstOf(roots, (root) =>
    errorsUnder(root).find((each) => isDamaged || isAmongLiterals(each, root)),
  );
  return error ? { ...site, error, key: `${site.key} ${error.from - site.start}` } : site;
}

function packagesOf({ text }: SourceFile): string[] {
  return Array.from(text.matchAll(/from ["'](ai|@google\/genai)["']/g), ([, name = ""]) => name);
}
