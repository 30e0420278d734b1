import { isAbout, type Handler } from "../../../model/handler";
import { textOf, type Span } from "../../../model/span";
import { entriesOf, get, stringOf, type Value } from "../../../model/value";
import { SELF, type FunctionCode } from "../../flow/code";
import { callersAround, dispatchedHandler, entranceOf, takesRequest } from "../../flow/dispatch";
import { type Entrance } from "../../flow/entrance";
import { handlerOf } from "../../flow/handler";
import { Links } from "../../flow/links";
import { markOf } from "../../flow/marks";
import { namesBoundBy, namesIn } from "../../flow/walk";
import type { DeclaredTool } from "../declared-tool";
import { evaluate, memberOf } from "../evaluate";
import { type Scope } from "../scope";
import { isPickedOut, keysTaken } from "./onlookers";
import { HandlerFinder } from "./finder";

export const REGISTRATION = "lm.registerTool";

export function chainHandler(value: Value, schema: Value, scope: Scope): Handler | undefined {
  const finder = new HandlerFinder(schema, value, scope);
  const callee = finder.functionIn(value);
  return (
    callee &&
    handlerOf({ main: { callee, args: ["0"] }, beside: [], isSeenFromStart: true }, finder.program)
  );
}

/** The handler that a declaration gives. Without a known framework, the project's own code calls it, perhaps with something else first. */
export function ownHandler(
  declared: DeclaredTool,
  schema: Value,
  isValidated: boolean,
  at: Span,
  scope: Scope,
): Handler | undefined {
  const { use, handlerKey, schemaKey, methods = [] } = declared;
  const finder = new HandlerFinder(schema, at, scope, {
    isValidated,
    schemaKey,
  });
  const callee = finder.functionIn(declared.handler);
  if (!callee) return undefined;
  const found = use ? undefined : entranceOf(callee, undefined, schema, finder);
  const main = found ?? { callee, args: ["0"] };
  const callers =
    use || handlerKey === undefined
      ? []
      : callersAround(main, finder.callersOf(callee, handlerKey), finder);
  const unlinked = {
    program: { ...finder.program, links: new Links(undefined) },
    callersOf: () => [],
  };
  const siblings = methods.flatMap((method): Entrance | [] => {
    const other = finder.functionIn(method);
    const takesAny = other && other.code !== callee.code && other.code.parameters.length > 0;
    return (takesAny ? entranceOf(other, undefined, schema, unlinked) : undefined) ?? [];
  });
  const isSeenFromStart = use !== undefined || callers.some(takesRequest);
  const route = {
    main,
    beside: [...callers, ...siblings],
    isSeenFromStart,
    isParsedBefore: !isSeenFromStart && !isValidated && finder.isParsedAtEntry(),
  };
  const handler = handlerOf(route, finder.program);
  const isSound =
    use !== undefined ||
    found !== undefined ||
    usesNoParameter(callee.code) ||
    handler.used?.some(({ path }) => path.length === 0);
  if (!isSound) return undefined;
  const name = stringOf(declared.name);
  const unused = unusedKeys(handler, schema);
  if (name === undefined || unused.length === 0 || !handler.used) return handler;
  if (!handler.doesWork && isPickedOut(name, at, scope)) return { ...handler, used: undefined };
  // One that takes none of its arguments leaves them all to other code.
  if (unused.length > 1 && handler.used.length === 0) return handler;
  const taken = keysTaken(name, unused, at, scope).map((key) => markOf([key], "same"));
  return { ...handler, used: [...handler.used, ...taken] };
}

/** Then it does not matter which of them has the arguments. */
function usesNoParameter({ parameters, body }: FunctionCode): boolean {
  const names = namesIn(body);
  const bound = parameters.flatMap(({ pattern }) => namesBoundBy(pattern));
  return !names.has(SELF) && !bound.some((name) => names.has(name));
}

function unusedKeys({ used }: Handler, schema: Value): string[] {
  const keys = entriesOf(get(schema, "properties")).map(({ name }) => name);
  return keys.filter((key) => used?.some((mark) => isAbout(mark, [key])) === false);
}

interface Surroundings {
  /** The values in the tool's own object. */
  readonly members?: readonly Value[] | undefined;
  /** The variable that holds that object. */
  readonly variable?: string | undefined;
}

/** The handler of a tool that is declared without one: wherever the code branches on its name, or among its own members. */
export function handlerByName(
  name: Value,
  schema: Value,
  at: Span,
  scope: Scope,
  { members = [], variable }: Surroundings = {},
): Handler | undefined {
  if (name.kind !== "string") return undefined;
  const constant = /\b[A-Z][\w$]*$|[\w$]+\.name$/.exec(name.via ? textOf(name.via) : "")?.[0];
  const member = variable === undefined ? [] : `${variable}.name`;
  const finder = new HandlerFinder(schema, at, scope);
  const candidates = [name.value, constant ?? member]
    .flat()
    .flatMap((spelling) => finder.search("dispatcher", spelling));
  const own = members.flatMap((each) => {
    const callee = finder.functionIn(each);
    return callee ? { callee, branch: undefined } : [];
  });
  return dispatchedHandler(name.value, schema, [...candidates, ...own], finder);
}

/** The `invoke` of the object that an extension registers with VS Code under a tool's name. */
export function registeredHandler(
  name: string,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  const finder = new HandlerFinder(schema, at, scope);
  const object = finder.registered(
    REGISTRATION,
    (key, inner) => stringOf(evaluate(key, inner)) === name,
  );
  const [main, ...beside] = ["invoke", "prepareInvocation"].map((method) => {
    const callee = object && finder.functionIn(memberOf(object, method, at, scope));
    return callee && { callee, args: ["0", "input"] };
  });
  const route = main && { main, beside: beside.filter((each) => !!each), isSeenFromStart: true };
  return route && handlerOf(route, finder.program);
}
