import type * as TS from "typescript";
import { firstOf, only } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import type { SourceFile } from "../../model/span";
import { ts } from "./compiler";
import { declarationOf } from "./declared";
import type { Imports } from "./modules";
import type { ParsedFile } from "./parse";
import { hasModifier, plainNameOf } from "./syntax";

/** What a name stands for, once imports and re-exports have been followed. */
export type Origin =
  | { readonly kind: "node"; readonly file: ParsedFile; readonly node: TS.Node }
  /** A whole module, or with `path` one export of a JSON file. */
  | { readonly kind: "module"; readonly source: SourceFile; readonly path: readonly string[] }
  | {
      readonly kind: "package";
      readonly specifier: string;
      readonly path: readonly string[];
      readonly importer: string;
    };

/** Follows names across files. One instance serves one question, so that cycles end. */
export class Exports {
  private readonly seen = new Set<string>();

  constructor(private readonly imports: Imports) {}

  originOf(node: TS.Node, file: ParsedFile): Origin | undefined {
    const declaration = ts.findAncestor(node, ts.isImportDeclaration);
    if (declaration) {
      const name = ts.isImportSpecifier(node) ? (node.propertyName ?? node.name).text : "default";
      return this.imported(
        declaration.moduleSpecifier,
        ts.isNamespaceImport(node) ? undefined : name,
        file,
      );
    }
    if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference))
      return this.imported(node.moduleReference.expression, undefined, file);
    return { kind: "node", file, node };
  }

  /** With no name, the module itself. */
  imported(
    specifier: TS.Node | string,
    name: string | undefined,
    from: SourceFile,
  ): Origin | undefined {
    const text =
      typeof specifier === "string" ? specifier : (specifier as Partial<TS.StringLiteral>).text;
    const module = text === undefined ? undefined : this.imports.resolve(text, from.file);
    const path = name === undefined || name === "default" ? [] : [name];
    if (!module) return undefined;
    if ("specifier" in module)
      return { kind: "package", specifier: module.specifier, path, importer: from.file };
    if (name === undefined || module.source.file.endsWith(".json"))
      return { kind: "module", source: module.source, path };
    return this.exported(module.source.file, name);
  }

  /** What `require` gives: the module, unless that puts something else in its own place. */
  required(specifier: string, from: SourceFile): Origin | undefined {
    const module = this.imported(specifier, undefined, from);
    const isReplaced =
      module?.kind === "module" && /^module\.exports\s*=\s*[^\s{]/m.test(module.source.text);
    return isReplaced ? this.exported(module.source.file, "default") : module;
  }

  exported(path: string, name: string): Origin | undefined {
    const file = this.imports.file(path);
    if (!file || this.seen.has(`${path} ${name}`) || this.seen.size > LIMITS.imports ** 2)
      return undefined;
    this.seen.add(`${path} ${name}`);
    const { statements } = file.tree;
    const local = (own: string): Origin | undefined => {
      const node = declarationOf(own, file.tree, file);
      return node && this.originOf(node, file);
    };
    const own = declarationOf(name, file.tree, file);
    if (own && ts.getCombinedModifierFlags(own as TS.Declaration) & ts.ModifierFlags.Export)
      return { kind: "node", file, node: own };
    const direct = firstOf(statements, (statement): Origin | undefined => {
      if (name === "default" && ts.isExportAssignment(statement))
        return { kind: "node", file, node: statement.expression };
      // An overload's signature comes before the function itself.
      if (ts.isFunctionDeclaration(statement) && !statement.body) return undefined;
      if (name === "default" && hasModifier(statement, ts.SyntaxKind.DefaultKeyword))
        return { kind: "node", file, node: statement };
      if (ts.isExpressionStatement(statement))
        return commonJsExport(statement.expression, name, file);
      const { exportClause: clause, moduleSpecifier } = ts.isExportDeclaration(statement)
        ? statement
        : ({} as Partial<TS.ExportDeclaration>);
      if (!clause) return undefined;
      if (ts.isNamespaceExport(clause))
        return moduleSpecifier && clause.name.text === name
          ? this.imported(moduleSpecifier, undefined, file)
          : undefined;
      const element = clause.elements.find((each) => each.name.text === name);
      const inner = (element?.propertyName ?? element?.name)?.text;
      if (inner === undefined) return undefined;
      return moduleSpecifier ? this.imported(moduleSpecifier, inner, file) : local(inner);
    });
    return direct ?? (name === "default" ? undefined : this.throughStars(file, name));
  }

  /** A barrel's modules that mention the name go first, which spares parsing the rest. */
  private throughStars(file: ParsedFile, name: string): Origin | undefined {
    const modules = file.tree.statements.flatMap((statement) => {
      const specifier =
        ts.isExportDeclaration(statement) && !statement.exportClause
          ? statement.moduleSpecifier
          : undefined;
      return specifier && ts.isStringLiteral(specifier)
        ? (this.imports.resolve(specifier.text, file.file) ?? [])
        : [];
    });
    const sources = modules.flatMap((module) => ("source" in module ? module.source : []));
    const likely = [
      ...sources.filter(({ text }) => text.includes(name)),
      ...sources.filter(({ text }) => text.includes("export *")),
    ];
    const outside = only(modules.filter((module) => "specifier" in module));
    return (
      firstOf(likely, (source) => this.exported(source.file, name)) ??
      (outside && this.imported(outside.specifier, name, file))
    );
  }
}

/** `exports.name = ..`, `module.exports.name = ..` and `module.exports = { name }`. */
function commonJsExport(
  expression: TS.Expression,
  name: string,
  file: ParsedFile,
): Origin | undefined {
  if (!ts.isBinaryExpression(expression)) return undefined;
  const { left, right } = expression;
  const target = left.getText(file.tree).replace(/^module\./, "");
  if (target === `exports.${name}` || (target === "exports" && name === "default"))
    return { kind: "node", file, node: right };
  const member =
    target === "exports" && ts.isObjectLiteralExpression(right)
      ? right.properties.find((each) => plainNameOf(each) === name)
      : undefined;
  if (!member) return undefined;
  return {
    kind: "node",
    file,
    node: ts.isPropertyAssignment(member) ? member.initializer : member,
  };
}
