import { ITEMS, pathKey, type BoundCheck } from "../../model/handler";
import { words } from "../../model/phrasing";
import { spanOf } from "../../model/span";
import { unknownValue, type StringValue } from "../../model/value";
import type { CallForm, Expression } from "./code";
import type { Facts } from "./facts";
import {
  carriesArguments,
  constantOf,
  derivedFrom,
  OTHER,
  present,
  scaled,
  type Held,
  type HeldArgument,
} from "./held";
import { alternatives, fallBack, numberAt, probed } from "./operators";
import type { Tracer } from "./tracer";

const ACCESSOR = /^as_(str|bool|u64|i64|f64|array|object)$/;

/** These give the same argument, and leave its absence to be dealt with later. */
const TRANSPARENT = new Set(
  words(`as_ref as_deref as_mut as_slice clone cloned copied to_owned to_string to_vec into
  into_inner ok flatten toString by_ref borrow`),
);

const DERIVING = new Set(
  words(`trim trim_start trim_end trimStart trimEnd to_lowercase to_uppercase to_ascii_lowercase
  to_ascii_uppercase toLowerCase toUpperCase len count chars as_bytes bytes round floor ceil`),
);

const DEMANDING = /^(ok_or|ok_or_else|context|with_context|map_err)$/;
const MAPPING = /^(map|and_then|filter_map|flat_map|flatMap|forEach|for_each|then)$/;
const TESTING = /^(filter|is_some_and|is_none_or|any|all|some|every|find|take_if|retain)$/;
const CHANGING = /^(insert|remove|entry|retain|\w+_mut|take)$/;

/** A method of `Option`, `Result`, JSON, a string, a number or a list, on an argument. Undefined for any other. */
export function traceMethod(
  call: Expression & CallForm,
  subject: HeldArgument,
  args: readonly Held[],
  tracer: Tracer,
): Held | undefined {
  const { facts } = tracer;
  const name = call.name.value;
  const [first = OTHER, second = OTHER] = args;
  const at = spanOf(call.at.unit, call.name.start, call.at.end);
  const limit = (held: Held, side: BoundCheck["side"]): Held => {
    const whole = subject.path.at(-1) === ITEMS && name === "take" ? parentOf(subject) : subject;
    facts.bound(whole, side, constantOf(held, at), at, "clamps");
    return derivedFrom(subject);
  };
  if (name === "ok" && subject.parse) return fallBack(subject, at, unknownValue(at), facts);
  // The project's own `From` may check what it converts.
  if (name === "into" && subject.path.length === 0 && subject.type) facts.handOn(subject);
  if (TRANSPARENT.has(name)) return subject;
  if (DERIVING.has(name)) return derivedFrom(subject);
  if (/^(abs|unsigned_abs|saturating_sub)$/.test(name))
    facts.bound(scaled(subject), "below", numberAt(at, 0), at);
  if (/^(abs|unsigned_abs|saturating_\w+)$/.test(name)) return scaled(subject);
  if (ACCESSOR.test(name)) return accessed(subject, call.name, facts);
  if (CHANGING.test(name) && subject.path.length === 0 && !subject.type) facts.rewrites = true;
  if (DEMANDING.test(name)) {
    // It only words the error.
    if (first.kind === "closure") first.isAccountedFor = true;
    facts.test(subject);
    return derivedFrom(subject);
  }
  if (MAPPING.test(name)) return mapped(call, subject, first, tracer);
  if (TESTING.test(name)) {
    mapped(call, subject, first, tracer);
    facts.test(subject);
    return name === "filter" ? subject : OTHER;
  }
  switch (name) {
    case "get":
      return args.length === 1 ? tracer.member(subject, first, at) : undefined;
    case "contains_key":
    case "hasOwnProperty":
      return probed(tracer.member(subject, first, at), facts);
    case "is_some":
    case "is_none":
    case "is_null":
    case "is_string":
    case "is_number":
      return probed(subject, facts);
    case "unwrap":
    case "expect":
      // Unread code that got all the arguments earlier may have checked that this one is present.
      if (subject.read && !subject.isPresent && !facts.handedOn.has(""))
        subject.read.unwrap ??= call.name;
      return derivedFrom(subject);
    case "or":
    case "or_else":
    case "unwrap_or":
    case "unwrap_or_else":
    case "unwrap_or_default":
    case "map_or":
    case "map_or_else": {
      const other = first.kind === "closure" ? facts.tentatively(() => tracer.call(first)) : first;
      if (name.startsWith("map")) mapped(call, subject, second, tracer);
      // What one accessor leaves is taken from the same value in another way.
      if (
        subject.read &&
        other.kind === "argument" &&
        pathKey(other.path) === pathKey(subject.path)
      )
        subject.read.accessor = undefined;
      if (carriesArguments(other) || name.startsWith("map"))
        return alternatives([subject, other], facts);
      const value = first.kind === "closure" ? first.code().body().value() : constantOf(other, at);
      return fallBack(subject, at, value, facts);
    }
    case "min":
    case "truncate":
    case "take":
      return limit(first, "above");
    case "max":
      return limit(first, "below");
    case "clamp":
      limit(first, "below");
      return limit(second, "above");
    case "slice":
    case "substring":
      return limit(second, "above");
    case "is_empty":
      facts.test(subject);
      facts.bound(subject, "below", numberAt(at, 1), at);
      return OTHER;
    case "iter":
    case "into_iter":
      return subject.path.length > 0 ? facts.eachOf(subject) : undefined;
    case "enumerate":
      return { kind: "bundle", parts: new Map([["1", subject]]) };
    case "collect":
      return subject.path.at(-1) === ITEMS ? parentOf(subject) : derivedFrom(subject);
    default:
      return undefined;
  }
}

function parentOf({ path, type }: HeldArgument): HeldArgument {
  return {
    kind: "argument",
    path: path.slice(0, -1),
    type: type && { kind: "list", item: type, isSet: false, at: type.at },
  };
}

function accessed(subject: HeldArgument, accessor: StringValue, facts: Facts): HeldArgument {
  if (subject.type) return subject;
  const { read } = subject;
  const isSecond = read?.accessor !== undefined && read.accessor.value !== accessor.value;
  if (isSecond) facts.reads.push({ ...read, accessor });
  else if (read) read.accessor ??= accessor;
  if (/^as_[iu]64$/.test(accessor.value)) facts.wholeNumbers.add(pathKey(subject.path));
  // `as_u64` gives `None` for a negative number.
  if (accessor.value === "as_u64") facts.bound(subject, "below", numberAt(accessor, 0), accessor);
  return subject;
}

/** Applies a closure, or a function given by its path, to an argument or to its items. */
function mapped(
  call: Expression & CallForm,
  subject: HeldArgument,
  mapper: Held,
  tracer: Tracer,
): Held {
  const isArray = call.name.syntax === "typescript";
  if (mapper.kind !== "closure" || !tracer.canGoDeeper) {
    tracer.facts.doubt(subject, call.at);
    return OTHER;
  }
  const result = tracer.call(mapper, [isArray ? tracer.facts.item(subject) : present(subject)]);
  if (isArray) return derivedFrom(subject);
  // What the closure makes of an absent value is still absent.
  if (carriesArguments(result)) return present(result, subject.isPresent ?? false);
  tracer.facts.test(subject);
  // There are still as many items.
  return subject.path.at(-1) === ITEMS ? scaled(subject) : result;
}
