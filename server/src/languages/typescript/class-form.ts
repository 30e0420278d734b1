import type * as TS from "typescript";
import { FRAMEWORKS } from "../../frameworks/typescript";
import type { Value } from "../../model/value";
import { looksLikeSchema } from "../envelope";
import { baseClassOf, classMember } from "./classes";
import { ts } from "./compiler";
import {
  HANDLER_NAMES,
  isDerived,
  isShape,
  SCHEMA_NAMES,
  type DeclaredTool,
} from "./declared-tool";
import { evaluate } from "./evaluate";
import { meaningOf, spanAt, type ClassMeaning, type Scope } from "./scope";
import { hasModifier, ownDescendants, plainNameOf } from "./syntax";

export function declaredInClass(
  node: TS.ClassLikeDeclaration,
  scope: Scope,
): DeclaredTool | undefined {
  if (hasModifier(node, ts.SyntaxKind.AbstractKeyword)) return undefined;
  const self: ClassMeaning = { kind: "instance", node, scope };
  const at = spanAt(scope, node.name ?? node);
  const member = (names: readonly string[]): Value | undefined => {
    const all = names
      .flatMap((name) => classMember(self, name, at) ?? [])
      .filter((value) => meaningOf(value, scope)?.kind !== "package");
    return (
      all.find(({ kind }) => kind !== "unknown") ??
      all.find((value) => meaningOf(value, scope) ?? isDerived(value)) ??
      all[0]
    );
  };
  const constructor = node.members.find(ts.isConstructorDeclaration);
  const call =
    constructor &&
    ownDescendants(constructor, ts.isCallExpression).find(
      ({ expression }) => expression.kind === ts.SyntaxKind.SuperKeyword,
    );
  const args = call?.arguments.map((arg) => evaluate(arg, { ...scope, self })) ?? [];
  const given = args.findIndex((arg) => looksLikeSchema(arg) || isShape(arg, scope));
  const schemaKey = SCHEMA_NAMES.find((key) =>
    node.members.some((each) => plainNameOf(each) === key),
  );
  const schema = args[given] ?? (schemaKey === undefined ? undefined : member([schemaKey]));
  const texts = args.slice(0, Math.max(given, 0));
  const name = texts[0] ?? member(["name", "toolName", "Name"]);
  const description = texts.length > 1 ? (texts[2] ?? texts[1]) : member(["description"]);
  if (!schema || !name || !description) return undefined;
  const base = baseClassOf(self);
  const framework =
    base?.kind === "package" ? FRAMEWORKS.find(({ from }) => from.test(base.specifier)) : undefined;
  const use =
    base?.kind === "package" && framework?.forms[0]
      ? { framework, form: framework.forms[0], versions: base.versions, at }
      : undefined;
  return {
    name,
    description,
    schema,
    schemaKey,
    handler: member(HANDLER_NAMES),
    handlerKey: HANDLER_NAMES.find((key) => node.members.some((each) => plainNameOf(each) === key)),
    methods: node.members
      .filter(
        (each) => ts.isMethodDeclaration(each) && !hasModifier(each, ts.SyntaxKind.PrivateKeyword),
      )
      .flatMap((each) => member([plainNameOf(each) ?? ""]) ?? []),
    object: undefined,
    holder: "",
    callee: "class",
    use,
  };
}
