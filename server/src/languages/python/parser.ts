import type * as TreeSitter from "web-tree-sitter";
import type { Extent } from "../../model/span";

/** A named node of tree-sitter's tree, as plain data. Its offsets count from the start of the text that was parsed. */
export interface Node extends Extent {
  readonly type: string;
  /** What it is to its parent, such as `body`. */
  readonly field: string | undefined;
  readonly children: Node[];
}

export interface Parsed {
  readonly root: Node;
  /** Where the first syntax error is. */
  readonly error: number | undefined;
}

let parser: TreeSitter.Parser | undefined;
let loading: Promise<void> | undefined;

/** Undefined once the parser is there. A project with no Python never asks for it. */
export function loadParser(): Promise<void> | undefined {
  return parser ? undefined : (loading ??= load());
}

async function load(): Promise<void> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first need
  const { Language, Parser } = require("web-tree-sitter") as typeof TreeSitter;
  await Parser.init({ locateFile: () => require.resolve("web-tree-sitter/web-tree-sitter.wasm") });
  const python = await Language.load(require.resolve("tree-sitter-python/tree-sitter-python.wasm"));
  parser = new Parser().setLanguage(python);
}

/** False for as long as no file has needed the parser. */
export function hasSyntaxError(text: string): boolean {
  const tree = parser?.parse(text);
  const hasError = tree?.rootNode.hasError ?? false;
  tree?.delete();
  return hasError;
}

/** Nodes that only wrap another, or that say nothing. */
const WRAPPERS = /^(type|parenthesized_expression)$/;
const IDLE = /^(comment|line_continuation|escape_\w+)$/;

/** Parses a text between two others, which make a whole module of it. */
export function parseText(text: string, before = "", after = ""): Parsed {
  const tree = parser?.parse(before + text + after);
  if (!tree) throw new Error("Python's parser has not been loaded");
  const cursor = tree.walk();
  const { hasError } = tree.rootNode;
  let error: number | undefined;
  const offsetOf = (index: number): number =>
    Math.min(Math.max(index - before.length, 0), text.length);
  function convert(): Node {
    const { nodeType: type, currentFieldName: field, startIndex, endIndex } = cursor;
    const [start, end] = [offsetOf(startIndex), offsetOf(endIndex)];
    const children: Node[] = [];
    if (type === "ERROR") error ??= start;
    if (type !== "identifier" && type !== "string_content" && cursor.gotoFirstChild()) {
      do {
        if (hasError && cursor.nodeIsMissing) error ??= offsetOf(cursor.startIndex);
        const child = cursor.nodeIsNamed ? convert() : undefined;
        if (child && !IDLE.test(child.type)) children.push(child);
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    const [inner] = children;
    return inner && WRAPPERS.test(type)
      ? { ...inner, field: field ?? undefined }
      : { type, field: field ?? undefined, start, end, children };
  }
  try {
    return { root: convert(), error: hasError ? (error ?? 0) : undefined };
  } finally {
    cursor.delete();
    tree.delete();
  }
}
