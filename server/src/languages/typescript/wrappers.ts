import type * as TS from "typescript";
import { LIMITS } from "../../model/limits";
import { stringOf } from "../../model/value";
import { partAt, type WrapperForm } from "../wrapper-forms";
import { declaredInCall, declaredInObject } from "./call-form";
import { argumentsAt, enter, type Arguments } from "./calls";
import { declaredInClass } from "./class-form";
import { ts } from "./compiler";
import type { DeclaredTool, FormUse } from "./declared-tool";
import { evaluate } from "./evaluate";
import { formUseOf } from "./framework-form";
import type { ProjectFacts } from "./project-facts";
import {
  meaningOf,
  typedMeaningOf,
  type ClassMeaning,
  type FunctionMeaning,
  type Scope,
} from "./scope";
import { findSites } from "./sites";
import {
  argumentsOfCall,
  calleeOf,
  extentOf,
  isCall,
  ownDescendants,
  receiverOf,
  type Call,
} from "./syntax";
import { zodNodeOf } from "./zod/arguments";

/** The tools that a site declares: by itself, or through the project's own function that it calls. */
export function declaredAt(
  node: TS.Node,
  facts: ProjectFacts,
  scope: Scope,
  depth = 0,
): DeclaredTool[] {
  if (!isCall(node))
    return [
      (ts.isClassLike(node) ? declaredInClass(node, scope) : declaredInObject(node, scope)) ?? [],
    ].flat();
  const form = facts.wrapperForms.get(calleeOf(node)?.text ?? "");
  if (form) return [declaredInForm(node, form, scope) ?? []].flat();
  const known = typedMeaningOf(evaluate(node.expression, scope), scope);
  const wrapper = known?.kind === "class" ? constructorOf(known) : known;
  const inner =
    wrapper?.kind === "function" && depth < LIMITS.wrappers
      ? declaredThrough(wrapper, argumentsAt(node, scope), facts, depth)
      : [];
  // Where a wrapper makes the schema unreadable, its argument is read instead.
  const isReadable = ({ schema }: DeclaredTool): boolean =>
    schema?.kind !== "unknown" || zodNodeOf(schema, scope) !== undefined;
  if (inner.length > 0 && inner.every(isReadable)) return inner;
  const takesRest = wrapper?.kind === "function" && wrapper.node.parameters.at(-1)?.dotDotDotToken;
  const use = takesRest ? byPosition(inner[0]?.use) : formUseOf(node, known, facts, scope);
  const own = declaredInCall(node, use, scope);
  return own ? [own] : inner;
}

/** A wrapper that takes `...args` sorts them out by itself, as its framework's positional form would. */
function byPosition(use: FormUse | undefined): FormUse | undefined {
  const form = use?.framework.forms.find(({ schemaKeys }) => !schemaKeys);
  return use && form && { ...use, form, isGuess: true };
}

/** A call of a function that the `wrappers` setting describes. */
function declaredInForm(call: Call, form: WrapperForm, scope: Scope): DeclaredTool | undefined {
  const args = argumentsAt(call, scope);
  const [name, description, schema, handler] = [
    form.name,
    form.description,
    form.schema,
    form.handler,
  ].map((place) => partAt(place, (index) => args[index]?.()));
  return (
    name && {
      name,
      description,
      schema,
      schemaKey: "inputSchema",
      handler,
      object: undefined,
      holder: "",
      callee: "tool",
      use: undefined,
      isDeclared: true,
    }
  );
}

function constructorOf({ node, scope }: ClassMeaning): FunctionMeaning | undefined {
  const constructor = node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  return constructor && { kind: "function", node: constructor, scope };
}

/** The function whose parameters name a tool, if some function's do. */
export function wrapperOf({ name }: DeclaredTool, scope: Scope): TS.Node | undefined {
  const known = meaningOf(name, scope);
  return known?.kind === "parameter" ? known.fn : undefined;
}

function declaredThrough(
  fn: FunctionMeaning,
  args: Arguments,
  facts: ProjectFacts,
  depth: number,
): DeclaredTool[] {
  const { node, scope } = fn;
  const names = new Set(
    node.parameters.flatMap(({ name }) => name.getText(scope.file.tree).match(/[\w$]+/g) ?? []),
  );
  const passesOn = (call: Call): boolean =>
    (/tool|register|define/i.test(calleeOf(call)?.text ?? "") ||
      receiverOf(call)?.kind === ts.SyntaxKind.ThisKeyword) &&
    argumentsOfCall(call).some((arg) =>
      arg
        .getText(scope.file.tree)
        .match(/[\w$]+/g)
        ?.some((word) => names.has(word)),
    );
  const marked = findSites(scope.file, extentOf(node, scope.file)).map((site) => site.node);
  const candidates = new Set([...marked, ...ownDescendants(node, isCall).filter(passesOn)]);
  const all = [...candidates]
    .filter((inner) => inner.pos >= node.pos)
    // A tool with a fixed name is listed at its own site, and not at each call of the function.
    .filter((inner) =>
      declaredAt(inner, facts, scope, depth + 1).some(
        (declared) => wrapperOf(declared, scope) === node,
      ),
    )
    .flatMap((inner) => declaredAt(inner, facts, enter(fn, args), depth + 1));
  return [...Map.groupBy(all, ({ name }) => stringOf(name) ?? name).values()].flatMap(
    (same) => same.find(({ use }) => use) ?? same.slice(0, 1),
  );
}
