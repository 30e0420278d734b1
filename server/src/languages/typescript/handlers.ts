import type { Handler, Read } from "../../model/handler";
import { textOf, type Span } from "../../model/span";
import { stringOf, type Value } from "../../model/value";
import { Budget } from "../budget";
import type { FunctionCode } from "../flow/code";
import { traceDispatched, withOtherReaders } from "../flow/dispatch";
import { entranceOfCaller } from "../flow/entrance";
import { traceHandler } from "../flow/handler";
import { Relevance } from "../flow/relevance";
import type { Search } from "../questions";
import type { DeclaredTool } from "./declared-tool";
import { evaluateDefinition } from "./definitions";
import { callersOf, lowerFunction } from "./lower";
import { lookUp, meaningOf, type Resolved, type Scope } from "./scope";

/** A problem in what a handler uses is not the tool's. */
function codeOf(value: Value | undefined, scope: Scope): FunctionCode | undefined {
  const known = meaningOf(value, scope);
  return known?.kind === "function"
    ? lowerFunction({ ...known, scope: { ...known.scope, budget: new Budget() } })
    : undefined;
}

export function chainHandler(value: Value, schema: Value, scope: Scope): Handler | undefined {
  const code = codeOf(value, scope);
  return code && traceHandler([{ code, position: 0 }], schema);
}

/** The handler that a declaration gives. Without a known framework, the project's own code calls it, perhaps with something else first. */
export function ownHandler(
  declared: DeclaredTool,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  const { use, hooks = [], handlerKey } = declared;
  const code = codeOf(declared.handler, scope);
  if (!code) return undefined;
  const callers =
    use || handlerKey === undefined
      ? []
      : callersOf(handlerKey, true, at, { ...scope, budget: new Budget() });
  const handler = traceHandler(
    [
      { code, position: use && 0 },
      ...hooks.flatMap((hook) => codeOf(hook, scope) ?? []).map((each) => ({ code: each })),
      ...(callers ?? []).map(entranceOfCaller),
    ],
    schema,
  );
  const isDeclared = ({ path, isGuess }: Read): boolean =>
    !isGuess && new Relevance(schema).declares(path[0] ?? "");
  const isSound = use !== undefined || handler?.reads.some(isDeclared) || handler?.parses.length;
  const ask = (search: Search): Resolved | undefined => lookUp(scope, at, search);
  return handler && isSound
    ? withOtherReaders(handler, stringOf(declared.name), schema, ask)
    : undefined;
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
