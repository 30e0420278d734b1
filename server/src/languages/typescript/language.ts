import type { SyntaxNode } from "@lezer/common";
import type { Extent, SourceFile } from "../../model/span";
import type { Language } from "../language";
import { hasMarker, TYPESCRIPT_MARKER } from "../markers";
import { NOTHING } from "../reading";
import type { Structure } from "../structure";
import { readTypeScript } from "./reader";
import { parseFile, textIn } from "./syntax";

export const TYPESCRIPT: Language = {
  name: "typescript",
  extensions: /\.[cm]?[jt]sx?$/,
  ids: /^(type|java)script/,
  mayHoldTools: (text) => hasMarker(text, TYPESCRIPT_MARKER),
  read: (source, options) =>
    hasMarker(source.text, TYPESCRIPT_MARKER) ? readTypeScript(source, options) : NOTHING,
  structureOf,
};

function structureOf(source: SourceFile): Structure {
  const { tree } = parseFile(source);
  const comments: Extent[] = [];
  const literals: Extent[] = [];
  tree.iterate({
    enter({ name, from: start, to: end }) {
      if (name.endsWith("Comment")) comments.push({ start, end });
      else if (/^(String|TemplateString|JSXText)$/.test(name)) literals.push({ start, end });
      else return true;
      return false;
    },
  });
  const around = (offset: number): SyntaxNode[] => {
    const nodes: SyntaxNode[] = [];
    for (let node: SyntaxNode | null = tree.resolveInner(offset, 1); node; node = node.parent)
      nodes.push(node);
    return nodes;
  };
  return {
    comments,
    literals,
    ownerAt: (offset) =>
      around(offset)
        .flatMap((node) => node.getChild("VariableDefinition") ?? [])
        .map((name) => textIn(source, name))
        .reverse()
        .join(".") || undefined,
    reachOf(offset) {
      const scope = around(offset).find(({ name }) => /^(Block|Script|Export\w+)$/.test(name));
      return !scope || scope.name.startsWith("Export")
        ? undefined
        : { start: scope.from, end: scope.to };
    },
  };
}
