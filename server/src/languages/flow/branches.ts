import { isKind } from "../../model/collections";
import { contains, locate, spanOf, textOf, type Span } from "../../model/span";
import { unknownValue, type StringValue, type Value } from "../../model/value";
import { bind } from "./bindings";
import { WILDCARD, type Arm, type Expression, type Pattern } from "./code";
import {
  bundleOf,
  carriesArguments,
  derivedFrom,
  Locals,
  OTHER,
  type Held,
  type HeldArgument,
} from "./held";
import { alternatives, fallBack } from "./operators";
import { doesWork, isIdle, refuses } from "./refusals";
import type { Tracer } from "./tracer";

function isChosen(at: Span, { chosen }: Tracer): boolean {
  return chosen !== undefined && contains(locate(at), chosen);
}

function namesTool(at: Span, { mentions }: Tracer): boolean {
  return mentions.some((name) => contains(locate(at), name));
}

/** In a function that serves several tools, only the branch on this tool's name is sure to run for it. */
export function traceBlock(
  statements: readonly Expression[],
  locals: Locals,
  tracer: Tracer,
): Held {
  const own = statements.find(({ at }) => isChosen(at, tracer));
  const subject = own && subjectOf(own);
  let last = OTHER;
  for (const statement of statements) {
    const trace = (): Held => tracer.evaluate(statement, locals);
    if (!own || statement === own) last = trace();
    else if (subject !== undefined && subjectOf(statement) === subject) continue;
    else last = isKind(statement, "if", "match") ? tracer.facts.tentatively(trace) : trace();
    if (statement === own && leavesWhenChosen(own, tracer)) break;
  }
  return last;
}

/** What a guard or a `match` compares with constants, as written. */
function subjectOf(statement: Expression): string | undefined {
  const head = ({ at }: Expression): string | undefined => /[\w.]+/.exec(textOf(at))?.[0];
  if (statement.kind === "match") return head(statement.subject);
  return statement.kind === "if" && /==|matches/.test(textOf(statement.test.at))
    ? head(statement.test)
    : undefined;
}

function leavesWhenChosen(statement: Expression, tracer: Tracer): boolean {
  if (statement.kind === "match") return exits(chosenArm(statement, tracer)?.body());
  return (
    statement.kind === "if" &&
    isChosen(statement.test.at, tracer) &&
    !picksOthers(statement.test) &&
    !textOf(statement.test.at).includes("&&") &&
    exits(statement.branches[0])
  );
}

function chosenArm({ at, arms }: Expression & { kind: "match" }, tracer: Tracer): Arm | undefined {
  return isChosen(at, tracer)
    ? arms(tracer.chosen?.start).find((arm) => isChosen(arm.at, tracer))
    : undefined;
}

function picksOthers(test: Expression): boolean {
  return test.kind === "binary" && test.operator.startsWith("!");
}

function exits(branch: Expression | undefined): boolean {
  return branch?.kind === "block" ? branch.statements().some(exits) : branch?.kind === "return";
}

/** A branch that does nothing but refuse the call. */
function isRefusal({ at }: Expression): boolean {
  return at.end - at.start < LONGEST_REFUSAL && refuses(at);
}

const LONGEST_REFUSAL = 300;

export function traceIf(
  { test, branches }: Expression & { kind: "if" },
  locals: Locals,
  tracer: Tracer,
): Held {
  const run = (branch: Expression | undefined): Held =>
    branch ? tracer.evaluate(branch, locals) : OTHER;
  if (namesTool(test.at, tracer)) {
    tracer.hasBranched = true;
    // The test may go on to check an argument.
    tracer.facts.test(tracer.facts.tentatively(() => run(test)));
    return run(branches[picksOthers(test) ? 1 : 0]);
  }
  const leading = branches.find(({ at }) => isChosen(at, tracer));
  const { facts } = tracer;
  const wasGuarding = facts.isGuarding;
  facts.isGuarding = branches.some(isRefusal);
  facts.testForEmpty(run(test));
  facts.isGuarding = wasGuarding;
  if (leading) return run(leading);
  const results = tracer.inBranch(() => branches.map(run));
  // `if let Some(a) = args.get("a") { a } else { args.get("old") }`
  return results.filter(carriesArguments).length > 1
    ? alternatives(results, tracer.facts)
    : bundleOf(results.flatMap((each) => (each.kind === "argument" ? derivedFrom(each) : each)));
}

export function traceMatch(
  match: Expression & { kind: "match" },
  locals: Locals,
  tracer: Tracer,
): Held {
  const held = tracer.evaluate(match.subject, locals);
  const enter = ({ pattern, guard, body }: Arm, bound = pattern): Held => {
    const inner = new Locals(locals);
    bind(bound, held, inner, tracer);
    if (guard) tracer.evaluate(guard, inner);
    return tracer.evaluate(body(), inner);
  };
  const own = chosenArm(match, tracer);
  tracer.hasBranched ||= own !== undefined;
  if (own) return enter(own);
  const arms = match.arms();
  const isSwitch = held.kind === "argument" && noteSwitch(held, arms, tracer);
  const unwraps = arms.some(({ pattern }) => isKind(pattern, "wrapped", "fields"));
  if (unwraps) tracer.facts.test(held);
  const results = tracer.inBranch(() =>
    arms.map((arm) =>
      enter(arm, isSwitch && wordsOf(arm.pattern).length > 0 ? WILDCARD : arm.pattern),
    ),
  );
  // `match args.get("a") { Some(a) => Some(a), None => args.get("old") }`
  if (unwraps && !isSwitch && results.filter(carriesArguments).length > 1)
    alternatives(results, tracer.facts);
  const failure = arms.find(({ pattern }) => pattern.kind === "wrapped" && pattern.name === "Err");
  if (held.kind === "argument" && held.parse && failure && !refuses(failure.body().at))
    fallBack(held, failure.at, unknownValue(failure.at), tracer.facts);
  return bundleOf(results.map((each) => (each.kind === "argument" ? derivedFrom(each) : each)));
}

function wordsOf(pattern: Pattern): Value[] {
  if (pattern.kind === "either") return pattern.options.flatMap(wordsOf);
  if (pattern.kind === "wrapped") return pattern.inner ? wordsOf(pattern.inner) : [];
  return pattern.kind === "constant" ? [pattern.constant.value()] : [];
}

function takesAnything(pattern: Pattern): boolean {
  if (pattern.kind === "either") return pattern.options.some(takesAnything);
  return pattern.kind === "wrapped"
    ? pattern.inner !== undefined && takesAnything(pattern.inner)
    : pattern.kind === "bind";
}

function noteSwitch({ path }: HeldArgument, arms: readonly Arm[], tracer: Tracer): boolean {
  const listed = arms
    .map((arm) => ({ words: wordsOf(arm.pattern), arm }))
    .filter(({ words }) => words.length > 0);
  const isText = (word: Value): word is StringValue => word.kind === "string";
  if (listed.length === 0 || !listed.every(({ words }) => words.every(isText))) return false;
  const rest = arms.find(({ pattern, guard }) => takesAnything(pattern) && !guard);
  tracer.facts.switches.push({
    path,
    arms: listed.map(({ words, arm }) => ({
      words: words.filter(isText),
      rejects: refuses(arm.body().at) || isIdle(arm.body().at),
    })),
    isShared: tracer.servesOthers,
    workingDefault:
      rest &&
      doesWork(
        rest.body().at,
        listed.map(({ arm }) => arm.body().at),
      )
        ? headOf(rest)
        : undefined,
  });
  return true;
}

/** The `default` or the `_` of an arm. */
function headOf({ at }: Arm): Span {
  const head = /\bdefault(?=\s*:)|^[^=]*?(?=\s*=>)/.exec(textOf(at));
  return head ? spanOf(at.unit, at.start + head.index, at.start + head.index + head[0].length) : at;
}
