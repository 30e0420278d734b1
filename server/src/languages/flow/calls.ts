import { isKind, only } from "../../model/collections";
import { pathKey } from "../../model/handler";
import { words } from "../../model/phrasing";
import { integerRange, type RustType } from "../../model/rust-type";
import type { Span } from "../../model/span";
import type { CallForm, Expression, FunctionCode } from "./code";
import { isDispatcher } from "./entrance";
import type { Facts } from "./facts";
import {
  argumentsIn,
  bundleOf,
  carriesArguments,
  constantOf,
  derivedFrom,
  OTHER,
  type Held,
  type HeldArgument,
  type Locals,
  scaled,
} from "./held";
import { traceMethod } from "./methods";
import { alternatives, numberAt } from "./operators";
import type { Tracer } from "./tracer";

type Call = Expression & CallForm;

/** Functions that give back what they are given, in another form. */
const CONVERSIONS = new Set(
  words(`Some Ok Box from from_millis from_secs try_from to_value Number String Boolean
  parseInt parseFloat floor ceil round trunc structuredClone resolve Object Array take freeze encode byteLength`),
);

/** Functions that only log or test a value, and neither change nor refuse it. */
const LOGGING = /^(trace|debug|info|warn|error|e?println|isArray|isInteger|isFinite|isNaN|drop)$/;

/** Functions that cannot be read, and whose names say that they may refuse or change a value. */
const MAY_CHECK =
  /[vV]alid|[cC]heck|ensure|assert|verify|require|[cC]lamp|[sS]anit|[pP]ars|[nN]ormali|[lL]imit|[bB]ound|coerce|invariant|^(URL|from_value|is_\w+|is[A-Z]\w*|matches|from_str\w*|try_\w+)$/;

/** Methods that look a value up among others. */
const LOOKS_UP =
  /^(test|exec|match|captures|includes|contains\w*|has(Own\w*)?|get(_mut)?|indexOf|binary_search|find|some|eq\w*)$/;

/** What these give still holds what they are given. */
const COMBINES = /^(assign|entries|values|concat|collect|iter|into_iter|enumerate)$/;

/** Their numbers are positions, and not limits. */
const SLICES = /^(slice|splice|substring|substr|subarray)$/;

/** Helpers that give the first of their arguments that is present. */
const PICKS_ONE = /^(first|coalesce|pick_?[fF]irst)/;

export function traceCall(call: Call, locals: Locals, tracer: Tracer): Held {
  const { facts } = tracer;
  const receiver = call.receiver && tracer.evaluate(call.receiver, locals);
  const args = call.args.map((arg) => tracer.evaluate(arg, locals));
  const name = call.name.value;
  if (receiver?.kind === "argument") {
    const result = traceMethod(call, receiver, args, tracer);
    if (result) return result;
  }
  if (receiver?.kind === "request" && name === "get")
    return tracer.member(receiver, args[0] ?? OTHER, call.at);
  const local = receiver ? undefined : locals.get(name);
  const called = name === "" ? receiver : local;
  if (called?.kind === "closure" && tracer.canGoDeeper) return tracer.call(called, args);

  const given = bundleOf([receiver ?? OTHER, ...args]);
  const results = args.map((arg) => {
    if (arg.kind !== "closure" || !tracer.canGoDeeper) return OTHER;
    return tracer.call(arg, receiver?.kind === "bundle" ? [receiver] : []);
  });
  if (!carriesArguments(given)) return bundleOf(results);
  if (receiver && /^(or|or_else|unwrap_or|unwrap_or_else)$/.test(name))
    return alternatives([given, ...results], facts);
  if (PICKS_ONE.test(name) && args.filter(({ kind }) => kind === "argument").length > 1)
    alternatives(args, facts);
  if (tracer.stopsAtDispatchers && isDispatcher(name) && !MAY_CHECK.test(name)) {
    // `dispatch(name, { ...args, user })`
    for (const arg of args)
      if (arg.kind === "bundle") for (const key of arg.parts.keys()) facts.filledIn.add(key);
    return OTHER;
  }
  const isWorthFollowing =
    given.kind === "request" ||
    argumentsIn(given).some((each) => tracer.relevance.isWorthFollowing(each, facts.reads));
  if (!isWorthFollowing) {
    const known = traceKnown(call, receiver, args, facts);
    if (!known) facts.handOn(given);
    return known ?? OTHER;
  }
  return (
    traceParse(call, args, tracer) ??
    traceKnown(call, receiver, args, facts) ??
    traceHelper(call, receiver, args, tracer)
  );
}

function traceParse(
  call: Call,
  args: readonly Held[],
  { facts, branches }: Tracer,
): Held | undefined {
  const subject = args.find((arg) => arg.kind === "argument");
  const parser = subject && !subject.type ? call.parser() : "none";
  if (!subject || parser === "none") return undefined;
  const isText = call.name.value === "from_str" && subject.path.length > 0;
  if (parser === "unknown" || isText || (branches > 0 && subject.path.length === 0)) {
    facts.doubt(subject, call.at);
    facts.mayParse ||= subject.path.length === 0;
    return isText
      ? OTHER
      : { kind: "argument", path: subject.path, type: { kind: "unknown", at: call.at } };
  }
  if (parser.kind === "serde" && isKind(parser.type, "json", "map")) return subject;
  const parse = { path: subject.path, parser, at: call.at };
  facts.parses.add(parse);
  const type: RustType = parser.kind === "serde" ? parser.type : { kind: "unknown", at: call.at };
  return { kind: "argument", path: subject.path, type, parse };
}

/** The functions of the two standard libraries that bear on a value's limits. */
function traceKnown(
  call: Call,
  receiver: Held | undefined,
  args: readonly Held[],
  facts: Facts,
): Held | undefined {
  const { at, owner = "" } = call;
  const name = call.name.value;
  const subject = args.find(carriesArguments);
  if (!subject) return undefined;
  if (name === "min" || name === "max") {
    for (const other of [receiver ?? [], args]
      .flat()
      .filter((each) => each !== subject && !isNamespace(each)))
      facts.bound(subject, name === "min" ? "above" : "below", constantOf(other, at), at, "clamps");
    return bundleOf(argumentsIn(bundleOf(args)).map(derivedFrom));
  }
  const range = call.receiver?.kind === "binary" && name === "contains" ? call.receiver : undefined;
  if (range?.operator.startsWith("..")) {
    facts.bound(subject, "below", range.left.value(), at);
    facts.bound(subject, range.operator === "..=" ? "above" : "below", range.right.value(), at);
    return OTHER;
  }

  if (owner.startsWith("NonZero")) facts.bound(subject, "below", numberAt(at, 1), at);
  if (name === "then_some" || owner.startsWith("NonZero")) return subject;
  if (/^is(Safe)?Integer$/.test(name) && subject.kind === "argument")
    facts.wholeNumbers.add(pathKey(subject.path));
  if (LOGGING.test(name)) return OTHER;
  if (subject.kind === "argument" && name === "try_from" && integerRange(owner))
    return narrowed(subject, owner, at, facts);
  if (name === "parse" && call.receiver?.kind === "name" && call.receiver.name === "JSON") {
    facts.test(subject);
    return subject;
  }
  if (name === "abs" && subject.kind === "argument") {
    facts.bound(scaled(subject), "below", numberAt(at, 0), at);
    return scaled(subject);
  }
  // A variant or a newtype around it.
  if (/^[A-Z]/.test(name) && call.name.syntax === undefined && args.length === 1) return subject;
  const isOwn =
    /^[A-Z]/.test(owner) && !/^(String|Box|Arc|Duration|Value|PathBuf|Path)$/.test(owner);
  const isConversion = (CONVERSIONS.has(name) || name === "new") && !isOwn && args.length <= 2;
  return isConversion && (name !== "take" || !receiver) && (name !== "new" || owner !== "")
    ? subject
    : undefined;
}

function isNamespace(held: Held): boolean {
  return (
    held.kind === "other" && held.expression?.kind === "name" && held.expression.name === "Math"
  );
}

export function narrowed(
  subject: HeldArgument,
  type: string,
  at: Span,
  facts: Facts,
): HeldArgument {
  const [least = 0n, most = 0n] = integerRange(type) ?? [];
  facts.bound(subject, "below", numberAt(at, Number(least)), at);
  facts.bound(subject, "above", numberAt(at, Number(most)), at);
  if (subject.read) subject.read.narrowing = type;
  return subject;
}

function traceHelper(
  call: Call,
  receiver: Held | undefined,
  args: readonly Held[],

  tracer: Tracer,
): Held {
  const { facts } = tracer;
  const given = bundleOf([receiver ?? OTHER, ...args]);
  // Namesakes that call one another would be entered in every order.
  if (call.hasUsualName && facts.isGuessing) return traceUnread(call, receiver, args, facts);
  const callees = call.callees(receiver?.kind === "argument" ? receiver.type : undefined);
  if (!callees || (callees.length > 0 && !tracer.canGoDeeper)) {
    facts.doubt(given, call.at);
    return OTHER;
  }
  const run = (code: FunctionCode): Held =>
    tracer.isRunning(code) ? OTHER : tracer.run(code, args, undefined, receiver);
  const certain = call.hasUsualName ? undefined : only(callees);
  if (certain) return run(certain);
  const guessed = facts.asGuess(() => tracer.inBranch(() => callees.map(run)));
  return bundleOf([traceUnread(call, receiver, args, facts), ...guessed]);
}

/** A function that cannot be read is judged by its name and by what it is given. */
function traceUnread(
  call: Call,
  receiver: Held | undefined,
  args: readonly Held[],
  facts: Facts,
): Held {
  const given = bundleOf([receiver ?? OTHER, ...args]);
  if (receiver?.kind === "argument" && receiver.type && call.name.value.startsWith("validate")) {
    facts.validated.set(pathKey(receiver.path), call.at);
    return OTHER;
  }
  if (facts.isGuarding || MAY_CHECK.test(call.name.value)) facts.doubt(given, call.at);
  else if (receiver && LOOKS_UP.test(call.name.value)) facts.examine(given, call.at);
  else if (receiver?.kind === "argument") facts.examine(receiver, call.at);
  facts.handOn(given);
  // A helper that is given a number with the value may hold the value to it.
  for (const limit of SLICES.test(call.name.value)
    ? []
    : args.map((arg) => constantOf(arg, call.at)))
    if (limit.kind === "number") facts.bound(given, "either", limit, call.at, "perhaps");
  if (COMBINES.test(call.name.value))
    return {
      kind: "bundle",
      parts: new Map([receiver ?? OTHER, ...args].map((part, index) => [`…${index}`, part])),
    };
  // What a function makes of one value alone may be what is checked next.
  const sole = receiver?.kind === "argument" ? receiver : only(args);
  return sole?.kind === "argument" && sole.path.length > 0 && (!receiver || sole === receiver)
    ? derivedFrom(sole)
    : OTHER;
}
