import type * as TS from "typescript";
import type { Extent } from "../../model/span";
import type { FileIndex } from "../files";
import { NAMES_A_TOOL } from "../flow/dispatch";
import { isDispatcher } from "../flow/entrance";
import { ts } from "./compiler";
import type { Origin } from "./exports";
import type { Imports } from "./modules";
import { offsetsByKey } from "./mutations";
import type { ParsedFile } from "./parse";
import { findCallSites } from "./sites";
import {
  calleeOf,
  extentOf,
  functionNameOf,
  isCall,
  isFunction,
  nodeAt,
  plainNameOf,
  receiverOf,
  wrapped,
} from "./syntax";

type NodeOrigin = Origin & { kind: "node" };

const BRANCHED_ON =
  /(?:\bcase\s|[!=]==?|\.set\()\s*(?:["'`]([\w.:/-]+)["'`]|(?:[\w$]+\.)*([A-Z][\w$]*))/g;
const TABLE_KEY =
  /[{,]\s*(?:async\s+)?(?:["']([\w.:/-]+)["']|\[?(?:[\w$]+\.)*([\w$]+)\]?)(?=\s*[:(,}])/g;
const HAS_TABLE =
  /(handlers|executors|implementations|dispatch\w*)\b[^=\n;]*=\s*(\{|new Map)|handlers\s*:/i;

function branchesIn(text: string): Map<string, number[]> {
  const matches = [
    ...text.matchAll(BRANCHED_ON),
    ...(HAS_TABLE.test(text) ? text.matchAll(TABLE_KEY) : []),
  ];
  return offsetsByKey(matches, ([, quoted, bare]) => quoted ?? bare ?? "");
}

export const SOURCES = {
  takes: (file: string) => /(?<!\.(test|spec|d|min))\.[cm]?[jt]s$/.test(file),
  boundary: "package.json",
};

const BRANCHES: FileIndex = { ...SOURCES, keysIn: (text) => branchesIn(text).keys() };

const METHODS: FileIndex = {
  ...SOURCES,
  keysIn: (text) => Array.from(text.matchAll(METHOD), ([, name = ""]) => name),
};
const METHOD =
  /^[ \t]+(?:(?:public|private|protected|static|override|async) )*(?!if\b|for\b)([\w$]+)(?:<[^(\n]*)?\((?:.*\{)?\r?$/gm;

export function findMethods(name: string, from: ParsedFile, imports: Imports): NodeOrigin[] {
  return imports.withKey(METHODS, from.file, name).flatMap((file) =>
    file.tree.statements
      .filter(ts.isClassDeclaration)
      .flatMap(({ members }) =>
        members.filter((member) => isFunction(member) && plainNameOf(member) === name),
      )
      .map((node) => ({ kind: "node", file, node })),
  );
}

const CALLS: FileIndex = {
  ...SOURCES,
  keysIn: (text) => Array.from(text.matchAll(/([\w$]+)\((?!\))/g), ([, name = ""]) => name),
};

/** The function around each call of a name. */
export function findCallers(name: string, from: ParsedFile, imports: Imports): Dispatcher[] {
  return imports.withKey(CALLS, from.file, name).flatMap((file) =>
    findCallSites([name], file).flatMap((site) => {
      const node = ts.findAncestor(site.node, isFunction);
      const callee = isCall(site.node) ? calleeOf(site.node) : undefined;
      return node && callee
        ? { origin: { kind: "node", file, node }, branch: extentOf(callee, file) }
        : [];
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
  return own.length > 0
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
    const entry = tableEntryOf(word);
    if (entry) return [{ origin: { kind: "node", file, node: entry }, branch: undefined }];
    const subject = subjectOf(word)?.getText(file.tree).match(/\w+/g) ?? [];
    const fn = subject.some((each) => NAMES_A_TOOL.test(each))
      ? ts.findAncestor(word, isFunction)
      : undefined;
    return fn && isDispatcher(functionNameOf(fn) ?? "")
      ? [{ origin: { kind: "node", file, node: fn }, branch: extentOf(word, file) }]
      : [];
  });
}

/** What a word is compared with. */
function subjectOf({ parent }: TS.Node): TS.Node | undefined {
  if (ts.isCaseClause(parent)) return parent.parent.parent.expression;
  return ts.isBinaryExpression(parent) ? parent.left : undefined;
}

const TABLE_NAME = /handler|executor|implementation|dispatch/i;

function tableEntryOf(key: TS.Node): TS.Node | undefined {
  const { parent } = key;
  if (ts.isCallExpression(parent)) {
    const isSet =
      calleeOf(parent)?.text === "set" && TABLE_NAME.test(receiverOf(parent)?.getText() ?? "");
    return isSet ? parent.arguments[1] : undefined;
  }
  const isEntry =
    ts.isObjectLiteralElement(parent) &&
    parent.name === key &&
    ts.isObjectLiteralExpression(parent.parent);
  if (!isEntry || !TABLE_NAME.test(plainNameOf(wrapped(parent.parent).parent) ?? ""))
    return undefined;
  return ts.isPropertyAssignment(parent) ? parent.initializer : parent;
}

/** The calls that may give a schema to a JSON Schema validator. */
export function findValidations(file: ParsedFile): NodeOrigin[] {
  return Array.from(file.text.matchAll(/\b(compile|validate|Validator)\s*[(<]/g)).flatMap(
    ({ index }) => {
      const node = ts.findAncestor(nodeAt(file.tree, index), isCall);
      return node ? { kind: "node", file, node } : [];
    },
  );
}
