import { only } from "../../model/collections";
import type { Handler, Parse } from "../../model/handler";
import { textOf, type Location, type Span } from "../../model/span";
import type { StringValue, Value } from "../../model/value";
import type { FunctionCode, Parameter } from "./code";
import { Facts } from "./facts";
import { OTHER, type Held } from "./held";
import { Relevance } from "./relevance";
import { ALL_ARGUMENTS, Tracer } from "./tracer";

/** What the parameter that holds the arguments tends to be called. */
const USUAL_NAME =
  /^_?(args?|arguments|input|params|parameters|(raw|tool)_?(args|arguments|input))$/i;

/** A function that takes a tool's calls. */
export interface Entrance {
  readonly code: FunctionCode;
  /** For one that serves several tools: this tool's name, where the function branches on it. */
  readonly chosen?: Location | undefined;
  /** What the framework parses the arguments with, before it calls the function. */
  readonly parse?: Parse | undefined;
  /** The parameter that takes them, where the framework says so. */
  readonly position?: number | undefined;
  /** For a function that takes each argument as a parameter of its own: their names. */
  readonly fields?: readonly (StringValue | undefined)[];
}

function nameOfParameter({ pattern }: Parameter): string {
  return pattern.kind === "bind" ? pattern.name : "";
}

function positionOfArguments(
  { code: { parameters }, chosen }: Entrance,
  declares: (name: string) => boolean,
): number {
  const candidates = parameters.filter(({ takes }) => takes !== "other");
  const destructures = ({ pattern }: Parameter): boolean =>
    pattern.kind === "fields" && pattern.fields.some(([name]) => declares(name.value));
  const json = candidates.filter(({ takes }) => takes === "json");
  const guess = chosen
    ? only(json)
    : (only(json) ?? only(candidates) ?? candidates.find(({ takes }) => !takes));
  const isUsual = (each: Parameter): boolean =>
    USUAL_NAME.test(nameOfParameter(each)) && (each.takes !== "typed" || !chosen);
  const parameter =
    json.find(isUsual) ?? parameters.find(isUsual) ?? candidates.find(destructures) ?? guess;
  return parameter ? parameters.indexOf(parameter) : -1;
}

/** What a tool's handler does with its arguments. Undefined if none of the functions touches them. */
export function traceHandler(entrances: readonly Entrance[], schema: Value): Handler | undefined {
  const relevance = new Relevance(schema);
  const declares = (name: string): boolean => relevance.declares(name);
  const facts = new Facts();
  let at: Span | undefined;
  for (const entrance of entrances) {
    const { code, chosen, position = positionOfArguments(entrance, declares) } = entrance;
    const parameter = code.parameters[position];
    const type = parameter?.takes === "typed" ? parameter.type?.() : undefined;
    const parse =
      entrance.parse ??
      (type &&
        parameter && { path: [], parser: { kind: "serde", type } as const, at: parameter.at });
    if (parse) facts.parses.add(parse);
    const parsedType = parse?.parser.kind === "serde" ? parse.parser.type : undefined;
    const args = code.parameters.map((_, index): Held => {
      const [all, field] = [{ ...ALL_ARGUMENTS, type: parsedType }, entrance.fields?.[index]];
      if (entrance.fields) return field ? facts.member(all, field) : OTHER;
      if (index === position) return all;
      return chosen && position < 0 ? { kind: "request" } : OTHER;
    });
    const known = facts.reads.length;
    const tracer = new Tracer(facts, relevance, chosen);
    facts.handOn(tracer.run(code, args));
    // The other members of a request are no arguments.
    if (tracer.wasRequest)
      for (const read of facts.reads.slice(known)) read.tentative ||= !declares(read.path[0] ?? "");
    if (!facts.isEmpty || !chosen) at ??= parameter?.at ?? code.at;
  }
  const isStub = entrances.some(({ code, chosen }) => !chosen && STUB.test(textOf(code.body().at)));
  return at && facts.toHandler(at, isStub);
}

const STUB = /\b(todo|unimplemented)!|not (yet )?implemented|\barguments\[/i;

/** Other functions branch on a tool's name too, to show a call or to ask for permission. */
export function isDispatcher(name: string): boolean {
  return (
    /call|exec|dispatch|handle|run|invoke|route|^$|^main$/i.test(name) &&
    !/display|format|render|summar|descri|permi|approv|preview|label|log/i.test(name)
  );
}
