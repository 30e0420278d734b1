import type * as TS from "typescript";
import { packageNameOf } from "../../frameworks/framework";
import { KNOWN_PACKAGES } from "../../frameworks/typescript";
import { remember } from "../../model/collections";
import type { Extent } from "../../model/span";
import type { Found } from "../lookups";
import type { Resolver, Search } from "../questions";
import { ts } from "./compiler";
import { declarationOf, rootDeclarationOf } from "./declared";
import { Exports, type Origin } from "./exports";
import {
  findCallers,
  findDispatchers,
  findRegistrations,
  findRenderers,
} from "./handlers/searches";
import type { Imports } from "./modules";
import { mutationsOf, type Mutation } from "./mutations";
import { versionsOf } from "./packages";
import { isBrokenIn, type ParsedFile } from "./parse";
import { calleeOf, extentOf, isFunction, nodeAt, plainNameOf, unwrapped } from "./syntax";
import { findToolKeys } from "./tool-sets";

export interface Definition extends Found {
  readonly origin: Origin;
  readonly mutations: readonly Mutation[];
  /** It is half-typed, so nothing is known of its value. */
  readonly hasProblem?: boolean;
  /** For a package: the versions that it may have, as a range. */
  readonly versions?: string;
  /** In a dispatcher: where it names the tool. In a caller: the name that it calls. */
  readonly branch?: Extent | undefined;
}

/** Resolves names from any file that `imports` has read. */
export function typeScriptResolver(imports: Imports): Resolver<ParsedFile, Definition> {
  const byDeclaration = new Map<TS.Node, Definition | undefined>();

  function definitionOf(origin: Origin, from: ParsedFile, localName?: string): Definition {
    if (origin.kind === "package") {
      const { specifier, path, importer } = origin;
      const versions = KNOWN_PACKAGES.test(specifier)
        ? versionsOf(packageNameOf(specifier), importer, imports.files)
        : "*";
      return {
        origin,
        source: from,
        start: 0,
        end: 0,
        key: `${specifier} ${path.join()} ${versions}`,
        mutations: [],
        versions,
      };
    }
    if (origin.kind === "module") {
      const { source, path } = origin;
      return {
        origin,
        source,
        start: 0,
        end: source.file.endsWith(".json") ? source.text.length : 0,
        key: path.join(),
        mutations: [],
      };
    }
    const { file, node } = origin;
    const root = rootDeclarationOf(node);
    const isVariable = ts.isVariableDeclaration(root);
    const isConstant = !isVariable || (root.parent.flags & ts.NodeFlags.Const) !== 0;
    const init = isVariable && root.initializer ? unwrapped(root.initializer) : undefined;
    const isMutable =
      (isVariable || ts.isParameter(root)) &&
      !(
        isConstant &&
        init &&
        (ts.isLiteralExpression(init) ||
          isFunction(init) ||
          (ts.isNewExpression(init) && calleeOf(init)?.text !== "Set"))
      );
    const own = isMutable ? mutationsOf(plainNameOf(node) ?? "", file) : [];
    const mutations =
      isMutable && file !== from && localName !== undefined
        ? [...own, ...mutationsOf(localName, from)]
        : own;
    const extent = extentOf(root, file);
    const hasProblem = isBrokenIn(extent, file);
    const key = `${node.kind} ${node.pos - root.pos} ${JSON.stringify([isConstant, hasProblem, mutations])}`;
    return {
      origin,
      source: file,
      ...extent,
      hasProblem,
      key,
      mutations,
      isFunction: isFunction(init ?? root),
    };
  }

  function search({ kind, subject, module = "" }: Search, file: ParsedFile): Definition[] {
    const exports = new Exports(imports);
    const defined = (origins: readonly (Origin | undefined)[]): Definition[] =>
      origins.flatMap((origin) => (origin ? definitionOf(origin, file) : []));
    if (kind === "include") return defined([exports.required(subject, file)]);
    if (kind === "export") return defined([exports.exported(module, subject)]);
    if (kind === "tool-key") return defined(findToolKeys(subject, file, imports));
    if (kind === "registration") return defined(findRegistrations(subject, file, imports));
    const others = kind === "renderer" ? findRenderers : findDispatchers;
    return (kind === "caller" ? findCallers : others)(subject, file, imports).map(
      ({ origin, branch }) => {
        const found = definitionOf(origin, file);
        const isLowLevel = origin.file.text.includes("setRequestHandler");
        return {
          ...found,
          branch,
          key: `${found.key} ${branch ? branch.start - found.start : ""} ${String(isLowLevel)}`,
        };
      },
    );
  }

  function resolveName(name: string, offset: number, file: ParsedFile): Definition | undefined {
    const use = nodeAt(file.tree, offset);
    const declaration =
      name === "this" ? ts.findAncestor(use, ts.isClassLike) : declarationOf(name, use, file);
    if (!declaration) return undefined;
    return remember(byDeclaration, declaration, () => {
      const origin = new Exports(imports).originOf(declaration, file);
      // An unresolved import still hides a global of the same name.
      return definitionOf(origin ?? { kind: "node", file, node: declaration }, file, name);
    });
  }

  return { fileAt: (path) => imports.file(path), resolveName, search };
}
