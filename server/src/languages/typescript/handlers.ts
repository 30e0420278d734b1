import type { Handler, Read } from "../../model/handler";
import { textOf, type Span } from "../../model/span";
import type { Value } from "../../model/value";
import { Budget } from "../budget";
import type { FunctionCode } from "../flow/code";
import { traceDispatched } from "../flow/dispatch";
import { traceHandler, unreadBy } from "../flow/handler";
import { Relevance } from "../flow/relevance";
import type { Search } from "../questions";
import { evaluateDefinition } from "./definitions";
import { lowerFunction } from "./lower";
import { lookUp, meaningOf, type Resolved, type Scope } from "./scope";

/** A problem in what a handler uses is not the tool's. */
function codeOf(value: Value | undefined, scope: Scope): FunctionCode | undefined {
  const known = meaningOf(value, scope);
  return known?.kind === "function"
    ? lowerFunction({ ...known, scope: { ...known.scope, budget: new Budget() } })
    : undefined;
}

/** The handler that a declaration gives. With no `position`, the framework may pass something else first. */
export function ownHandler(
  value: Value | undefined,
  schema: Value,
  position: number | undefined,
  scope: Scope,
  hooks: readonly Value[] = [],
): Handler | undefined {
  const code = codeOf(value, scope);
  const others = hooks.flatMap((hook) => codeOf(hook, scope) ?? []).map((each) => ({ code: each }));
  const handler = code && traceHandler([{ code, position }, ...others], schema);
  const isDeclared = ({ path }: Read): boolean => new Relevance(schema).declares(path[0] ?? "");
  return position !== undefined || handler?.reads.some(isDeclared) || handler?.parses.length
    ? handler
    : undefined;
}

/** Code that picks out a tool's calls by its name, such as a node of a graph, may read what the handler does not. */
export function withOtherReaders(
  handler: Handler | undefined,
  name: Value,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  if (!handler || handler.opaque || name.kind !== "string") return handler;
  const isPickedOut =
    unreadBy(handler, schema).length > 0 &&
    lookUp(scope, at, { kind: "dispatcher", subject: name.value });
  return isPickedOut ? { ...handler, opaque: true } : handler;
}

/** The handler of a tool that is declared without one: wherever the code branches on its name. */
export function dispatchedHandler(
  name: Value,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  if (name.kind !== "string") return undefined;
  const constant = /\b[A-Z][\w$]*$/.exec(name.via ? textOf(name.via) : "")?.[0];
  const ask = (search: Search): Resolved | undefined => lookUp(scope, at, search);
  return traceDispatched([name.value, constant], schema, ask, (resolved) => {
    const { branch, source } = resolved.definition;
    const code = codeOf(evaluateDefinition(resolved, at), scope);
    return code && { code, chosen: branch && { file: source.file, ...branch } };
  });
}
