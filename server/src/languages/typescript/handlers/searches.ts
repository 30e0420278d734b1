import type * as TS from "typescript";
import type { Extent } from "../../../model/span";
import { indexPerKey, type FileIndex } from "../../files";
import { ts } from "../compiler";
import type { Origin } from "../exports";
import type { Imports } from "../modules";
import { offsetsByKey } from "../mutations";
import type { ParsedFile } from "../parse";
import { findCallSites } from "../sites";
import {
  branchAround,
  calleeOf,
  extentOf,
  isCall,
  isFunction,
  nodeAt,
  plainNameOf,
  unwrapped,
} from "../syntax";

type NodeOrigin = Origin & { kind: "node" };

const BRANCHED_ON =
  /(?:\bcase\s|\bname(?:: string)? =(?!=)|[!=]==?|\.set\()\s*(?:["'`]([\w.:/-]+)["'`]|([\w$]+\.name\b)|(?:[\w$]+\.)*([A-Z][\w$]*))/g;
/** A key whose value may be a function, after any comments. */
const TABLE_KEY =
  /[{,](?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:async\s+)?(?:["']([\w.:/-]+)["']|\[?(?:[\w$]+\.)*([\w$]+)\]?)(?=\s*(?:[(,}]|:\s*(?:\(|async\b|function\b|[\w$.]+\s*[,}=]|[\w$.]+\()))/g;

function branchesIn(text: string): Map<string, number[]> {
  const matches = [...text.matchAll(BRANCHED_ON), ...text.matchAll(TABLE_KEY)];
  return offsetsByKey(matches, ([, quoted, member, bare]) => quoted ?? member ?? bare ?? "");
}

export const SOURCES = {
  takes: (file: string) => /(?<!\.(test|spec|d|min))\.[cm]?[jt]s$/.test(file),
  boundary: "package.json",
};

const BRANCHES: FileIndex = { ...SOURCES, keysIn: (text) => branchesIn(text).keys() };

const calling = indexPerKey(SOURCES, (name) => `${name}(`);
const naming = indexPerKey(SOURCES, (name) => name);

/** The function around each call of a name. */
export function findCallers(name: string, from: ParsedFile, imports: Imports): Dispatcher[] {
  return imports.withKey(calling(name), from.file, name).flatMap((file) =>
    findCallSites([name], file).flatMap((site) => {
      const node = ts.findAncestor(site.node, isFunction);
      const callee = isCall(site.node) ? calleeOf(site.node) : undefined;
      return node && callee
        ? { origin: { kind: "node", file, node }, branch: extentOf(callee, file) }
        : [];
    }),
  );
}

/** The calls of a host's method, such as `lm.registerTool`, that give it the code that takes tools' calls. */
export function findRegistrations(
  method: string,
  from: ParsedFile,
  imports: Imports,
): NodeOrigin[] {
  const files = imports.withKey(naming(method), from.file, method);
  return files.flatMap((file) =>
    findCallSites(method.split(".").slice(-1), file).flatMap(({ node }) =>
      isCall(node) && node.expression.getText(file.tree).endsWith(method)
        ? { kind: "node" as const, file, node }
        : [],
    ),
  );
}

const RENDERED = /(?:\bcase\s|===?\s*)["'`]tool-([\w.-]+)["'`]/g;

const RENDERERS: FileIndex = {
  takes: (file) => /(?<!\.(test|spec|d|min))\.[jt]sx?$/.test(file),
  boundary: "package.json",
  keysIn: (text) => Array.from(text.matchAll(RENDERED), ([, name = ""]) => name),
};

/** The AI SDK gives a page each call of a tool as a part of the type `tool-NAME`. These branches show it. */
export function findRenderers(name: string, from: ParsedFile, imports: Imports): Dispatcher[] {
  return imports.withKey(RENDERERS, from.file, name).flatMap((file) =>
    [...file.text.matchAll(RENDERED)].flatMap(({ index, 0: whole, 1: shown }) => {
      const word = nodeAt(file.tree, index + whole.length - 1);
      const node = shown === name ? branchAround(word) : undefined;
      return node ? { origin: { kind: "node", file, node }, branch: undefined } : [];
    }),
  );
}

export interface Dispatcher {
  /** A function that branches on the name, or the entry of a table. */
  readonly origin: NodeOrigin;
  readonly branch: Extent | undefined;
}

/** The code that picks a handler by a tool's name, or by the constant that holds it. Its own file goes first. */
export function findDispatchers(
  spelling: string,
  from: ParsedFile,
  imports: Imports,
): Dispatcher[] {
  const own = dispatchersIn(from, spelling);
  return own.some(({ branch }) => branch)
    ? own
    : imports
        .withKey(BRANCHES, from.file, spelling)
        .flatMap((file) => dispatchersIn(file, spelling));
}

function dispatchersIn(file: ParsedFile, spelling: string): Dispatcher[] {
  file.branches ??= branchesIn(file.text);
  return (file.branches.get(spelling) ?? []).flatMap((offset): Dispatcher[] => {
    let word = nodeAt(file.tree, offset);
    if (ts.isSourceFile(word)) return [];
    while (ts.isPropertyAccessExpression(word.parent) || ts.isComputedPropertyName(word.parent))
      word = word.parent;
    const entries = [tableEntryOf(word) ?? methodsNamedBy(word)].flat();
    if (entries.length > 0)
      return entries.map((node) => ({ origin: { kind: "node", file, node }, branch: undefined }));
    const isCompared = ts.isCaseClause(word.parent) || ts.isBinaryExpression(word.parent);
    const fn = isCompared ? ts.findAncestor(word, isFunction) : undefined;
    return fn ? [{ origin: { kind: "node", file, node: fn }, branch: extentOf(word, file) }] : [];
  });
}

/** The public methods of a class with `name = "search"` that take anything. */
function methodsNamedBy({ parent }: TS.Node): TS.Node[] {
  if (!ts.isPropertyDeclaration(parent) || plainNameOf(parent) !== "name") return [];
  const isHidden = ts.ModifierFlags.NonPublicAccessibilityModifier;
  return parent.parent.members
    .filter(ts.isMethodDeclaration)
    .filter(
      (each) => each.parameters.length > 0 && !(ts.getCombinedModifierFlags(each) & isHidden),
    );
}

function tableEntryOf(key: TS.Node): TS.Node | undefined {
  const { parent } = key;
  if (ts.isCallExpression(parent))
    return calleeOf(parent)?.text === "set" ? parent.arguments[1] : undefined;
  const isEntry =
    ts.isObjectLiteralElement(parent) &&
    parent.name === key &&
    ts.isObjectLiteralExpression(parent.parent);
  if (!isEntry) return undefined;
  const value = ts.isPropertyAssignment(parent) ? unwrapped(parent.initializer) : parent;
  return isFunction(value) ||
    ts.isShorthandPropertyAssignment(value) ||
    ts.isIdentifier(value) ||
    ts.isPropertyAccessExpression(value) ||
    ts.isCallExpression(value)
    ? value
    : undefined;
}
