import { Tree, type SyntaxNode, type TreeBuffer } from "@lezer/common";
import { remember } from "../../model/collections";
import { indentAt, lineEnd, lineStart } from "../../model/lines";
import type { Damage } from "../damage";
import { descendants, parseExpression, type ParsedFile } from "./syntax";

const errorsIn = new WeakMap<Tree | TreeBuffer, boolean>();

/** An edit reuses most subtrees, and with them this answer. A buffer has four numbers a node, its type first. */
export function hasError(tree: Tree | TreeBuffer): boolean {
  return remember(errorsIn, tree, () =>
    tree instanceof Tree
      ? tree.type.isError || tree.children.some(hasError)
      : tree.buffer.some((type, index) => index % 4 === 0 && tree.set.types[type]?.isError),
  );
}

export function errorsUnder(node: SyntaxNode): SyntaxNode[] {
  return node.tree && !hasError(node.tree) ? [] : descendants(node, (name) => name === "⚠");
}

/**
 * An open string or unequal brackets. The parser does not know all of TypeScript, so its other
 * errors prove nothing about the file.
 */
export function findDamage({ text, tree }: ParsedFile): Damage | undefined {
  if (!hasError(tree) || looksBalanced(text)) return undefined;
  let [depth, firstError] = [0, -1];
  const cursor = tree.cursor();
  do {
    const { name, from, to } = cursor;
    if (name === "String" && (to === from + 1 || text[to - 1] !== text[from])) {
      return { offset: from, message: "This string is not closed." };
    }
    if (cursor.type.isError && firstError < 0) firstError = from;
    if (name.length === 1) depth += Number("([{".includes(name)) - Number(")]}".includes(name));
  } while (cursor.next());
  return depth === 0
    ? undefined
    : { offset: firstError, message: "The brackets before this do not match." };
}

const STRING_OR_COMMENT =
  /(["'])(?:\\[^]|(?!\1)[^\\\n])*\1|`(?:\\[^]|[^\\`])*`|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

/** A second opinion, since the parser can lose a bracket while it recovers from syntax that it lacks. */
function looksBalanced(text: string): boolean {
  const code = text.replace(STRING_OR_COMMENT, "");
  const count = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  return !/["']/.test(code) && count(/[([{]/g) === count(/[)\]}]/g);
}

const LONGEST_SEARCH = 200;

/**
 * The node at an offset, from a parse of just the list item around it. After an open bracket the
 * whole file's tree is a guess, but indentation still shows where a later item starts and ends.
 */
export function reparsedAt(file: ParsedFile, offset: number): SyntaxNode | undefined {
  const { text } = file;
  let start = lineStart(text, offset);
  const ownIndent = indentAt(text, offset).length;
  for (
    let lines = 0;
    !/^[ \t]*(\{|tool\()/.test(text.slice(start, start + ownIndent + 5)) ||
    (lines > 0 && indentAt(text, start).length >= ownIndent);
    lines++
  ) {
    if (start === 0 || lines > LONGEST_SEARCH) return undefined;
    start = lineStart(text, start - 1);
  }
  const indent = indentAt(text, start).length;
  const rest = new RegExp(
    String.raw`(?:\r?\n(?:[ \t]{${indent + 1}}.*|[ \t]{${indent}}[)}].*|[ \t]*(?=\r?\n)))*`,
    "y",
  );
  rest.lastIndex = lineEnd(text, start);
  rest.test(text);
  const item = text.slice(start, rest.lastIndex).replace(/[\s,;]*$/, "");
  const tree =
    start + item.length > offset ? parseExpression(file, start, start + item.length) : undefined;
  return tree && !hasError(tree) ? tree.resolveInner(offset, 1) : undefined;
}
