import { apply } from "../../flow/calls";
import { tableOf, type BuiltIn, type Invocation } from "../../flow/dialect";
import {
  isMissing,
  known,
  NOTHING,
  opened,
  unknown,
  UNKNOWN,
  variant,
  type Held,
} from "../../flow/held";
import { blurred, ownMarks, withMarks } from "../../flow/marks";
import { ifPresent, standIn } from "../../flow/operators";

/** The methods of `Option` and `Result`. A value that is there may stand without its `Some` or `Ok`. */

function method(
  present: (payload: Held, call: Invocation) => Held,
  absent: (missing: Held, call: Invocation) => Held,
): BuiltIn {
  return (call) => {
    const { receiver = NOTHING, run, at } = call;
    return ifPresent(
      receiver,
      at,
      run,
      (payload) => present(payload, call),
      (missing) => absent(missing, call),
    );
  };
}

/** Whether it is there depends on the same arguments as before. */
export function none(from: Held, name = "None"): Held {
  const inner = opened(from);
  const isAbsent =
    inner.kind === "variant" || (inner.kind === "known" && inner.value === undefined);
  return variant(name, [], isAbsent ? inner.marks : blurred(unknown(ownMarks(from))).marks);
}

const some = (payload: Held): Held =>
  opened(payload).kind === "unknown" ? payload : variant("Some", [payload]);
const itself = (payload: Held): Held => payload;
const first = ({ args }: Invocation): Held => args[0] ?? NOTHING;
const last = (payload: Held, call: Invocation): Held => apply(call.args.at(-1), [payload], call);
const stays = (missing: Held): Held => (isMissing(missing) ? missing : none(missing));

function orElse(
  value: (call: Invocation, missing: Held) => Held,
): (missing: Held, call: Invocation) => Held {
  return (missing, call) =>
    standIn(missing, value(call, missing), call.argumentAt ?? call.nameAt, call.run);
}

const given = orElse(first);
const computed = orElse((call, missing) => apply(first(call), [blurred(missing)], call));

/** It changes only the wrapper, so a value that is not known stays what it is. */
function rewraps(name: "None" | "Err", isLazy = false): BuiltIn {
  const known = method(
    (payload) => variant(name === "Err" ? "Ok" : "Some", [payload]),
    (missing, call) => {
      if (isLazy) apply(first(call), [UNKNOWN], call);
      return none(missing, name);
    },
  );
  return (call) =>
    opened(call.receiver ?? NOTHING).kind === "unknown" ? call.receiver : known(call);
}

function asks(isThere: boolean): BuiltIn {
  return ({ receiver = NOTHING }) => {
    const missing = isMissing(receiver);
    const { marks } = blurred(unknown(ownMarks(receiver)));
    return missing === undefined ? unknown(marks) : known(missing !== isThere, marks);
  };
}

/** What a function makes of a value that is not known is not known to be there either. */
function chained(wrap: (result: Held) => Held): BuiltIn {
  const known = method((payload, call) => wrap(last(payload, call)), stays);
  return (call) => {
    const result = known(call) ?? NOTHING;
    const [value, rest, more] = result.kind === "either" ? result.options : [];
    const isOnlyUnknown =
      value?.kind === "unknown" && !value.isPresent && rest && isMissing(rest) && !more;
    return isOnlyUnknown ? withMarks(value, value.path ? [] : rest.marks) : result;
  };
}

export const OPTION_METHODS = tableOf<BuiltIn>({
  unwrap_or: method(itself, given),
  unwrap_or_else: method(itself, computed),
  unwrap_or_default: method(
    itself,
    orElse(() => UNKNOWN),
  ),
  or: method(some, given),
  or_else: method(some, computed),
  map_or: method(last, given),
  map_or_else: method(last, computed),
  "unwrap expect": method(itself, (missing, { run, nameAt }) => {
    for (const { path } of ownMarks(missing)) run.notes.unwrapped.add(path[0] ?? "");
    if (isMissing(missing)) run.note("panics", ownMarks(missing), nameAt);
    return run.raise();
  }),
  ok: rewraps("None"),
  "ok_or context": rewraps("Err"),
  "ok_or_else with_context map_err": rewraps("Err", true),
  and_then: chained(itself),
  map: chained(some),
  filter: method(
    (payload, call) =>
      call.run.branch(
        last(payload, call),
        call.at,
        () => some(payload),
        () => variant("None", [], blurred(payload).marks),
      ),
    stays,
  ),
  "is_some is_ok": asks(true),
  "is_none is_err": asks(false),
  "is_some_and is_ok_and": method(last, (missing) => known(false, none(missing).marks)),
  is_none_or: method(last, (missing) => known(true, none(missing).marks)),
});
