import { SERVERS, SOME_SERVER } from "../../frameworks/python";
import { firstOf, remember } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { spanOf, type Span } from "../../model/span";
import { itemsOf, stringValue, unknownValue, type Value } from "../../model/value";
import { opened } from "../mutation";
import { Arguments } from "./arguments";
import { argumentsToSuper, decorated, frameOf } from "./calls";
import { evaluate, evaluateQuoted } from "./evaluate";
import type { Node } from "./parser";
import {
  external,
  lookUp,
  meaning,
  meaningOf,
  nodeOf,
  pathOf,
  placeOf,
  SOME_TEXT,
  spanAt,
  type ClassMeaning,
  type Frame,
  type Resolved,
  type Scope,
} from "./scope";
import { childOf, decoratorsOf, parametersOf, sourceOf, undecorated } from "./syntax";

/** Names, and the members of what they stand for. */

export function evaluateName(name: string, at: Span, scope: Scope): Value {
  const resolved = lookUp(scope, at, name);
  return resolved
    ? evaluateDefinition(resolved, name, at)
    : external(`builtins.${name}`, at, scope);
}

export function evaluateDefinition(
  resolved: Resolved,
  name: string,
  at: Span,
  self?: ClassMeaning,
): Value {
  const { definition, scope } = resolved;
  const { kind, path = "", isChanged, isRebound } = definition;
  if (kind === "external") return external(path, at, scope);
  if (kind === "module") return meaning({ kind, path }, at, scope);
  const node = kind === "other" ? undefined : nodeOf(resolved);
  if (!node) return unknownValue(at);
  return scope.evaluation.budget.follow(at, () => {
    if (kind === "class") return meaning({ kind, node, scope }, at, scope);
    if (kind === "def")
      return decorated({ kind: "function", node, scope, self, isRenamed: isChanged }, at);
    if (kind === "parameter") return evaluateParameter(name, node, at, scope);
    if (kind === "loop") return evaluateLoopVariable(name, node, scope) ?? unknownValue(at);
    const value = evaluateAssignment(node, scope) ?? unknownValue(at);
    // A variable that is bound again still holds the same kind of object.
    if (isRebound && value.kind !== "unknown") return unknownValue(at);
    if (!isChanged || value.kind === "unknown") return value;
    return "open" in value ? (opened(value) ?? value) : unknownValue(at);
  });
}

function evaluateAssignment(statement: Node, scope: Scope): Value | undefined {
  // pydantic publishes such an alias under its own name, which is not modelled.
  if (statement.type === "type_alias_statement") return undefined;
  let right = childOf(statement, "right");
  while (right?.type === "assignment") right = childOf(right, "right");
  const value = right && evaluate(right, scope);
  return orAsTyped(value, childOf(statement, "type"), scope);
}

/** A value, or an instance of its annotation where that tells more. */
export function orAsTyped(
  value: Value | undefined,
  type: Node | undefined,
  scope: Scope,
): Value | undefined {
  const known = meaningOf(value, scope);
  const isMade =
    known?.kind === "external" &&
    known.path.endsWith("()") &&
    !/^(pydantic|mcp|fastmcp|dataclasses)\./.test(known.path);
  const isVague =
    !value || value.kind === "null" || (value.kind === "unknown" && (!known || isMade));
  return (isVague ? instanceOfType(type, scope) : undefined) ?? value;
}

function evaluateParameter(name: string, head: Node, at: Span, scope: Scope): Value {
  const place = placeOf(scope);
  for (let { frame } = scope; frame; frame = frame.outer)
    if (frame.place === place) return frame.argument(name) ?? unknownValue(at);
  const parameters = parametersOf(undecorated(head));
  const own = parameters.find((each) => sourceOf(each.name, scope.unit) === name);
  const owner = own === parameters[0] && /^(self|cls)$/.test(name) ? classAround(scope) : undefined;
  if (owner) return meaning({ ...owner, kind: "instance" }, at, scope);
  const typed = (): Value | undefined => instanceOfType(own?.type, scope);
  return meaning(
    { kind: "parameter", owner: sourceOf(childOf(undecorated(head), "name"), scope.unit), typed },
    at,
    scope,
  );
}

/** The class that a unit's function is a method of. */
export function classAround(scope: Scope): ClassMeaning | undefined {
  const at = spanOf(scope.unit, 0, 0);
  const known = meaningOf(evaluateName("#class", at, scope), scope);
  return known?.kind === "class" ? known : undefined;
}

/** The site is read once for each item. */
function evaluateLoopVariable(name: string, head: Node, scope: Scope): Value | undefined {
  const [target, source] = [childOf(head, "left"), childOf(head, "right")];
  if (!source || !target) return undefined;
  const { turn, items } = remember(scope.evaluation.loops, placeOf(scope), () => ({
    turn: 0,
    items: itemsOf(evaluate(source, scope)),
  }));
  const item = items[turn];
  if (target.type === "identifier") return item;
  return item?.kind === "array"
    ? item.items[target.children.findIndex((each) => sourceOf(each, scope.unit) === name)]
    : undefined;
}

/** An instance of the class that an annotation names, also where it may be `None`. */
function instanceOfType(type: Node | undefined, scope: Scope): Value | undefined {
  return type && instanceOf(evaluate(type, scope), spanAt(scope, type), scope);
}

export function instanceOf(written: Value, at: Span, scope: Scope): Value | undefined {
  const type = evaluateQuoted(written, scope);
  const known = meaningOf(type, scope);
  if (known?.kind === "union")
    return firstOf(known.options, (option) => instanceOf(option, at, scope));
  if (known?.kind === "generic")
    return instanceOf(
      pathOf(type, scope) === "typing.Optional" ? (known.args[0] ?? type) : known.base,
      at,
      scope,
    );
  if (known?.kind === "class") return meaning({ ...known, kind: "instance" }, at, scope);
  return known?.kind === "external" && !/^(builtins(?!\.str$)|typing)\./.test(known.path)
    ? external(`${known.path}()`, at, scope)
    : undefined;
}

const REGISTERS = /^(add_)?tool$/;

export function memberOf(owner: Value, name: string, at: Span, scope: Scope): Value {
  const known = meaningOf(owner, scope);
  if (owner.kind !== "unknown") {
    if (name === "value" && "value" in owner) return owner;
    return owner.kind === "string" ? external(`${SOME_TEXT}.${name}`, at, scope) : unknownValue(at);
  }
  switch (known?.kind) {
    case "external":
      // A variable of a module that was not found may hold a server.
      if (REGISTERS.test(name) && /^[\w.]+\.(?!tools$)[a-z_]+$/.test(known.path)) break;
      return external(`${known.path}.${name}`, at, scope, known.args);
    case "module": {
      const resolved = lookUp(scope, at, { kind: "export", subject: name, module: known.path });
      return resolved ? evaluateDefinition(resolved, name, at) : unknownValue(at);
    }
    case "class":
    case "instance":
      return classMember(known, name, at) ?? unknownValue(at);
    case "function": {
      const own = childOf(undecorated(known.node), "name");
      return name === "__name__" && own && !known.isRenamed
        ? stringValue(spanAt(known.scope, own), sourceOf(own, known.scope.unit))
        : unknownValue(at);
    }
    case "parameter": {
      const typed = known.typed();
      if (typed) return memberOf(typed, name, at, scope);
    }
  }
  return REGISTERS.test(name) ? external(`${SOME_SERVER}.${name}`, at, scope) : unknownValue(at);
}

export function basesOf({ node, scope }: ClassMeaning): Arguments {
  return Arguments.ofCall(undecorated(node), scope, evaluate);
}

/** A class and those of the project's that it inherits from, the nearest first, and the names of the other bases. An unknown one is empty. */
export function lineageOf(first: ClassMeaning): { classes: ClassMeaning[]; foreign: string[] } {
  const classes = [first];
  const foreign: string[] = [];
  for (const each of classes)
    for (const base of basesOf(each).positional.map((get) => get())) {
      const outer = meaningOf(base, each.scope);
      const known = outer?.kind === "generic" ? meaningOf(outer.base, each.scope) : outer;
      if (known?.kind !== "class") foreign.push(pathOf(base, each.scope));
      else if (classes.length < LIMITS.imports && classes.every(({ node }) => node !== known.node))
        classes.push(known);
    }
  return { classes, foreign };
}

export function headOfClass({ node, scope }: ClassMeaning): Span {
  return spanAt(scope, undecorated(node));
}

/** What a class or one of its bases has under a name. A server's own `tool` is taken to end in that of its framework. */
export function classMember(self: ClassMeaning, name: string, at: Span): Value | undefined {
  const { classes, foreign } = lineageOf(self);
  const server = foreign.find((path) => SERVERS.test(path));
  if (server !== undefined && REGISTERS.test(name))
    return external(`${server}().${name}`, at, self.scope);
  return firstOf(classes, (owner) => {
    const resolved = ownMember(owner, name);
    if (!resolved) return undefined;
    const { definition, scope } = resolved;
    const isInherited = owner !== self && scope.unit.text.startsWith("self.");
    const frame = isInherited
      ? constructorFrame(classes.slice(0, classes.indexOf(owner) + 1), at)
      : scope.frame;
    return evaluateDefinition({ definition, scope: { ...scope, frame } }, name, at, self);
  });
}

function ownMember(owner: ClassMeaning, name: string): Resolved | undefined {
  return lookUp(owner.scope, headOfClass(owner), { kind: "method", subject: name });
}

/** The call of the last class's `__init__`, as the classes before it hand their arguments up. */
function constructorFrame(classes: readonly ClassMeaning[], at: Span): Frame | undefined {
  let [args, frame]: [Arguments?, Frame?] = [];
  for (const owner of classes) {
    const resolved = ownMember(owner, "__init__");
    const self = { ...owner, kind: "instance" } as const;
    const fn =
      resolved && meaningOf(evaluateDefinition(resolved, "__init__", at, self), owner.scope);
    if (fn?.kind !== "function") continue;
    frame = args && frameOf(fn, args);
    args = argumentsToSuper({ ...fn, scope: { ...fn.scope, frame } });
  }
  return frame;
}

export function hasDecorator(
  { node, scope }: { node: Node; scope: Scope },
  names: RegExp,
): boolean {
  return decoratorsOf(node).some((each) =>
    names.test(sourceOf(childOf(each, "function") ?? each, scope.unit)),
  );
}
