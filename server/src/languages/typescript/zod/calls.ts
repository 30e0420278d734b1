import { isComplete, isSettled, unknownValue, writtenAs, type Value } from "../../../model/value";
import type * as TS from "typescript";
import subset from "semver/ranges/subset";
import { releaseAt } from "../../../frameworks/releases";
import { LATER_ZOD, ZOD_4_RELEASES } from "../../../frameworks/zod-releases";
import { spanOf, textOf, type Span } from "../../../model/span";
import { stepNamed, type ZodStep } from "../../../model/zod-schema";
import { argumentsAt } from "../calls";
import { ts } from "../compiler";
import { meaning, spanAt, type PackageMeaning, type Scope } from "../scope";
import { calleeOf, receiverOf, type Call } from "../syntax";
import {
  argumentFor,
  regExpFrom,
  sharedRegExpAt,
  resultOf,
  shapeFrom,
  UNREADABLE,
  zodNodeOf,
} from "./arguments";
import { copyOf, invoke, majorOf, partsOf, zodOf, type Major, type ZodNode } from "./library";
import { isOpen, originsOf, zodStepsOf, type Origin } from "./origins";
import { CONSTRUCTORS, keywordsOf, METHODS, STARTS_ANEW, type Takes } from "./vocabulary";

export function zodValue(node: ZodNode, at: Span, scope: Scope): Value {
  return { ...meaning({ kind: "zod", node }, at, scope), why: "derived" };
}

/** The major that an import gives. The reading notes the release, and whether it may be another. */
export function majorFor(
  { specifier, versions }: Pick<PackageMeaning, "specifier" | "versions">,
  { zod }: Scope,
): Major {
  if (specifier.startsWith("zod/v3")) return 3;
  const mayBeThree = specifier === "zod" && !subset(versions, ">=4.0.0-0");
  if (mayBeThree && subset(versions, "<4.0.0")) return 3;
  const { release = LATER_ZOD, isInDoubt } = releaseAt(zod.end, versions, ZOD_4_RELEASES);
  zod.isInDoubt ||= mayBeThree || isInDoubt;
  zod.release = release;
  return mayBeThree && zod.end === "oldest" ? 3 : 4;
}

export function zodStepOf(
  method: string,
  call: Call,
  args: readonly Value[],
  isConstructor: boolean,
  scope: Scope,
): ZodStep {
  const all = spanAt(scope, call);
  const callee = spanAt(scope, call.expression);
  const member = calleeOf(call) ?? call.expression;
  const name = spanAt(scope, member);
  const receiver = isConstructor ? undefined : receiverOf(call);
  // A node's full text starts where the token before it ends, and that token is the dot.
  const dot = member.getFullStart() - ".".length - all.unit.start;
  const whole = receiver ? spanOf(all.unit, dot, all.end) : all;
  const isShort = all.end - name.end < SHORT_ARGUMENTS && !textOf(whole).includes("\n");
  const at = isConstructor ? callee : spanOf(all.unit, whole.start, isShort ? all.end : name.end);
  const namespace = method
    .split(".")
    .reduce<TS.Expression | undefined>(
      (node) => (node && ts.isPropertyAccessExpression(node) ? node.expression : undefined),
      isConstructor ? call.expression : undefined,
    );
  return {
    method,
    at,
    whole,
    namespace: namespace && spanAt(scope, namespace),
    receiver: receiver && spanAt(scope, receiver),
    isConstructor,
    args,
  };
}

const SHORT_ARGUMENTS = 40;

export function callConstructor(method: string, major: Major, call: Call, scope: Scope): Value {
  return build(
    undefined,
    CONSTRUCTORS.get(method),
    stepAt(method, call, true, scope),
    major,
    scope,
  );
}

export function callMethod(receiver: ZodNode, method: string, call: Call, scope: Scope): Value {
  const result = build(
    receiver,
    METHODS.get(method),
    stepAt(method, call, false, scope),
    majorOf(receiver),
    scope,
  );
  return writtenAs(result, spanAt(scope, call));
}

function stepAt(method: string, call: Call, isConstructor: boolean, scope: Scope): ZodStep {
  const given = argumentsAt(call, scope).map((arg) => arg());
  const args = /^(default|prefault|catch)$/.test(method)
    ? given.map((arg) => resultOf(arg, scope))
    : given;
  return zodStepOf(method, call, args, isConstructor, scope);
}

/** Makes the user's call on the bundled Zod. What that refuses is unknown. */
function build(
  receiver: ZodNode | undefined,
  takes: readonly Takes[] | undefined,
  step: ZodStep,
  major: Major,
  scope: Scope,
): Value {
  const { method, args } = step;
  if (!takes || (major === 4 && scope.zod.release.unknownAt?.test(method)))
    return unknownValue(step.whole, "derived");
  try {
    const given = args.map((arg, index) => {
      const kind = takes[0] === "checks" ? "checks" : takes[index];
      return kind && argumentFor(kind, method, arg, major, scope);
    });
    const unread = args[given.indexOf(UNREADABLE)];
    const node = unread
      ? withoutStep(receiver, method, zodOf(major, scope))
      : invoke(receiver ?? zodOf(major, scope), method, ...given);
    // Zod takes a half-typed call such as `.or()`, and only fails when the schema is used.
    if (!node || !partsOf(node).every(Boolean)) return unknownValue(step.whole, "derived");
    const hasOwnWords = args.some((arg, index) => takes[index] === "options" && !isComplete(arg));
    node.origin ??= { ...originOf(receiver, takes, step, scope), unread, hasOwnWords };
    return zodValue(node, step.whole, scope);
  } catch {
    return unknownValue(step.whole, "derived");
  }
}

/** A node that takes at least what the step would, whatever its argument. */
function withoutStep(
  receiver: ZodNode | undefined,
  method: string,
  library: object,
): ZodNode | undefined {
  if (!receiver) return method === "enum" ? invoke(library, "string") : undefined;
  if (/^(default|prefault)$/.test(method)) return invoke(receiver, "optional");
  return method !== "catch" && keywordsOf(method).length > 0 ? copyOf(receiver) : undefined;
}

function originOf(
  receiver: ZodNode | undefined,
  [takes]: readonly Takes[],
  step: ZodStep,
  scope: Scope,
): Origin {
  const {
    method,
    args: [first],
  } = step;
  const merged = method === "merge" ? zodNodeOf(first, scope) : undefined;
  const shape = takes === "shape" ? first : undefined;
  const isStillOpen =
    receiver !== undefined && method !== "pick" && receiver.origin?.isOpen === true;
  const isChecked = receiver && method === "default" && first && isComplete(first);
  return {
    step: {
      ...step,
      regexp: takes === "regexp" ? regExpFrom(first, scope) : undefined,
      regexpAt: takes === "regexp" ? sharedRegExpAt(first, scope) : undefined,
      objection: isChecked ? objectionTo(first, receiver) : undefined,
    },
    receiver: STARTS_ANEW.test(method) ? undefined : receiver,
    shapes: shape ? [shape] : merged && originsOf(merged).flatMap(({ shapes = [] }) => shapes),
    isOpen: isStillOpen || !isSettled(shape) || (merged !== undefined && isOpen(merged)),
  };
}

/** Zod's error for a scalar default, if it has one. After a `transform`, a default is of another type. */
function objectionTo(value: Value, schema: ZodNode): string | undefined {
  if (
    !("value" in value) ||
    stepNamed(zodStepsOf(schema), /^(transform|pipe|preprocess|stringbool|lazy|regex)$/)
  )
    return undefined;
  const result = schema.safeParse(value.value);
  return result.success ? undefined : result.error.issues[0]?.message;
}

/** `z.object(shape)`, for a framework that takes the shape alone. */
export function objectFromShape(shape: Value, major: Major, scope: Scope): ZodNode {
  const node = invoke(zodOf(major, scope), "object", shapeFrom(shape, major, scope));
  const at = spanOf(shape.unit, shape.start, shape.start + 1);
  const step = { method: "shape", at, whole: shape, isConstructor: true, args: [] };
  node.origin = { step, shapes: [shape], isOpen: !isSettled(shape) };
  return node;
}
