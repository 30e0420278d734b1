import type { Handler, Read } from "../../model/handler";
import { LIMITS } from "../../model/limits";
import { textOf, type Span } from "../../model/span";
import { entriesOf, entryOf, get, type Value } from "../../model/value";
import { Budget } from "../budget";
import type { FunctionCode } from "../flow/code";
import { traceHandler, type Entrance } from "../flow/handler";
import { answersInTurn } from "../questions";
import { evaluateDefinition } from "./definitions";
import { lowerFunction } from "./lower";
import { lookUp, meaningOf, type Scope } from "./scope";

/** A mistake in what a handler uses is no damage to the tool. */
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
): Handler | undefined {
  const code = codeOf(value, scope);
  const handler = code && traceHandler([{ code, position }], schema);
  const isDeclared = ({ path }: Read): boolean =>
    entryOf(get(schema, "properties"), path[0] ?? "") !== undefined;
  return position !== undefined || handler?.reads.some(isDeclared) || handler?.parses.length
    ? handler
    : undefined;
}

/** The handler of a tool that is declared without one: wherever the code branches on its name. */
export function dispatchedHandler(
  name: Value,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  if (name.kind !== "string" || entriesOf(get(schema, "properties")).length === 0) return undefined;
  const constant = /\b[A-Z][\w$]*$/.exec(name.via ? textOf(name.via) : "")?.[0];
  const entrances = [name.value, constant ?? []].flat().flatMap((spelling) =>
    (
      answersInTurn("dispatcher", spelling, LIMITS.namesakes, (asked) =>
        lookUp(scope, at, asked),
      ) ?? []
    ).flatMap((resolved): Entrance[] => {
      const { branch, source } = resolved.definition;
      const code = codeOf(evaluateDefinition(resolved, at), scope);
      return code ? [{ code, chosen: branch && { file: source.file, ...branch } }] : [];
    }),
  );
  return traceHandler(entrances, schema);
}
