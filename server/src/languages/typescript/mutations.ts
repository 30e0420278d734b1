import type { SyntaxNode } from "@lezer/common";
import { groupBy } from "../../model/collections";
import { calleeName, partsOf, textIn, type ParsedFile } from "./syntax";

/** What code does to a part of a constant: replaces it, or may add to it. */
export interface Mutation {
  readonly path: readonly string[];
  readonly effect: "lost" | "opened";
}

const TRANSPARENT = /^(Parenthesized|Postfix)Expression$/;
const CHANGES_ARRAY = /^(push|unshift|splice|pop|shift)$/;
const ONLY_READS =
  /^(log|debug|info|warn|error|freeze|stringify|compile|validate|addSchema|push|\w*[tT]ools?)$/;
const ALIAS_DEPTH = 3;

/** Finds what a file does to its constants. It goes by name, so a namesake only adds doubt. */
export class Mutations {
  private offsets: Map<string, RegExpExecArray[]> | undefined;

  constructor(private readonly file: ParsedFile) {}

  of(name: string, depth = 0): Mutation[] {
    this.offsets ??= groupBy(
      this.file.text.matchAll(/(?<![\w$."'])[a-z_$][\w$]*(?![\w$"':])/gi),
      ([word]) => word,
    );
    return (this.offsets.get(name) ?? []).flatMap(({ index }) => {
      const node = this.file.tree.resolveInner(index, 1);
      return node.name === "VariableName" ? this.at(node, depth) : [];
    });
  }

  private at(name: SyntaxNode, depth: number): Mutation[] {
    const { node, path, isComputed } = this.access(name);
    const { parent } = node;
    if (!parent) return [];
    const isFirst = parent.from === node.from;
    const isDeleted = parent.name === "UnaryExpression" && parent.firstChild?.name === "delete";
    if (isDeleted || (isFirst && parent.name === "AssignmentExpression"))
      return [{ path, effect: "lost" }];
    if (isFirst && parent.name === "CallExpression") {
      return CHANGES_ARRAY.test(calleeName(this.file, parent))
        ? [{ path: isComputed ? path : path.slice(0, -1), effect: "lost" }]
        : [];
    }
    if (parent.name === "VariableDeclaration" && depth < ALIAS_DEPTH) {
      const throughAlias = this.of(
        textIn(this.file, parent.getChild("VariableDefinition")),
        depth + 1,
      );
      return throughAlias.map((inner) =>
        isComputed ? { path, effect: "lost" } : { ...inner, path: [...path, ...inner.path] },
      );
    }
    // A call whose result is thrown away is made for what it does to its arguments.
    const call = parent.name === "ArgList" ? parent.parent : undefined;
    const outer = call?.parent?.name === "AwaitExpression" ? call.parent.parent : call?.parent;
    const isForEffect =
      call &&
      outer?.name === "ExpressionStatement" &&
      !ONLY_READS.test(calleeName(this.file, call));
    return isForEffect ? [{ path, effect: "opened" }] : [];
  }

  /** The whole of `name.a["b"]`, through casts. The path stops at the first key that is computed. */
  private access(name: SyntaxNode): { node: SyntaxNode; path: string[]; isComputed: boolean } {
    const path: string[] = [];
    let [node, isComputed] = [name, false];
    for (let outer = node.parent; outer; outer = node.parent) {
      const [first, second] = partsOf(outer);
      if (first?.from !== node.from) break;
      if (outer.name === "MemberExpression") {
        const key = partsOf(outer).at(-1);
        isComputed ||= key?.name !== "PropertyName" && key?.name !== "String";
        if (!isComputed) path.push(textIn(this.file, key).replace(/^["']|["']$/g, ""));
      } else if (!TRANSPARENT.test(outer.name) && second?.name !== "as") break;
      node = outer;
    }
    return { node, path, isComputed };
  }
}
