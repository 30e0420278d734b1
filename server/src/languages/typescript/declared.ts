import type * as TS from "typescript";
import { remember } from "../../model/collections";
import { ts } from "./compiler";
import type { ParsedFile } from "./parse";
import { isFunction, plainNameOf } from "./syntax";

/** The declaration that a name means at a node, within its file. */
export function declarationOf(name: string, from: TS.Node, file: ParsedFile): TS.Node | undefined {
  for (let scope: TS.Node | undefined = from; scope; scope = scope.parent as TS.Node | undefined) {
    const inner = scope;
    const found = isScope(inner)
      ? remember(file.scopes, inner, () => declaredIn(inner)).get(name)
      : undefined;
    if (found) return found;
  }
  return undefined;
}

function isScope(node: TS.Node): boolean {
  return (
    ts.isBlock(node) ||
    ts.isSourceFile(node) ||
    ts.isModuleBlock(node) ||
    ts.isFunctionLike(node) ||
    ts.isCaseBlock(node) ||
    ts.isCatchClause(node) ||
    ts.isIterationStatement(node, false)
  );
}

function declaredIn(scope: TS.Node): Map<string, TS.Node> {
  const declared = new Map<string, TS.Node>();

  function bind(
    node: TS.VariableDeclaration | TS.ParameterDeclaration | TS.ArrayBindingElement,
  ): void {
    if (ts.isOmittedExpression(node)) return;
    if (ts.isIdentifier(node.name)) declared.set(node.name.text, node);
    else for (const element of node.name.elements) bind(element);
  }

  function declare(node: TS.Node): void {
    if (ts.isVariableStatement(node)) declare(node.declarationList);
    else if (ts.isVariableDeclarationList(node)) node.declarations.forEach(bind);
    else if (ts.isImportDeclaration(node)) {
      const { name, namedBindings } = node.importClause ?? {};
      const bindings =
        namedBindings && ts.isNamedImports(namedBindings)
          ? namedBindings.elements
          : [namedBindings ?? []].flat();
      if (name) declared.set(name.text, name.parent);
      for (const binding of bindings) declared.set(binding.name.text, binding);
    } else if (
      isFunction(node) ||
      ts.isClassDeclaration(node) ||
      ts.isEnumDeclaration(node) ||
      ts.isImportEqualsDeclaration(node)
    ) {
      declared.set(plainNameOf(node) ?? "", node);
    }
  }

  if (ts.isFunctionLike(scope)) scope.parameters.forEach(bind);
  else if (ts.isCatchClause(scope)) [scope.variableDeclaration ?? []].flat().forEach(bind);
  else if (ts.isCaseBlock(scope))
    scope.clauses.flatMap(({ statements }) => statements).forEach(declare);
  else if (ts.isIterationStatement(scope, false))
    ts.forEachChild(scope, (child) => {
      if (ts.isVariableDeclarationList(child)) declare(child);
    });
  else (scope as TS.Block).statements.forEach(declare);
  return declared;
}

/** The variable or the parameter that a name is declared by, past any destructuring. */
export function rootDeclarationOf(node: TS.Node): TS.Node {
  return ts.isBindingElement(node) ? rootDeclarationOf(node.parent.parent) : node;
}
