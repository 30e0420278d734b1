import type { Span } from "../model/span";
import { code } from "../model/phrasing";
import {
  argumentPath,
  nodePointer,
  usePointer,
  type SchemaNode,
  type KeywordUse,
} from "../schema/walk";

/** Something in a tool that a provider may object to. */
export interface Place {
  readonly at: Span;
  /** Starts a sentence, such as "`tags`, an array without `items`,". */
  readonly subject: string;
  readonly pointer?: string | undefined;
  readonly node?: SchemaNode | undefined;
  readonly use?: KeywordUse | undefined;
}

export function atNode(node: SchemaNode, subject: string): Place {
  return { at: node.at, subject, pointer: nodePointer(node), node };
}

export function atUse(use: KeywordUse, subject: string): Place {
  return { at: use.entry.key, subject, pointer: usePointer(use), node: use.node, use };
}

/** "`tags`, an array without `items`," or, with no name to give, just the description. */
export function described(node: SchemaNode, description: string): string {
  const path = argumentPath(node);
  if (path !== "") return `${code(path)}, ${description},`;
  return node.place === "root" && !description.includes("root")
    ? `the root, ${description},`
    : description;
}
