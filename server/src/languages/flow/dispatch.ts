import type { Handler } from "../../model/handler";
import { LIMITS } from "../../model/limits";
import { entriesOf, get, type Value } from "../../model/value";
import { answersInTurn, type Search } from "../questions";
import { entranceOfCaller, type Entrance } from "./entrance";
import { traceHandler, unreadBy } from "./handler";

/** Whether a word in a comparison may hold a tool's name, which `toolType` does not. */
export const NAMES_A_TOOL = /^(?!.*(type|kind|category|group|mode)$).*(name|tool|function)/i;

/**
 * The handler of a tool that is declared without one: wherever the code branches on its name, or on
 * the constant that holds it. What calls that code may read or check the arguments first.
 */
export function traceDispatched<Answer>(
  spellings: readonly (string | undefined)[],
  schema: Value,
  ask: (search: Search) => Answer | undefined,
  entranceAt: (answer: Answer) => Entrance | undefined,
): Handler | undefined {
  if (entriesOf(get(schema, "properties")).length === 0) return undefined;
  const dispatchers = spellings
    .filter((spelling) => spelling !== undefined)
    .flatMap((spelling) => answersInTurn("dispatcher", spelling, LIMITS.namesakes, ask) ?? [])
    .flatMap((answer) => entranceAt(answer) ?? [])
    .map((entrance): Entrance => ({ ...entrance, foundAs: "dispatcher" }));
  const callers = dispatchers.flatMap(({ code, chosen }) =>
    ((chosen && code.callers()) ?? []).map(entranceOfCaller),
  );
  return traceHandler([...dispatchers, ...callers], schema);
}

/** Where a handler leaves a parameter unread, code that picks out the tool's calls by name may do the real work, as a node of a graph does. */
export function withOtherReaders(
  handler: Handler,
  spelling: string | undefined,
  schema: Value,
  ask: (search: Search) => unknown,
): Handler {
  if (handler.opaque || spelling === undefined) return handler;
  const isPickedOut =
    unreadBy(handler, schema).length > 0 && ask({ kind: "dispatcher", subject: spelling });
  return isPickedOut
    ? { ...handler, opaque: true, handedOn: new Set([...handler.handedOn, ""]) }
    : handler;
}
