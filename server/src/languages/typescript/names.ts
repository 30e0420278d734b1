import type { SyntaxNode } from "@lezer/common";
import { remember } from "../../model/collections";
import type { Find, Found } from "../lookups";
import { Mutations, type Mutation } from "./mutations";
import {
  descendants,
  isBinder,
  isFunction,
  paramsOf,
  partsOf,
  textIn,
  type ParsedFile,
} from "./syntax";

export interface Definition extends Found {
  readonly kind: "const" | "function" | "param" | "opaque";
  /** A constant's value, or the function. */
  readonly node: SyntaxNode;
  readonly mutations: readonly Mutation[];
}

type Declared = Pick<Definition, "kind" | "node">;

/** Resolves names within one file. What is imported stays unknown. */
export function nameFinder(file: ParsedFile): Find<Definition> {
  const scopes = new Map<string, Map<string, Declared>>();
  const changes = new Mutations(file);
  const mutationsOf = new Map<string, Mutation[]>();

  return (_, offset, name) => {
    for (
      let scope: SyntaxNode | null = file.tree.resolveInner(offset, 1);
      scope;
      scope = scope.parent
    ) {
      const inner = scope;
      if (!isFunction(inner) && !/^(Script|Block|ForStatement|CatchClause)$/.test(inner.name))
        continue;
      const declared = remember(scopes, `${inner.name} ${inner.from}`, () =>
        declaredIn(inner, file),
      ).get(name);
      if (!declared) continue;
      const isScalar = /^(String|Number|TemplateString)$/.test(declared.node.name);
      const isMutable = !isScalar && declared.kind !== "function" && declared.kind !== "opaque";
      const mutations = isMutable ? remember(mutationsOf, name, () => changes.of(name)) : [];
      const { from: start, to: end } = declared.node;
      const key = `${declared.kind} ${JSON.stringify(mutations)}`;
      return {
        ...declared,
        source: file,
        start,
        end,
        key,
        mutations,
        isFunction: declared.kind === "function",
      };
    }
    return undefined;
  };
}

function declaredIn(scope: SyntaxNode, file: ParsedFile): Map<string, Declared> {
  const declared = new Map<string, Declared>();
  const hide = (root: SyntaxNode): void => {
    for (const node of descendants(root, (name) => name === "VariableDefinition")) {
      declared.set(textIn(file, node), { kind: "opaque", node });
    }
  };
  for (const param of paramsOf(scope)) {
    if (param.name === "VariableDefinition")
      declared.set(textIn(file, param), { kind: "param", node: param });
    else hide(param);
  }
  if (isFunction(scope)) return declared;

  const statements = partsOf(scope).flatMap((part) =>
    part.name === "ExportDeclaration" ? partsOf(part) : [part],
  );
  for (const statement of statements) {
    if (statement.name === "FunctionDeclaration") {
      declared.set(textIn(file, statement.getChild("VariableDefinition")), {
        kind: "function",
        node: statement,
      });
    } else if (statement.name === "VariableDeclaration") {
      const parts = partsOf(statement).filter(({ name }) => name !== "TypeAnnotation");
      parts.forEach((part, index) => {
        if (!isBinder(part)) return;
        const value = parts[index + 1]?.name === "Equals" ? parts[index + 2] : undefined;
        const isPlain = parts[0]?.name === "const" && part.name === "VariableDefinition";
        if (value && isPlain)
          declared.set(textIn(file, part), {
            kind: isFunction(value) ? "function" : "const",
            node: value,
          });
        else hide(part);
      });
    } else if (/^(For\w*Spec|VariableDefinition)$/.test(statement.name)) hide(statement);
  }
  return declared;
}
