import { LIMITS } from "../../model/limits";
import { contains, locate, type Span } from "../../model/span";
import { declared } from "./arguments";
import { assign } from "./assign";
import { runCall } from "./calls";
import type { Expression, Of } from "./code";
import { runBlock, runExit, runIf, runLoop, runMatch, runTry } from "./control";
import {
  isMissing,
  known,
  list,
  LONGEST,
  NOTHING,
  opened,
  scalarOf,
  struct,
  truthOf,
  unknown,
  UNKNOWN,
  UNMARKED,
  variant,
  type Closure,
  type Held,
  type List,
  type Unknown,
} from "./held";
import { asList } from "./loops";
import { blurred, holding, marksIn, ownMarks, SCHEMA, union } from "./marks";
import { memberOf, spreadInto } from "./members";
import { cellOf, valueOfName } from "./names";
import { ifPresent, not, operate, standIn } from "./operators";
import { escape } from "./outside";
import { bind, fits } from "./patterns";
import type { Frame, Run } from "./run";

/** Runs an expression along the present path. */
export function evaluate(node: Expression, frame: Frame): Held {
  const { run } = frame;
  if (run.paths.isOver) return NOTHING;
  if (++run.length > LIMITS.handlerSteps) {
    run.notes.isCut = true;
    return UNKNOWN;
  }
  switch (node.kind) {
    case "literal":
      return { kind: "known", value: node.value, marks: UNMARKED, at: node.at };
    case "name":
      return valueOfName(node, frame);
    case "member":
      return runMember(node, frame);
    case "call":
      return runCall(node, frame);
    case "binary":
      return runBinary(node, frame);
    case "unary":
      return runUnary(node, frame);
    case "function": {
      const { home, names } = frame;
      const closure: Closure = { kind: "function", code: node.code, home, names, marks: UNMARKED };
      run.idle.add(closure);
      return closure;
    }
    case "record":
      return runRecord(node, frame);
    case "list": {
      const { items, isOpen, marks } = itemsOf(node.parts, frame);
      return run.paths.reference(list(items, isOpen, marks));
    }
    case "spread":
      return holding(evaluate(node.operand, frame));
    case "text":
      return textOf(node.parts.map((part) => evaluate(part, frame)));
    case "variant":
      return variant(node.name, itemsOf(node.parts, frame).items);
    case "block":
      return runBlock(node, frame);
    case "let": {
      const value = evaluate(node.init, frame);
      const held = node.type ? declared(value, { at: node.type, home: frame.home }, run) : value;
      const fit = fits(node.pattern, held, frame);
      bind(node.pattern, held, node.at, frame);
      return fit;
    }
    case "assign": {
      const value = evaluate(node.source, frame);
      assign(node.target, value, frame);
      return value;
    }
    case "if":
      return runIf(node, frame);
    case "match":
      return runMatch(node, frame);
    case "loop":
      return runLoop(node, frame);
    case "exit":
      return runExit(node, frame);
    case "try":
      return runTry(node, frame);
    case "opaque": {
      // Whether a part runs is not known, so one that leaves does not end the path.
      const parts = node.parts?.map((part) =>
        run.fork(node.at, [() => evaluate(part, frame), () => NOTHING]),
      );
      run.notes.isCut ||= !parts;
      run.note("doubts", blurred(...(parts ?? [])).marks, node.at);
      return escape("", parts ?? [], node.at, run);
    }
  }
}

function runMember({ object, key, isOptional, at }: Of<"member">, frame: Frame): Held {
  const { run } = frame;
  return run.withEach(evaluate(object, frame), at, (held) => {
    if (!isMissing(held) || run.program.dialect.absent === null)
      return memberOf(held, evaluate(key, frame), at, run);
    return isOptional ? known(undefined, ownMarks(held)) : failOn(held, at, run);
  });
}

/** The code takes for granted a value that is not there. */
export function failOn(missing: Held, at: Span, run: Run): Held {
  run.note("decides", ownMarks(missing), at, "fails");
  return run.raise(UNKNOWN);
}

function runBinary({ operator, left, right, at }: Of<"binary">, frame: Frame): Held {
  const { run } = frame;
  const first = evaluate(left, frame);
  const second = (): Held => evaluate(right, frame);
  if (operator === "&&")
    return run.branch(first, left.at, second, () =>
      truthOf(first) === false ? first : known(false),
    );
  if (operator !== "||" && operator !== "??") return operate(operator, first, second(), run);
  const isFalsy = (held: Held): boolean | undefined => truthOf(not(held));
  const otherwise = (missing: Held): Held =>
    scalarOf(missing) === false ? second() : standIn(missing, second(), at, run);
  return ifPresent(
    first,
    left.at,
    run,
    (it) => it,
    otherwise,
    operator === "||" ? isFalsy : isMissing,
  );
}

function runUnary({ operator, operand, at }: Of<"unary">, frame: Frame): Held {
  const { run } = frame;
  const cell =
    operator === "&" && operand.kind === "name" ? cellOf(operand.name, frame) : undefined;
  if (cell && cell.value.kind !== "reference") return { kind: "reference", cell, marks: UNMARKED };
  const held = evaluate(operand, frame);
  switch (operator) {
    case "&":
      return held;
    case "!":
      return not(held);
    case "-":
    case "+":
      return operate("*", held, known(operator === "-" ? -1 : 1), run);
    case "typeof":
      return run.withEach(held, at, typeOf);
    case "await":
      // What a service answers says nothing of what the handler checks.
      return held.kind === "unknown" && held.marks.length > 0
        ? { ...held, marks: held.marks.filter(({ how }) => how !== "judged") }
        : held;
    case "?":
      return ifPresent(
        held,
        at,
        run,
        (payload) => payload,
        (missing) => {
          run.paths.arrive(frame.returns, isMissing(missing) ? missing : variant("Err"));
          return NOTHING;
        },
      );
  }
}

function typeOf(held: Held): Held {
  const inner = opened(held);
  const { marks } = blurred(unknown(inner.marks));
  if (inner.kind === "unknown" && !inner.given && inner.path?.length !== 0) return unknown(marks);
  if (inner.kind === "known") return known(typeof inner.value, marks);
  return known(inner.kind === "function" ? "function" : "object", marks);
}

function runRecord({ parts, tag, at }: Of<"record">, frame: Frame): Held {
  const { run, home } = frame;
  const { schema } = run.program;
  if (at.end - at.start === schema.end - schema.start && contains(locate(at), locate(schema)))
    return unknown([SCHEMA]);
  let rest: Unknown | undefined;
  let fields = new Map<string, Held>();
  for (const [key, part] of parts) {
    const name = key && opened(evaluate(key, frame));
    const value = evaluate(part, frame);
    if (name?.kind === "known" && name.marks.length === 0) fields.set(String(name.value), value);
    else {
      const spread = spreadInto(struct(fields, rest), name ? holding(name, value) : value, at, run);
      [fields, rest] = [new Map(spread.fields), spread.rest];
    }
  }
  const type = tag === undefined ? undefined : { at, home };
  return run.paths.reference({ kind: "struct", fields, rest, marks: UNMARKED, tag, type });
}

const MOST_SPREAD = 1000;

/** The values of some expressions, with what is spread among them. */
export function itemsOf(parts: readonly Expression[], frame: Frame): List {
  const items: Held[] = [];
  let [isOpen, marks] = [false, UNMARKED];
  for (const part of parts) {
    if (part.kind !== "spread") items.push(evaluate(part, frame));
    else {
      const spread = asList(evaluate(part.operand, frame));
      const isLong = spread.items.length > MOST_SPREAD;
      items.push(...(isLong ? new Set(spread.items.slice(0, MOST_SPREAD)) : spread.items));
      isOpen ||= spread.isOpen || isLong;
      marks = union(marks, spread.marks);
    }
  }
  return list(items, isOpen, marks);
}

export function textOf(parts: readonly Held[]): Held {
  const values = parts.map(opened);
  const texts = values.flatMap((part) => (part.kind === "known" ? String(part.value) : []));
  return texts.length < values.length || texts.some(({ length }) => length > LONGEST)
    ? holding(...parts)
    : known(texts.join(""), marksIn(parts));
}
