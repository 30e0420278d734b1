import { remember } from "../../model/collections";
import type { Span, Unit } from "../../model/span";
import { parseText, type Node, type Parsed } from "./parser";

/** How a unit stands in its file: as a statement with this indentation, or as an expression. */
export type Setting = string | undefined;

const trees = new WeakMap<Unit, Parsed>();

/** The statement or the expression that a unit holds. The head of a block is given an empty one. */
export function treeOf(unit: Unit, indent: Setting): Parsed {
  return remember(trees, unit, () => {
    const { text } = unit;
    if (indent === undefined) return expressionIn(text, 0);
    const before = indent === "" ? "" : `if 1:\n${indent}`;
    const { root, error } = parseText(text, before, text.endsWith(":") ? " pass\n" : "\n");
    const [first = root] = root.children;
    const [statement = first] =
      before === "" ? [] : (childOf(first, "consequence")?.children ?? []);
    const inner = statement.type === "expression_statement" ? statement.children[0] : undefined;
    return { root: inner ?? statement, error };
  });
}

/** An expression whose text starts at some offset. */
export function expressionIn(text: string, offset: number): Parsed {
  const { root, error } = parseText(text, "(", "\n)");
  const moved = (node: Node): Node => ({
    ...node,
    start: node.start + offset,
    end: node.end + offset,
    children: node.children.map(moved),
  });
  const expression = root.children[0]?.children[0] ?? root;
  return { root: offset === 0 ? expression : moved(expression), error };
}

export function childOf(node: Node | undefined, field: string): Node | undefined {
  return node?.children.find((child) => child.field === field);
}

export function childrenOfType(node: Node | undefined, type: string): Node[] {
  return node?.children.filter((child) => child.type === type) ?? [];
}

export function spanOfNode({ start, end }: Node, unit: Unit): Span {
  return { unit, start, end };
}

export function sourceOf(node: Node | undefined, unit: Unit): string {
  return node ? unit.text.slice(node.start, node.end) : "";
}

/** The operator between two operands. */
export function operatorBetween(left: Node, right: Node, unit: Unit): string {
  return unit.text
    .slice(left.end, right.start)
    .replace(/#.*|[()\\]/g, " ")
    .trim()
    .replace(/\s+/, " ");
}

/** The function or class under any decorators. */
export function undecorated(node: Node): Node {
  return childOf(node, "definition") ?? node;
}

/** The outermost first. */
export function decoratorsOf(node: Node): Node[] {
  return childrenOfType(node, "decorator").flatMap(({ children }) => children.slice(0, 1));
}

export function argumentsOfCall(call: Node): readonly Node[] {
  const list = childOf(call, "arguments") ?? childOf(call, "superclasses");
  return list?.type === "generator_expression" ? [list] : (list?.children ?? []);
}

export interface ParameterSyntax {
  readonly node: Node;
  readonly name: Node;
  readonly type: Node | undefined;
  readonly value: Node | undefined;
  readonly stars: 0 | 1 | 2;
  readonly isKeywordOnly: boolean;
}

const STARS: Readonly<Record<string, 1 | 2>> = {
  list_splat_pattern: 1,
  dictionary_splat_pattern: 2,
};

export function parametersOf(definition: Node): ParameterSyntax[] {
  let isPastStar = false;
  return (childOf(definition, "parameters")?.children ?? []).flatMap((node) => {
    const target = node.type.includes("parameter") ? (node.children[0] ?? node) : node;
    const [stars = 0, isKeywordOnly] = [STARS[target.type], isPastStar];
    isPastStar ||= stars === 1 || node.type === "keyword_separator";
    const name = stars > 0 ? target.children[0] : target;
    return name?.type === "identifier"
      ? {
          node,
          name,
          type: childOf(node, "type"),
          value: childOf(node, "value"),
          stars,
          isKeywordOnly,
        }
      : [];
  });
}

/** The string that a function's or a class's body starts with. */
export function docstringNodeOf(definition: Node): Node | undefined {
  const [first] = childOf(definition, "body")?.children ?? [];
  const [inner] = first?.type === "expression_statement" ? first.children : [];
  return inner?.type.endsWith("string") ? inner : undefined;
}
