import {
  Copy,
  draftEntries,
  Interpolation,
  isDraftList,
  type Change,
  type Draft,
} from "../model/change";
import { sameSpan, type Span } from "../model/span";
import {
  arrayValue,
  booleanValue,
  computedAt,
  makeEntry,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  type Entry,
  type ObjectValue,
  type Value,
} from "../model/value";
import { printJavaScriptNumber } from "../runtime/serde";

/** The value that a draft stands for, placed at `at`. */
export function fromDraft(draft: Draft, at: Span): Value {
  const here = computedAt(at);
  if (draft === null) return nullValue(here);
  if (typeof draft === "boolean") return booleanValue(here, draft);
  if (typeof draft === "number") return numberValue(here, printJavaScriptNumber(draft));
  if (typeof draft === "string") return stringValue(here, draft);
  if (draft instanceof Interpolation) return stringValue(here, draft.text);
  if (draft instanceof Copy) return patch(draft.value, draft.changes);
  if (isDraftList(draft))
    return arrayValue(
      here,
      draft.map((item) => fromDraft(item, at)),
    );
  return objectValue(
    here,
    draftEntries(draft).map(([name, value]) => entryAt(name, value, at)),
  );
}

function entryAt(name: string, draft: Draft, at: Span): Entry {
  return makeEntry(stringValue(computedAt(at), name), fromDraft(draft, at));
}

/** The builder copies written values, so those are known by their place and not by identity. */
function isTarget(value: Value, change: Change): boolean {
  if (!("target" in change)) return false;
  const { target } = change;
  return value === target || (!!value.syntax && !!target.syntax && sameSpan(value, target));
}

export function patch(value: Value, changes: readonly Change[]): Value {
  if (changes.length === 0) return value;
  const own = changes.filter((change) => isTarget(value, change));
  const replacement = own.find((change) => change.op === "replace");
  if (replacement) return fromDraft(replacement.value, value);
  if (value.kind === "object") return patchObject(value, own, changes);
  if (value.kind !== "array") return value;
  const added = own.flatMap((change) =>
    change.op === "append" ? [fromDraft(change.value, value)] : [],
  );
  const items = value.items
    .filter((item) => !own.some((change) => change.op === "discard" && change.item === item))
    .map((item) => patch(item, changes));
  return arrayValue(value, [...items, ...added], value.open);
}

function patchObject(object: ObjectValue, own: Change[], all: readonly Change[]): Value {
  const entries = [...object.shadowed, ...object.entries].flatMap((entry): Entry[] => {
    const change = own.find((each) => "entry" in each && each.entry?.key === entry.key);
    if (change?.op === "remove") return [];
    if (change?.op === "set") return [entryAt(change.name, change.value, entry.key)];
    const key = change?.op === "rename" ? stringValue(entry.key, change.name) : entry.key;
    return [makeEntry(key, patch(entry.value, all), entry.end)];
  });
  const added = own.flatMap((change) =>
    change.op === "set" && !change.entry ? [entryAt(change.name, change.value, object)] : [],
  );
  return objectValue(object, [...entries, ...added], object.open);
}
