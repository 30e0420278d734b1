import { CLAUDE_AGENT_TOOL, PYTHON_FRAMEWORKS, SOME_SERVER } from "../../frameworks/python";
import { once } from "../../model/collections";
import type { Span } from "../../model/span";
import { arrayValue, computedAt, objectValue, unknownValue, type Value } from "../../model/value";
import { Arguments } from "./arguments";
import { builtInFunction, builtInMethod } from "./built-ins";
import { hasDecorator, memberOf, orAsTyped } from "./definitions";
import { evaluate } from "./evaluate";
import type { Node } from "./parser";
import {
  external,
  meaning,
  meaningOf,
  pathOf,
  placeOf,
  spanAt,
  type External,
  type Frame,
  type FunctionMeaning,
  type Meaning,
  type Scope,
} from "./scope";
import { childOf, decoratorsOf, parametersOf, sourceOf, undecorated } from "./syntax";

export function evaluateCall(call: Node, scope: Scope): Value | undefined {
  const at = spanAt(scope, call);
  const callee = childOf(call, "function") ?? call;
  const args = Arguments.ofCall(call, scope, evaluate);
  const [object, method] = callee.type === "attribute" ? callee.children : [];
  if (!object || !method) return apply(evaluate(callee, scope), args, scope);
  const [receiver, name] = [
    evaluate(object, { ...scope, registrations: undefined }),
    sourceOf(method, scope.unit),
  ];
  return (
    builtInMethod(receiver, name, args, at, scope) ??
    apply(memberOf(receiver, name, spanAt(scope, method), scope), args, scope)
  );
}

function apply(callee: Value, args: Arguments, scope: Scope): Value | undefined {
  const known = meaningOf(callee, scope);
  if (known?.kind === "class") return meaning({ ...known, kind: "instance" }, args.at, scope);
  if (known?.kind === "function") return callFunction(known, args, scope.registrations);
  return known?.kind === "external" ? callExternal(known, args, scope) : undefined;
}

export function isDecorator(path: string): boolean {
  return (
    path === `${SOME_SERVER}.tool` ||
    CLAUDE_AGENT_TOOL.test(path) ||
    PYTHON_FRAMEWORKS.some(({ decorator }) => decorator.test(path))
  );
}

function isMaker(path: string): boolean {
  return (
    path === `${SOME_SERVER}.add_tool` || PYTHON_FRAMEWORKS.some(({ maker }) => maker?.test(path))
  );
}

function callExternal(
  { path, args: last, earlierArgs }: External,
  args: Arguments,
  scope: Scope,
): Value | undefined {
  const { at } = args;
  const made = path.replace(/\(\)$/, "");
  const register = (
    fn: Value | undefined,
    options: Arguments | undefined,
    server: Arguments | undefined,
  ): Value | undefined => {
    if (fn) scope.registrations?.push({ path: made, options, server, fn, at: options?.at ?? at });
    return fn;
  };
  if (made !== path && isDecorator(made)) return register(args.get("fn", 0), last, earlierArgs);
  if (isMaker(path)) {
    const given = [args.get("fn"), args.get("func", 0), args.get("coroutine")];
    register(
      given.find((each) => each && each.kind !== "null"),
      args,
      last,
    );
    return external(`${path}()`, at, scope);
  }
  const first = isDecorator(path) ? args.get("name_or_fn", 0) : undefined;
  if (meaningOf(first, scope)?.kind === "function") return register(first, args, last);
  return (
    builtInFunction(path, args, scope) ??
    meaning({ kind: "external", path: `${path}()`, args, earlierArgs: last }, at, scope)
  );
}

/** These leave a function's signature and its arguments alone. */
const TRANSPARENT = /(^|\.)(staticmethod|classmethod|override|final|abstractmethod)$/;

/** What a function's decorators make of it. With `registrations`, the tools that they declare go there. */
export function decorated(
  plain: FunctionMeaning,
  at: Span,
  registrations?: Scope["registrations"],
): Value {
  const scope = { ...plain.scope, registrations };
  const decorators = decoratorsOf(plain.node);
  if (plain.self && hasDecorator(plain, /(^|\.)(cached_)?property$/))
    return callFunction(plain, new Arguments(spanAt(scope, plain.node))) ?? unknownValue(at);
  const isOpaque = (node: Node): boolean => !TRANSPARENT.test(sourceOf(node, scope.unit));
  const result = decorators
    .filter(isOpaque)
    .reduceRight<Meaning>((inner, node) => applyDecorator(node, inner, scope), plain);
  return meaning(result, at, scope);
}

function applyDecorator(node: Node, inner: Meaning, scope: Scope): Meaning {
  const decorator = evaluate(node, scope);
  const [known, path] = [meaningOf(decorator, scope), pathOf(decorator, scope)];
  // Every framework takes a wrapper for the function that it names.
  if (known?.kind === "external" && path === "functools.wraps()") {
    const wrapped = meaningOf(known.args?.get("wrapped", 0), scope);
    return wrapped ? wrappedAs("calls", wrapped) : wrappedAs("reshapes", inner);
  }
  const outer = meaningOf(
    apply(decorator, Arguments.of(meaning(inner, spanAt(scope, node), scope)), scope),
    scope,
  );
  if (isDecorator(path.replace(/\(\)$/, ""))) return inner;
  const source = known?.kind === "function" ? known.scope.unit.text : "";
  if (/__(signature|annotations)__/.test(source)) return wrappedAs("reshapes", inner);
  const isReplaced =
    outer?.kind === "function" && !/update_wrapper|__(name|wrapped)__ =/.test(source);
  return wrappedAs("calls", isReplaced ? outer : inner);
}

function wrappedAs(wrapping: FunctionMeaning["wrapping"], known: Meaning): Meaning {
  return known.kind === "function" && known.wrapping !== "reshapes"
    ? { ...known, wrapping }
    : known;
}

/** What a function returns, if it has one way to that, or else an instance of its return type. */
export function callFunction(
  fn: FunctionMeaning,
  args: Arguments,
  registrations?: Scope["registrations"],
): Value | undefined {
  const definition = undecorated(fn.node);
  const scope = { ...fn.scope, frame: frameOf(fn, args), registrations };
  const result = scope.evaluation.budget.follow(args.at, () => {
    const statements = statementsOf(childOf(definition, "body"));
    if (registrations) for (const each of statements) runForRegistrations(each, scope);
    const [only, other] = statements.filter(({ type }) => type === "return_statement");
    const [returned] = other ? [] : (only?.children ?? []);
    return returned ? evaluate(returned, scope) : unknownValue(args.at);
  });
  return orAsTyped(result, childOf(definition, "return_type"), scope);
}

export function frameOf(fn: FunctionMeaning, args: Arguments): Frame {
  return { place: placeOf(fn.scope), argument: binderOf(fn, args), outer: fn.scope.frame };
}

/** What a method gives to the same one of its base class. */
export function argumentsToSuper({ node, scope }: FunctionMeaning): Arguments | undefined {
  const call = statementsOf(childOf(undecorated(node), "body"))
    .flatMap(({ children }) => children.slice(0, 1))
    .find((each) => sourceOf(childOf(each, "function"), scope.unit).startsWith("super()."));
  return call && Arguments.ofCall(call, scope, evaluate);
}

/** With those in its `if`, `try` and loops. */
function statementsOf(block: Node | undefined): Node[] {
  return (block?.children ?? []).flatMap((node) =>
    /^(block|(if|try|with|for|while|match)_statement|\w+_clause)$/.test(node.type)
      ? statementsOf(node)
      : node,
  );
}

function runForRegistrations(statement: Node, scope: Scope): void {
  if (!sourceOf(statement, scope.unit).includes("tool")) return;
  const [inner = statement] = statement.children;
  if (statement.type === "expression_statement") evaluate(childOf(inner, "right") ?? inner, scope);
  if (statement.type === "decorated_definition")
    decorated(
      { kind: "function", node: statement, scope },
      spanAt(scope, statement),
      scope.registrations,
    );
}

/** The parameters that a caller gives, which those of a bound method's `self` are not. */
export function givenParameters(fn: FunctionMeaning): ReturnType<typeof parametersOf> {
  const isBound =
    fn.self &&
    (fn.self.kind === "instance" || hasDecorator(fn, /^classmethod$/)) &&
    !hasDecorator(fn, /^staticmethod$/);
  return parametersOf(undecorated(fn.node)).slice(isBound ? 1 : 0);
}

function binderOf(fn: FunctionMeaning, args: Arguments): (name: string) => Value | undefined {
  const { scope, self } = fn;
  const parameters = once(() => givenParameters(fn));
  return (name) => {
    const names = parameters().map((each) => sourceOf(each.name, scope.unit));
    const index = names.indexOf(name);
    const { stars, isKeywordOnly, value, type } = parameters()[index] ?? {};
    const at = computedAt(args.at);
    if (stars === undefined) return self && meaning(self, at, scope);
    if (stars === 1)
      return arrayValue(
        at,
        args.positional.slice(index).map((get) => get()),
        args.isOpen,
      );
    if (stars === 2)
      return objectValue(
        at,
        args.entries().filter((entry) => !names.includes(entry.name)),
        args.isOpen,
      );
    const given =
      args.get(name, isKeywordOnly ? -1 : index) ??
      (value && !args.isOpen ? evaluate(value, scope) : undefined);
    return given?.kind === "null" ? given : orAsTyped(given, type, scope);
  };
}
