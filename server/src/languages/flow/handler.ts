import type { Handler, Read } from "../../model/handler";
import { textOf, type Span } from "../../model/span";
import { entriesOf, get, type Entry, type Value } from "../../model/value";
import { isRequest, positionOfArguments, type Entrance } from "./entrance";
import { Facts } from "./facts";
import { ALL_ARGUMENTS, OTHER, type Held } from "./held";
import { Relevance } from "./relevance";
import { Tracer } from "./tracer";

const STUB = /\b(todo|unimplemented)!|not (yet )?implemented|\barguments\[/i;

/** What a tool's handler does with its arguments. Undefined if none of the functions touches them. */
export function traceHandler(entrances: readonly Entrance[], schema: Value): Handler | undefined {
  const relevance = new Relevance(schema);
  const facts = new Facts();
  const mentions = entrances.flatMap(
    ({ chosen, foundAs }) => (foundAs === "dispatcher" && chosen) || [],
  );
  let at: Span | undefined;
  for (const entrance of entrances) {
    const tracer = new Tracer(facts, relevance, entrance.chosen, mentions);
    if (entrance.foundAs === "caller") {
      tracer.stopsAtDispatchers = true;
      if (at) facts.asGuess(() => enter(entrance, tracer));
      continue;
    }
    const known = facts.reads.length;
    const taker = enter(entrance, tracer);
    const reads = facts.reads.slice(known);
    const isDeclared = ({ path }: Read): boolean => relevance.declares(path[0] ?? "");
    // Code that reads none of the parameters may not be this tool's. A request has members that are no arguments.
    if (
      tracer.wasRequest ||
      (entrance.foundAs && !reads.some(({ path }) => relevance.mayMean(path[0] ?? "")))
    )
      for (const read of reads) read.tentative ||= !isDeclared(read);
    // Code that only compares the name, as for a flag, is not shown to run for this tool.
    if (entrance.chosen && !tracer.hasBranched) for (const read of reads) read.tentative = true;
    else if (!facts.isEmpty || !entrance.chosen) at ??= taker;
  }
  if (!at) return undefined;
  const isStub = entrances.some(({ code, chosen }) => !chosen && STUB.test(textOf(code.body().at)));
  const handler = facts.toHandler(at, isStub);
  const isFound = entrances.some(({ foundAs }) => foundAs === "dispatcher");
  return isFound && missesMost(handler, schema) ? { ...handler, opaque: true } : handler;
}

/** Traces one function, and gives the place where it takes the arguments. */
function enter(entrance: Entrance, tracer: Tracer): Span {
  const { facts, relevance } = tracer;
  const { code, chosen, foundAs, fields } = entrance;
  const position =
    entrance.position ?? positionOfArguments(entrance, (name) => relevance.declares(name));
  const parameter = code.parameters[position];
  const type = parameter?.takes === "typed" ? parameter.type?.() : undefined;
  const parse =
    entrance.parse ??
    (type && parameter && { path: [], parser: { kind: "serde", type } as const, at: parameter.at });
  if (parse) facts.parses.add(parse);
  const all = {
    ...ALL_ARGUMENTS,
    type: parse?.parser.kind === "serde" ? parse.parser.type : undefined,
  };
  const args = code.parameters.map((each, index): Held => {
    const field = fields?.[index];
    if (fields) return field ? facts.member(all, field) : OTHER;
    if (index === position) return all;
    const mayBeRequest = isRequest(each) || (chosen && foundAs === "dispatcher");
    return position < 0 && mayBeRequest ? { kind: "request" } : OTHER;
  });
  facts.handOn(tracer.run(code, args));
  return parameter?.at ?? code.at;
}

export function unreadBy({ reads }: Handler, schema: Value): Entry[] {
  const read = new Set(reads.map(({ path }) => path[0]));
  return entriesOf(get(schema, "properties")).filter(({ name }) => !read.has(name));
}

/** A handler forgets a parameter or two. Where most go unread, the code that reads them was not found. */
function missesMost(handler: Handler, schema: Value): boolean {
  return unreadBy(handler, schema).length > entriesOf(get(schema, "properties")).length / 2;
}
