import { only } from "../../model/collections";
import type { Parse } from "../../model/handler";
import type { Location } from "../../model/span";
import type { StringValue } from "../../model/value";
import type { Caller, FunctionCode, Parameter } from "./code";

/** A function that takes a tool's calls. */
export interface Entrance {
  readonly code: FunctionCode;
  /** How it was found, where the tool does not name it: by the tool's name in it, or as a caller of such a function. */
  readonly foundAs?: "dispatcher" | "caller";
  /** What picks this tool's way through the function: its name in a dispatcher, and the call in a caller. */
  readonly chosen?: Location | undefined;
  /** What the framework parses the arguments with, before it calls the function. */
  readonly parse?: Parse | undefined;
  /** The parameter that takes them, where the framework says so. */
  readonly position?: number | undefined;
  /** For a function that takes each argument as a parameter of its own: their names. */
  readonly fields?: readonly (StringValue | undefined)[];
}

export function entranceOfCaller({ code, call }: Caller): Entrance {
  return { code, chosen: call, foundAs: "caller" };
}

/** Other functions branch on a tool's name too, to show a call or to ask for permission. */
export function isDispatcher(name: string): boolean {
  return (
    /call|exec|dispatch|handle|run|invoke|route|chat|^$|^main$/i.test(name) &&
    !/display|format|render|summar|descri|permi|approv|preview|label|log/i.test(name)
  );
}

/** A member beside the handler, which the framework calls first. */
export const VALIDATION_HOOK =
  /^(validate|check|verify)(_?(tool)?_?(input|args|arguments|params?|param_?values|parameters))?$/i;

const NAMES_ARGUMENTS =
  /^_?(args?|arguments|input|params|parameters|(raw|tool)_?(args|arguments|input))$/i;

function nameOfParameter({ pattern }: Parameter): string {
  return pattern.kind === "bind" ? pattern.name : "";
}

export function isRequest(parameter: Parameter): boolean {
  return /^_?(req|request)$/.test(nameOfParameter(parameter));
}

/** Which parameter holds the arguments, going by types and names. -1 if none does. */
export function positionOfArguments(
  { code: { parameters }, chosen, foundAs }: Entrance,
  declares: (name: string) => boolean,
): number {
  const candidates = parameters.filter(({ takes }) => takes !== "other");
  const json = candidates.filter(({ takes }) => takes === "json");
  const isNamedSo = (each: Parameter): boolean =>
    NAMES_ARGUMENTS.test(nameOfParameter(each)) && (each.takes !== "typed" || !chosen);
  const destructures = ({ pattern }: Parameter): boolean =>
    pattern.kind === "fields" && pattern.fields.some(([name]) => declares(name.value));
  const mayBeAny = !chosen && !(foundAs && parameters.some(isRequest));
  const parameter =
    json.find(isNamedSo) ??
    parameters.find(isNamedSo) ??
    candidates.find(destructures) ??
    only(json) ??
    (mayBeAny ? (only(candidates) ?? candidates.find(({ takes }) => !takes)) : undefined);
  return parameter ? parameters.indexOf(parameter) : -1;
}
