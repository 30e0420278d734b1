import type * as TS from "typescript";
import { only } from "../../model/collections";
import type { Extent } from "../../model/span";
import { SCHEMA_KEYS } from "../envelope";
import { findMarkers, TYPESCRIPT_MARKER } from "../markers";
import { escapeName } from "../text";
import type { Site } from "../units";
import { followChain } from "./chains";
import { ts } from "./compiler";
import { SCHEMA_NAMES } from "./declared-tool";
import type { ParsedFile } from "./parse";
import {
  argumentsOfCall,
  extentOf,
  functionNameOf,
  isCall,
  isFunction,
  nodeAt,
  plainNameOf,
  unwrapped,
  wrapped,
  type Call,
} from "./syntax";

export interface TypeScriptSite extends Site {
  /** A call, an object or a class. */
  readonly node: TS.Node;
  readonly file: ParsedFile;
  /** The builder calls that follow it, if it starts a chain. */
  readonly chain: readonly Call[];
}

/** Where a declaration seems to be, between two offsets. */
export function findSites(file: ParsedFile, within?: Extent): TypeScriptSite[] {
  const text = within ? file.text.slice(within.start, within.end) : file.text;
  const offsets = findMarkers(text, TYPESCRIPT_MARKER).map(
    (offset) => offset + (within?.start ?? 0),
  );
  return sitesAt(offsets, file);
}

/** The calls of functions with these names, also under the names that they are imported as. */
export function findCallSites(names: readonly string[], file: ParsedFile): TypeScriptSite[] {
  const spelt = names.map((name) => escapeName(name)).join("|");
  const aliases = Array.from(
    file.text.matchAll(new RegExp(`\\b(?:${spelt}) as ([\\w]+)`, "g")),
    ([, alias]) => alias,
  );
  const calls = file.text.matchAll(
    new RegExp(`(?<![\\w$])(?:${[spelt, ...aliases].join("|")})\\s*[(<]`, "g"),
  );
  return sitesAt(
    Array.from(calls, ({ index }) => index),
    file,
  ).filter(({ node }) => isCall(node));
}

function sitesAt(offsets: readonly number[], file: ParsedFile): TypeScriptSite[] {
  const nodes = new Set<TS.Node>();
  for (const offset of offsets) {
    const word = nodeAt(file.tree, offset);
    const node =
      !ts.isSourceFile(word) && word.getStart(file.tree) <= offset
        ? declarationAround(word)
        : undefined;
    if (node) nodes.add(node);
  }
  return [...nodes].map((node) => siteOf(node, file)).sort((a, b) => a.start - b.start);
}

function declarationAround(word: TS.Node): TS.Node | undefined {
  const { parent } = word;
  if (word.kind === ts.SyntaxKind.SuperKeyword) return ts.findAncestor(word, ts.isClassLike);
  const callee = wrapped(
    ts.isPropertyAccessExpression(parent) && parent.name === word ? parent : word,
  );
  if (isCall(callee.parent) && callee.parent.expression === callee) return callee.parent;
  if ((parent as TS.NamedDeclaration).name !== word) return undefined;
  if (ts.isClassElement(parent) && ts.isClassLike(parent.parent)) return parent.parent;
  if (!ts.isObjectLiteralExpression(parent.parent)) return undefined;
  const outer = wrapped(parent.parent).parent;
  if (isCall(outer)) return outer;
  const owner = ts.isPropertyAssignment(outer) ? outer.parent : undefined;
  return owner && optionsWithin(owner) === parent.parent ? owner : parent.parent;
}

/** The inner object of `{ name, config: { description, inputSchema }, handler }`. */
export function optionsWithin(node: TS.Node): TS.Node | undefined {
  const has = (object: TS.Node, keys: readonly string[]): boolean =>
    ts.isObjectLiteralExpression(object) &&
    object.properties.some((member) => keys.includes(plainNameOf(member) ?? ""));
  if (!ts.isObjectLiteralExpression(node) || !has(node, ["name"]) || has(node, SCHEMA_NAMES))
    return undefined;
  const values = node.properties
    .filter(ts.isPropertyAssignment)
    .map(({ initializer }) => unwrapped(initializer));
  return only(values.filter((value) => has(value, SCHEMA_KEYS) && !has(value, ["name"])));
}

/** The key, the variable or the function that a declaration is the value of. */
export function holderOf(node: TS.Node): TS.NamedDeclaration | undefined {
  let outer = wrapped(node).parent;
  if (ts.isReturnStatement(outer)) outer = ts.findAncestor(outer, isFunction) ?? outer;
  if (isFunction(outer) && plainNameOf(outer) === undefined) outer = wrapped(outer).parent;
  // `tools.search = tool(..)`
  if (
    ts.isBinaryExpression(outer) &&
    outer.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    ts.isPropertyAccessExpression(outer.left)
  )
    return outer.left;
  const isHolder =
    ts.isPropertyAssignment(outer) ||
    ts.isVariableDeclaration(outer) ||
    isFunction(outer) ||
    ts.isPropertyDeclaration(outer);
  return isHolder ? (outer as TS.NamedDeclaration) : undefined;
}

export function variableOf(node: TS.Node): string | undefined {
  const { parent } = wrapped(node);
  return ts.isVariableDeclaration(parent) ? plainNameOf(parent) : undefined;
}

/** The key that a declaration, or its array, stands under. */
export function keyAbove(node: TS.Node): string {
  const { parent } = wrapped(node);
  const outer = ts.isArrayLiteralExpression(parent) ? wrapped(parent).parent : parent;
  return ts.isPropertyAssignment(outer) ? (plainNameOf(outer) ?? "") : "";
}

const LEVELS_TO_LIST = 3;

function siteOf(node: TS.Node, file: ParsedFile): TypeScriptSite {
  const chain = isCall(node) ? followChain(node, file) : [];
  const { start, end } = extentOf(node, file);
  let outer = wrapped(node).parent;
  for (
    let level = 0;
    level < LEVELS_TO_LIST && !ts.isArrayLiteralExpression(outer) && !ts.isSourceFile(outer);
    level++
  )
    outer = outer.parent;
  const name = chain.length === 0 ? holderOf(node)?.name : undefined;
  const around = ts.findAncestor(node.parent, isFunction);
  return {
    node,
    file,
    chain,
    // A tool may take its name from its holder, so that is a part of its text.
    start: name && mayBeNamedOutside(node) ? Math.min(start, name.getStart(file.tree)) : start,
    end: chain.at(-1)?.end ?? end,
    key: `${keyAbove(node)} ${variableOf(node) ?? ""} ${chain.map((call) => call.end - start).join()} ${(around && functionNameOf(around)) ?? ""}`,
    list: ts.isArrayLiteralExpression(outer) ? outer.pos : undefined,
  };
}

export function mayBeNamedOutside(node: TS.Node): boolean {
  const object = isCall(node) ? only(argumentsOfCall(node).map(unwrapped)) : node;
  if (!object || !ts.isObjectLiteralExpression(object))
    return isCall(node) && argumentsOfCall(node).length === 1;
  return !object.properties.some((member) => plainNameOf(member) === "name");
}
