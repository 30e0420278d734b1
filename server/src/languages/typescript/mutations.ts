import type * as TS from "typescript";
import { remember } from "../../model/collections";
import { ts } from "./compiler";
import type { ParsedFile } from "./parse";
import { calleeOf, nodeAt, plainNameOf, wrapped } from "./syntax";

/** What code does to a part of a constant: replaces it, or may add to it. */
export interface Mutation {
  readonly path: readonly string[];
  readonly effect: "lost" | "opened";
}

const CHANGES_ARRAY = /^(push|unshift|splice|pop|shift)$/;
const ONLY_READS =
  /^(log|debug|info|warn|error|freeze|stringify|compile|validate|addSchema|push|\w*[tT]ools?|register\w*)$/;
const ALIAS_DEPTH = 3;
/** With more, as a short name has in minified code, all of the constant is taken to be lost. */
const MOST_MUTATIONS = 32;

/** What a file does to a constant. It goes by name, so a namesake only adds doubt. */
export function mutationsOf(name: string, file: ParsedFile, depth = 0): Mutation[] {
  const words = (file.words ??= offsetsByKey(
    file.text.matchAll(/(?<![\w$."'])[a-z_$][\w$]*(?![\w$"':])/gi),
    ([word]) => word,
  ));
  file.mutations ??= new Map();
  return remember(file.mutations, `${depth} ${name}`, () => {
    const distinct = new Map<string, Mutation>();
    for (const offset of words.get(name) ?? []) {
      const node = nodeAt(file.tree, offset);
      if (!ts.isIdentifier(node) || node.text !== name) continue;
      for (const each of mutationsAt(node, file, depth)) distinct.set(JSON.stringify(each), each);
      if (distinct.size > MOST_MUTATIONS) return [{ path: [], effect: "lost" }];
    }
    return [...distinct.values()];
  });
}

export function offsetsByKey(
  matches: Iterable<RegExpExecArray>,
  keyOf: (match: RegExpExecArray) => string,
): Map<string, number[]> {
  const offsets = new Map<string, number[]>();
  for (const match of matches)
    remember(offsets, keyOf(match), () => []).push(
      match.index + match[0].lastIndexOf(keyOf(match)),
    );
  return offsets;
}

function mutationsAt(name: TS.Identifier, file: ParsedFile, depth: number): Mutation[] {
  const { node, path, isComputed } = accessFrom(name);
  const { parent } = node;
  const isAssigned =
    ts.isBinaryExpression(parent) &&
    parent.left === node &&
    parent.operatorToken.kind >= ts.SyntaxKind.FirstAssignment &&
    parent.operatorToken.kind <= ts.SyntaxKind.LastAssignment;
  if (isAssigned || ts.isDeleteExpression(parent)) return [{ path, effect: "lost" }];
  if (ts.isVariableDeclaration(parent) && parent.initializer === node && depth < ALIAS_DEPTH) {
    return mutationsOf(plainNameOf(parent) ?? "", file, depth + 1).map((inner) =>
      isComputed ? { path, effect: "lost" } : { ...inner, path: [...path, ...inner.path] },
    );
  }
  if (!ts.isCallExpression(parent) || parent.expression.kind === ts.SyntaxKind.SuperKeyword)
    return [];
  const callee = calleeOf(parent)?.text ?? "";
  if (parent.expression === node)
    return CHANGES_ARRAY.test(callee)
      ? [{ path: isComputed ? path : path.slice(0, -1), effect: "lost" }]
      : [];
  // A call whose result is thrown away is made for what it does to its arguments.
  const isForEffect = ts.isExpressionStatement(wrapped(parent).parent) && !ONLY_READS.test(callee);
  return isForEffect ? [{ path, effect: "opened" }] : [];
}

/** The whole of `name.a["b"]`, through casts. The path stops at the first key that is computed. */
function accessFrom(name: TS.Node): { node: TS.Node; path: string[]; isComputed: boolean } {
  const path: string[] = [];
  let [node, isComputed] = [wrapped(name), false];
  for (let outer = node.parent; ; outer = node.parent) {
    if (ts.isPropertyAccessExpression(outer) && outer.expression === node) {
      if (!isComputed) path.push(outer.name.text);
    } else if (ts.isElementAccessExpression(outer) && outer.expression === node) {
      const key = outer.argumentExpression;
      if (ts.isStringLiteralLike(key) && !isComputed) path.push(key.text);
      else isComputed = true;
    } else return { node, path, isComputed };
    node = wrapped(outer);
  }
}
