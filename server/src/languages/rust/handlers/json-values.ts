import { stringValue } from "../../../model/value";
import { tableOf, type BuiltIn } from "../../flow/dialect";
import { isWhole } from "../../../model/handler";
import {
  isMissing,
  known,
  list,
  NOTHING,
  opened,
  unknown,
  UNKNOWN,
  variant,
  type Held,
} from "../../flow/held";
import { blurred, ownMarks } from "../../flow/marks";
import { memberOf, withMember } from "../../flow/members";
import { none } from "./options";

/** The methods of serde_json's `Value` and `Map`. */

const KINDS = tableOf<(value: unknown) => boolean>({
  "str string": (value) => typeof value === "string",
  "bool boolean": (value) => typeof value === "boolean",
  u64: (value) => Number.isInteger(value) && Number(value) >= 0,
  i64: (value) => Number.isInteger(value),
  "f64 number": (value) => typeof value === "number",
  null: (value) => value === null,
  "array object": () => false,
});

/** Whether a value is of the kind that an accessor or a variant names. Undefined if that is not known. */
export function isOfKind(kind: string, held: Held): boolean | undefined {
  const inner = opened(held);
  if (!KINDS.has(kind)) return undefined;
  if (inner.kind === "known") return KINDS.get(kind)?.(inner.value ?? null);
  if (inner.kind === "list") return kind === "array";
  const isObject =
    inner.kind === "struct" ||
    (inner.kind === "unknown" && (!!inner.given || inner.path?.length === 0));
  return isObject ? kind === "object" : undefined;
}

const accessor: BuiltIn = ({ receiver = NOTHING, name, nameAt, run }) => {
  const inner = opened(receiver);
  const kind = name.slice("as_".length).replace(/_mut$/, "");
  if (inner.kind === "variant") return undefined;
  const read = inner.kind === "unknown" ? inner.read : undefined;
  const written = stringValue({ ...nameAt, start: nameAt.end - name.length }, name);
  if (read && !read.accessor) read.accessor = written;
  else if (read && read.accessor?.value !== name)
    run.notes.reads.push({ ...read, accessor: written });
  const fits = isOfKind(kind, receiver);
  if (fits === false) {
    run.note("decides", inner.marks, nameAt, false);
    return none(receiver);
  }
  // `as_str` is also a method of `String`, so a text stands without its `Some`.
  return inner.kind === "list" ? variant("Some", [receiver]) : receiver;
};

const get: BuiltIn = ({ receiver = NOTHING, args: [key, more], run, at }) => {
  const inner = opened(receiver);
  const isMap =
    inner.kind === "struct"
      ? !inner.tag && !inner.parsed
      : inner.kind === "list" || (inner.kind === "unknown" && !!inner.path);
  if (!key || more || !isMap) return undefined;
  const member = memberOf(receiver, key, at, run);
  const value = opened(member);
  if (value.kind === "unknown") return member;
  const isAbsent =
    value.kind === "known" &&
    (value.value === undefined || (value.value === null && inner.kind === "struct"));
  return isAbsent ? variant("None", [], value.marks) : variant("Some", [member]);
};

export const JSON_METHODS = tableOf<BuiltIn>({
  "as_str as_bool as_u64 as_i64 as_f64 as_array as_object as_array_mut as_object_mut": accessor,
  "is_string is_boolean is_u64 is_i64 is_f64 is_number is_null is_array is_object": ({
    receiver = NOTHING,
    name,
  }) => {
    const { marks } = blurred(unknown(ownMarks(receiver)));
    const is = name === "is_f64" ? undefined : isOfKind(name.slice("is_".length), receiver);
    return is === undefined ? unknown(marks) : known(is, marks);
  },
  "get get_mut remove": get,
  // The names of the arguments are no use of their values.
  keys: ({ receiver = NOTHING }) =>
    ownMarks(receiver).some(isWhole) ? list([UNKNOWN], true) : undefined,
  contains_key: (call) => {
    const member = get(call);
    const missing = member && isMissing(member);
    const { marks } = blurred(member ?? call.receiver, ...call.args);
    return missing === undefined ? unknown(marks) : known(!missing, marks);
  },
  insert: ({ receiver = NOTHING, args: [key, value], update }) => {
    const changed = key && value && withMember(receiver, key, value);
    if (changed) update(changed);
    return changed && unknown([]);
  },
});
