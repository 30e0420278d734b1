import { only } from "../../model/collections";
import type { Handler } from "../../model/handler";
import { locate, textOf } from "../../model/span";
import type { Tool } from "../../model/tool";
import type { Value } from "../../model/value";
import { Budget } from "../budget";
import type { Expression, FunctionCode, Parameter } from "../flow/code";
import { traceDispatched, withOtherReaders } from "../flow/dispatch";
import { VALIDATION_HOOK, type Entrance } from "../flow/entrance";
import { traceHandler } from "../flow/handler";
import type { Search } from "../questions";
import { tableEntryOf } from "./dispatch";
import { lower, lowerFunction, resolvedFunction } from "./functions";
import { Kind } from "./kind";
import { lookUp, runAt, tokenAt, type Resolved, type Scope } from "./scope";
import type { Run } from "./tokens";
import { readType } from "./types";

/** A problem in a handler's own `json!` is not the tool's. */
export function apart(scope: Scope): Scope {
  return { ...scope, budget: new Budget() };
}

function askerAt(token: number, scope: Scope): (search: Search) => Resolved | undefined {
  return (search) => lookUp(apart(scope), token, search);
}

/** A closure or a function's name, perhaps inside wrappers such as `Box::new(..)`. */
function functionIn(run: Run, scope: Scope): FunctionCode | undefined {
  let expression: Expression | undefined = lower(run, scope);
  while (expression?.kind === "call" || expression?.kind === "unary")
    expression = expression.kind === "call" ? only(expression.args) : expression.operand;
  if (expression?.kind === "function") return expression.code();
  if (expression?.kind !== "name") return undefined;
  return resolvedFunction(
    lookUp(scope, scope.tokens.at(locate(expression.at).start), expression.name),
  );
}

export function closureHandler(run: Run, schema: Value, scope: Scope): Handler | undefined {
  const code = functionIn(run, apart(scope));
  return code && traceHandler([{ code }], schema);
}

/** The closure in a struct's field, which the project's own code calls or passes over. */
export function fieldHandler(run: Run, { name, schema }: Tool, scope: Scope): Handler | undefined {
  const handler = closureHandler(run, schema, scope);
  const spelling = name.kind === "string" ? JSON.stringify(name.value) : undefined;
  return handler && withOtherReaders(handler, spelling, schema, askerAt(run.from, scope));
}

/** `args` is the `type Args` beside the function, which its framework parses the arguments into. */
export function functionHandler(
  fn: number,
  schema: Value,
  scope: Scope,
  args?: number,
): Handler | undefined {
  const inner = apart(scope);
  const code = lowerFunction(fn, inner);
  if (!code) return undefined;
  const hooks = [...scope.file.items.members(scope.tokens.parent(fn))]
    .flatMap(
      ([name, keyword]) => (VALIDATION_HOOK.test(name) && lowerFunction(keyword, inner)) || [],
    )
    .map((hook): Entrance => ({ code: hook }));
  const run =
    args === undefined
      ? undefined
      : { from: args + 3, to: scope.tokens.seek(args, Kind.Semicolon) };
  const type = run && readType(run, inner);
  if (!run || !type || type.kind === "json") return traceHandler([{ code }, ...hooks], schema);
  const isTheirs = ({ takes, at }: Parameter): boolean =>
    takes === "typed" || textOf(at).endsWith(textOf(runAt(scope, run)));
  const parse = { path: [], parser: { kind: "serde", type }, at: runAt(scope, run) } as const;
  const typed = [{ code }, ...hooks].map((each) => ({
    ...each,
    parse,
    position: each.code.parameters.findIndex(isTheirs),
  }));
  return traceHandler(typed, schema);
}

/** The handler of a tool that is declared without one: wherever the code branches on its name. */
export function dispatchedHandler(
  { name, schema }: Tool,
  site: Run,
  scope: Scope,
): Handler | undefined {
  if (name.kind !== "string") return undefined;
  const constant = /\b[A-Z][A-Z_\d]{2,}\b(?!")/.exec(textOf(name.via ?? name))?.[0];
  const ask = askerAt(site.from, scope);
  return traceDispatched([JSON.stringify(name.value), constant], schema, ask, (resolved) => {
    const {
      scope: inner,
      definition: { branch = 0, kind },
    } = resolved;
    const entry = kind === "fn" ? tableEntryOf(branch, inner.file) : undefined;
    const code = entry ? functionIn(entry, inner) : resolvedFunction(resolved);
    return code && { code, chosen: entry ? undefined : locate(tokenAt(inner, branch)) };
  });
}
