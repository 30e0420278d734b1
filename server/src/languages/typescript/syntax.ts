import { NodeType, Tree, TreeFragment, type SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/javascript";
import type { SourceFile } from "../../model/span";

export interface ParsedFile extends SourceFile {
  readonly tree: Tree;
}

const TYPESCRIPT = parser.configure({ dialect: "ts" });
const WITH_JSX = parser.configure({ dialect: "ts jsx" });

/** Parses a file. What is the same as in `previous` is taken over from its tree. */
export function parseFile({ file, text }: SourceFile, previous?: ParsedFile): ParsedFile {
  const fragments =
    previous &&
    TreeFragment.applyChanges(TreeFragment.addTree(previous.tree), [
      changeBetween(previous.text, text),
    ]);
  return { file, text, tree: parserFor(file).parse(text, fragments) };
}

/** Parses one stretch as an expression, with the offsets that it has in the file. */
export function parseExpression({ file, text }: SourceFile, from: number, to: number): Tree {
  const tree = parserFor(file).configure({ top: "SingleExpression" }).parse(text.slice(from, to));
  return new Tree(NodeType.none, [tree], [from], to);
}

function parserFor(file: string): typeof parser {
  return /\.[cm]?ts$/.test(file) ? TYPESCRIPT : WITH_JSX;
}

const CHUNK = 1024;

function changeBetween(a: string, b: string): Record<"fromA" | "toA" | "fromB" | "toB", number> {
  const shorter = Math.min(a.length, b.length);
  const head = commonLength(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const tail = commonLength(
    shorter - head,
    (from, to) =>
      a.slice(a.length - to, a.length - from) === b.slice(b.length - to, b.length - from),
  );
  return { fromA: head, toA: a.length - tail, fromB: head, toB: b.length - tail };
}

/** Comparing slices runs at memory speed, which a loop over characters does not. */
function commonLength(limit: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of [CHUNK, 1]) {
    while (length + step <= limit && same(length, length + step)) length += step;
  }
  return length;
}

const TRIVIA = /^(?:[()[\]{},;:]|\w+Comment)$/;

/** A node's children, less brackets, separators and comments. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (!TRIVIA.test(child.name)) parts.push(child);
  }
  return parts;
}

export function argsOf(call: SyntaxNode): SyntaxNode[] {
  return partsOf(call.getChild("ArgList"));
}

export function textIn({ text }: SourceFile, node: SyntaxNode | null | undefined): string {
  return node ? text.slice(node.from, node.to) : "";
}

/** The last name of what is called: `tool` for `server.tool<T>(..)`. */
export function calleeOf(call: SyntaxNode): SyntaxNode | null {
  let callee = call.firstChild;
  if (callee?.name === "InstantiationExpression") callee = callee.firstChild;
  return callee?.name === "MemberExpression" ? callee.lastChild : callee;
}

export function calleeName(file: SourceFile, call: SyntaxNode): string {
  return textIn(file, calleeOf(call));
}

/** The call, where `receiver` is what a method is called on. */
export function methodCallOn(receiver: SyntaxNode): SyntaxNode | undefined {
  const member = receiver.parent;
  if (member?.name !== "MemberExpression" || member.from !== receiver.from) return undefined;
  const callee = member.parent?.name === "InstantiationExpression" ? member.parent : member;
  return callee.parent?.name === "CallExpression" ? callee.parent : undefined;
}

const FUNCTIONS = /^(ArrowFunction|Function(Expression|Declaration)|MethodDeclaration)$/;

export function isFunction(node: SyntaxNode): boolean {
  return FUNCTIONS.test(node.name) || (node.name === "Property" && !!node.getChild("ParamList"));
}

/** A function's parameters: each a name or a pattern. */
export function paramsOf(fn: SyntaxNode): SyntaxNode[] {
  return partsOf(fn.getChild("ParamList")).filter(isBinder);
}

export function isBinder({ name }: SyntaxNode): boolean {
  return name === "VariableDefinition" || name.endsWith("Pattern");
}

export function descendants(root: SyntaxNode, test: (name: string) => boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  root.cursor().iterate((node) => {
    if (test(node.name)) found.push(node.node);
  });
  return found;
}
