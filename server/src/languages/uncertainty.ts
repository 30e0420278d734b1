import { isDeepStrictEqual } from "node:util";
import { STRUCTURE } from "../frameworks/rewrites";
import { toJson } from "../model/json";
import {
  entryOf,
  get,
  objectValue,
  stringOf,
  unknownValue,
  type Entry,
  type ObjectValue,
  type Value,
} from "../model/value";

function withEntries(object: ObjectValue, entries: readonly Entry[], open: boolean): ObjectValue {
  return { ...objectValue(object, entries, open), steps: object.steps };
}

/** What two possible schemas agree on. Where they differ, it is unknown. */
export function commonPart(one: Value, other: Value | undefined): Value {
  if (one.kind === "object" && other?.kind === "object") {
    const entries = one.entries.map((entry) => ({
      ...entry,
      value: commonPart(entry.value, get(other, entry.name)),
    }));
    return withEntries(
      one,
      entries,
      one.open || other.entries.some(({ name }) => !entryOf(one, name)),
    );
  }
  if (one.kind === "array" && other?.kind === "array" && one.items.length === other.items.length)
    return { ...one, items: one.items.map((item, index) => commonPart(item, other.items[index])) };
  const isSame = one.kind === "unknown" || (other && isDeepStrictEqual(toJson(one), toJson(other)));
  return isSame ? one : unknownValue(one, "derived");
}

/** What a schema has whichever way a condition goes. Undefined if the two are not even of one kind. */
export function sharedPart(one: Value, other: Value | undefined): Value | undefined {
  if (!other || one.kind === "unknown") return undefined;
  if (one.kind === "object" && other.kind === "object") {
    const entries = one.entries.flatMap((entry) => {
      const rival = get(other, entry.name);
      const value = rival && (sharedPart(entry.value, rival) ?? unknownValue(entry.value));
      return value ? { ...entry, value } : [];
    });
    const isOpen = [one, other].some((each) => each.open || each.entries.length > entries.length);
    return withEntries(one.syntax && isOpen ? other : one, entries, isOpen);
  }
  const isAmong = (items: readonly Value[], item: Value): boolean =>
    items.some((each) => isDeepStrictEqual(toJson(each), toJson(item)));
  if (one.kind !== "array" || other.kind !== "array")
    return isAmong([other], one) ? one : undefined;
  const items = one.items.filter((item) => isAmong(other.items, item));
  const isOpen = [one, other].some((each) => each.open || each.items.length > items.length);
  return { ...one, items, open: isOpen };
}

/** What any publisher keeps of a derived schema: its structure. It may close any object, require any property and drop any limit. */
export function asUnknownPublisher(value: Value): Value {
  if (value.kind === "array") return { ...value, items: value.items.map(asUnknownPublisher) };
  if (value.kind !== "object") return value;
  const isSchema = value.steps !== undefined;
  const entries = value.entries.map((entry): Entry => {
    const held = asUnknownPublisher(entry.value);
    if (!isSchema) return { ...entry, value: held };
    if (entry.name === "required" && held.kind === "array")
      return { ...entry, value: { ...held, open: true } };
    const isKept =
      STRUCTURE.test(entry.name) &&
      entry.name !== "additionalProperties" &&
      stringOf(held) !== "integer";
    return { ...entry, value: isKept ? held : unknownValue(held, "derived") };
  });
  return withEntries(value, entries, value.open || isSchema);
}
