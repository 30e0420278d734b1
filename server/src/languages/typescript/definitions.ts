import type * as TS from "typescript";
import { spanOf, type Span } from "../../model/span";
import { arrayValue, get, objectValue, unknownValue, type Value } from "../../model/value";
import { parseSpan } from "../json/parse";
import { opened, updated } from "../mutation";
import type { Question } from "../questions";
import { ts } from "./compiler";
import { evaluate, memberOf } from "./evaluate";
import type { Wanted } from "./objects";
import { isUndefined, undefinedAt } from "./primitives";
import {
  lookUp,
  meaning,
  meaningOf,
  spanAt,
  unknownFrom,
  type Meaning,
  type Resolved,
  type Scope,
} from "./scope";
import { plainNameOf } from "./syntax";

/** What a name that nothing declares is taken for, as in a snippet that has lost its imports. */
const UNDECLARED = new Map([
  ["z", "zod"],
  ["jsonSchema", "ai"],
  ["zodToJsonSchema", "zod-to-json-schema"],
  ["Type", "@sinclair/typebox"],
]);

export function evaluateName(name: Question, at: Span, scope: Scope, wanted?: Wanted): Value {
  if (name === "undefined") return undefinedAt(at, scope);
  const resolved = lookUp(scope, at, name);
  if (!resolved) {
    if (typeof name !== "string") return unknownValue(at);
    const specifier = UNDECLARED.get(name) ?? (/^\w+$/.test(name) ? GLOBALS : undefined);
    return specifier === undefined
      ? unknownValue(at)
      : meaning({ kind: "package", specifier, path: [name], versions: "*" }, at, scope);
  }
  const value = scope.budget.follow(at, () => evaluateDefinition(resolved, at, wanted));
  const { mutations } = resolved.definition;
  // What is done to a server or a function does not change which one it is.
  if (
    value.kind === "unknown" &&
    mutations.every(({ path, effect }) => effect === "opened" || path.length > 0)
  )
    return value;
  const lost = (): Value => unknownValue(at);
  return (
    mutations.reduce<Value | undefined>(
      (rest, { path, effect }) => updated(rest, path, effect === "lost" ? lost : opened),
      value,
    ) ?? lost()
  );
}

export const GLOBALS = "globalThis";

export function evaluateDefinition(
  { definition, scope }: Resolved,
  at: Span,
  wanted?: Wanted,
): Value {
  const { origin, versions = "*" } = definition;
  if (definition.hasProblem) return unknownValue(at);
  if (origin.kind === "node")
    return evaluateDeclaration(origin.node, scope, wanted) ?? unknownValue(at);
  if (origin.kind === "package") return meaning({ ...origin, versions }, at, scope);
  const { file } = origin.source;
  if (!file.endsWith(".json")) return meaning({ kind: "module", file }, at, scope);
  const { value, problem } = parseSpan(spanOf(scope.unit));
  return (
    (problem ? undefined : origin.path.reduce<Value | undefined>(get, value)) ?? unknownValue(at)
  );
}

function evaluateDeclaration(node: TS.Node, scope: Scope, wanted?: Wanted): Value | undefined {
  if (ts.isVariableDeclaration(node)) {
    const value = node.initializer
      ? evaluate(node.initializer, scope, wanted)
      : typedAs(node.type, scope);
    // JSON that is held by `let` or `var` may be replaced.
    return node.parent.flags & ts.NodeFlags.Const || value?.kind === "unknown" ? value : undefined;
  }
  if (ts.isParameter(node)) return orDefault(argumentFor(node, scope), node, scope);
  if (!ts.isBindingElement(node)) return evaluate(node, scope);
  const at = spanAt(scope, node);
  const owner = evaluateDeclaration(node.parent.parent, scope) ?? unknownValue(at);
  const keys = node.parent.elements.map((element, index) =>
    ts.isObjectBindingPattern(node.parent) && ts.isBindingElement(element)
      ? plainNameOf({ name: element.propertyName ?? element.name } as TS.NamedDeclaration)
      : String(index),
  );
  const key = keys[node.parent.elements.indexOf(node)];
  if (node.dotDotDotToken && owner.kind === "object")
    return objectValue(
      at,
      owner.entries.filter(({ name }) => name === key || !keys.includes(name)),
      owner.open,
    );
  return key === undefined || node.dotDotDotToken
    ? unknownFrom([owner], at, scope)
    : orDefault(memberOf(owner, key, at, scope), node, scope);
}

function orDefault(
  value: Value,
  { initializer }: TS.ParameterDeclaration | TS.BindingElement,
  scope: Scope,
): Value {
  return initializer && isUndefined(value, scope) ? evaluate(initializer, scope) : value;
}

function argumentFor(parameter: TS.ParameterDeclaration, scope: Scope): Value {
  const at = spanAt(scope, parameter);
  const fn = parameter.parent;
  let { frame } = scope;
  while (frame && frame.fn !== fn) frame = frame.outer;
  if (!frame)
    return meaning(
      { kind: "parameter", fn, typed: () => typedAs(parameter.type, scope) },
      at,
      scope,
    );
  const index = fn.parameters.filter((each) => plainNameOf(each) !== "this").indexOf(parameter);
  if (parameter.dotDotDotToken)
    return arrayValue(
      at,
      frame.args.slice(index).map((arg) => arg()),
    );
  const value = frame.args[index]?.() ?? undefinedAt(at, scope);
  return value.kind === "unknown" && value.handle === undefined
    ? (typedAs(parameter.type, scope) ?? value)
    : value;
}

/** An instance of the class that a type annotation names. */
export function typedAs(type: TS.TypeNode | undefined, scope: Scope): Value | undefined {
  const named = type && ts.isUnionTypeNode(type) ? type.types[0] : type;
  if (!named || !ts.isTypeReferenceNode(named)) return undefined;
  const at = spanAt(scope, named.typeName);
  const valueOf = (name: TS.EntityName): Value | undefined => {
    if (ts.isIdentifier(name)) return evaluateName(name.text, spanAt(scope, name), scope);
    const owner = valueOf(name.left);
    return owner && memberOf(owner, name.right.text, at, scope);
  };
  const known = meaningOf(valueOf(named.typeName), scope);
  return known?.kind === "package" &&
    (known.specifier === GLOBALS || known.specifier.startsWith("zod"))
    ? undefined
    : instanceOf(known, at, scope);
}

export function instanceOf(known: Meaning | undefined, at: Span, scope: Scope): Value | undefined {
  if (known?.kind === "class") return meaning({ ...known, kind: "instance" }, at, scope);
  return known?.kind === "package"
    ? meaning({ ...known, path: [...known.path, "new"] }, at, scope)
    : undefined;
}
