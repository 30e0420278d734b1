import type * as TS from "typescript";
import type { Extent, SourceFile } from "../../model/span";
import type { Language } from "../language";
import { hasMarker, TYPESCRIPT_MARKER } from "../markers";
import type { Structure } from "../structure";
import { loadCompiler, parseText, syntaxErrorsOf, ts } from "./compiler";
import { parsePackageJson } from "./packages";
import { readTypeScript } from "./reader";
import { hasModifier, isFunction, nodeAt, plainNameOf } from "./syntax";

export const TYPESCRIPT: Language = {
  name: "typescript",
  extensions: /\.[cm]?[jt]sx?$/,
  ids: /^(type|java)script/,
  lineComment: "//",
  manifests: ["package.json"],
  dependenciesIn: (manifest) => Object.keys({ ...parsePackageJson(manifest).dependencies }),
  skippedFiles: /\.(test|spec|d|min)\.[cm]?[jt]sx?$/,
  skippedFolders: ["node_modules"],
  mayHoldTools: (text) => hasMarker(text, TYPESCRIPT_MARKER) && !isMinified(text),
  read: readTypeScript,
  structureOf,
};

function structureOf(source: SourceFile): Structure {
  loadCompiler();
  const tree = parseText(source.file, source.text);
  const around = (offset: number): TS.Node[] => {
    const nodes: TS.Node[] = [];
    ts.findAncestor(nodeAt(tree, offset), (node) => nodes.unshift(node) < 0);
    return nodes;
  };
  const isOwner = (node: TS.Node): boolean =>
    ts.isVariableDeclaration(node) ||
    ts.isClassLike(node) ||
    isFunction(node) ||
    ts.isPropertyAssignment(node);
  return {
    ...commentsAndLiterals(tree),
    syntaxErrors: syntaxErrorsOf(tree).length,
    outline: () =>
      tree.statements
        .flatMap<TS.Node>((node) =>
          ts.isVariableStatement(node) ? node.declarationList.declarations : node,
        )
        .map((node) => `${ts.SyntaxKind[node.kind]} ${plainNameOf(node) ?? ""}`),
    ownerAt: (offset) =>
      around(offset)
        .filter(isOwner)
        .flatMap((node) => plainNameOf(node) ?? [])
        .join(".") || undefined,
    reachOf(offset) {
      const nodes = around(offset);
      const scope = nodes.findLast((node) => ts.isBlock(node) || ts.isSourceFile(node)) ?? tree;
      const isExported =
        scope === tree &&
        nodes.some(
          (node) => hasModifier(node, ts.SyntaxKind.ExportKeyword) || ts.isExportAssignment(node),
        );
      return isExported ? undefined : { start: scope.pos, end: scope.end };
    },
  };
}

/** Only the parser can tell where a literal ends. Between literals, the scanner finds the comments. */
function commentsAndLiterals(tree: TS.SourceFile): Pick<Structure, "comments" | "literals"> {
  const literals: Extent[] = [];
  const pending: TS.Node[] = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (ts.isJsxText(node)) literals.push({ start: node.pos, end: node.end });
    else if (
      ts.isStringLiteralLike(node) ||
      ts.isTemplateExpression(node) ||
      ts.isRegularExpressionLiteral(node)
    )
      literals.push({ start: node.getStart(tree), end: node.end });
    else ts.forEachChild(node, (child) => void pending.push(child));
  }
  literals.sort((a, b) => a.start - b.start);
  const comments: Extent[] = [];
  const scanner = ts.createScanner(ts.ScriptTarget.Latest, false);
  let from = 0;
  for (const { start, end } of [...literals, { start: tree.text.length, end: 0 }]) {
    scanner.setText(tree.text, from, start - from);
    for (let kind = scanner.scan(); kind !== ts.SyntaxKind.EndOfFileToken; kind = scanner.scan()) {
      if (
        kind === ts.SyntaxKind.SingleLineCommentTrivia ||
        kind === ts.SyntaxKind.MultiLineCommentTrivia
      )
        comments.push({ start: scanner.getTokenStart(), end: scanner.getTokenEnd() });
    }
    from = end;
  }
  return { comments, literals };
}

/** Long, with over 500 characters to the line. */
function isMinified(text: string): boolean {
  return text.length > 50_000 && text.split("\n").length < text.length / 500;
}
