import type * as TS from "typescript";
import { only } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import type { Span } from "../../model/span";
import { unknownValue, type Value } from "../../model/value";
import { callFunction } from "./calls";
import { ts } from "./compiler";
import { evaluateName, instanceOf, typedAs } from "./definitions";
import { evaluate } from "./evaluate";
import { meaning, meaningOf, spanAt, type ClassMeaning, type Meaning, type Scope } from "./scope";
import { isFunction, ownDescendants, plainNameOf } from "./syntax";

export function evaluateThis(node: TS.Node, scope: Scope): Value | undefined {
  const at = spanAt(scope, node);
  if (scope.self) return meaning(scope.self, at, scope);
  const known = meaningOf(evaluateName("this", at, scope), scope);
  return known?.kind === "class" ? instanceOf(known, at, scope) : undefined;
}

export function baseClassOf({ node, scope }: ClassMeaning): Meaning | undefined {
  const base = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    ?.types[0];
  return base && meaningOf(evaluate(base.expression, scope), scope);
}

/** A member of a class or of those that it extends. Static ones count too, since frameworks read either. */
export function classMember(self: ClassMeaning, name: string, at: Span): Value | undefined {
  let owner: Meaning | undefined = self;
  for (
    let depth = 0;
    depth < LIMITS.imports && (owner?.kind === "class" || owner?.kind === "instance");
    depth++
  ) {
    const { node } = owner;
    const scope: Scope = { ...owner.scope, self };
    const find = ownMember(node, name, scope);
    if (find) return scope.budget.follow(at, () => find() ?? unknownValue(at));
    owner = baseClassOf(owner);
  }
  return owner?.kind === "package"
    ? meaning({ ...owner, path: [...owner.path, "new", name] }, at, self.scope)
    : undefined;
}

function ownMember(
  node: TS.ClassLikeDeclaration,
  name: string,
  scope: Scope,
): (() => Value | undefined) | undefined {
  const constructor = node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  const assignments = constructor ? ownDescendants(constructor, ts.isBinaryExpression) : [];
  const assigned = only(
    assignments.filter(
      ({ left }) =>
        ts.isPropertyAccessExpression(left) &&
        left.name.text === name &&
        left.expression.kind === ts.SyntaxKind.ThisKeyword,
    ),
  );
  const member = [...node.members, ...(constructor?.parameters ?? [])].findLast(
    (each) => plainNameOf(each) === name,
  );
  if (member && ts.isGetAccessorDeclaration(member) && member.body)
    return () => callFunction({ kind: "function", node: member, scope }, [], spanAt(scope, member));
  if (member && isFunction(member)) return () => evaluate(member, scope);
  if (assigned) return () => evaluate(assigned.right, scope);
  if (member && ts.isPropertyDeclaration(member) && member.initializer) {
    const { initializer } = member;
    return () => evaluate(initializer, scope);
  }
  return member && (ts.isPropertyDeclaration(member) || ts.isParameter(member))
    ? () => typedAs(member.type, scope)
    : undefined;
}
