import { append, Copy, Interpolation, remove, set, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import {
  get,
  itemsOf,
  stringOf,
  type ObjectValue,
  type StringValue,
  type Value,
} from "../../model/value";
import type { KeywordUse } from "../../schema/walk";
import { promiseOf } from "../../validators/limit-words";

export function removeKeyword({ owner, entry }: Pick<KeywordUse, "owner" | "entry">): Fix {
  return { title: `Remove ${code(entry.name)}`, changes: [remove(owner, entry)], drops: entry };
}

/** The model still reads a limit that nothing enforces, and the schema stops promising it. */
export function moveToDescription({ owner, entry }: KeywordUse): Fix[] {
  const promise = promiseOf(entry);
  const existing = get(owner, "description");
  if (promise === undefined || (existing && existing.kind !== "string")) return [];
  const description = new Interpolation([...leadIn(existing), ...quoting(entry.value, promise)]);
  const changes = existing
    ? [set(owner, "description", description), remove(owner, entry)]
    : [set(owner, "description", description, entry)];
  return [
    {
      title: `State the limit in the description, in place of ${code(entry.name)}`,
      changes,
      drops: entry,
    },
  ];
}

/** A description, ready for one more sentence. */
function leadIn(description: StringValue | undefined): Interpolation["parts"] {
  const text = description?.value.trimEnd() ?? "";
  if (!description || text === "") return [];
  return [{ text, from: description }, /[\p{L}\d)]$/u.test(text) ? ". " : " "];
}

/** A sentence that states a value, with the value marked in it. */
function quoting(value: Value, sentence: string): Interpolation["parts"] {
  const text = value.kind === "number" ? value.printed : stringOf(value);
  const at = text === undefined ? -1 : sentence.lastIndexOf(text);
  if (text === undefined || at < 0) return [sentence];
  return [sentence.slice(0, at), { text, from: value }, sentence.slice(at + text.length)];
}

export function addItems(array: Value): Fix[] {
  if (array.kind !== "object") return [];
  return ["string", "integer", "number", "object"].map((type) => ({
    title: `Add \`items\` of type ${code(type)}`,
    changes: [set(array, "items", { type })],
  }));
}

export function addRootType(root: Value): Fix[] {
  if (root.kind !== "object") return [];
  const title = get(root, "type")
    ? 'Change the root to `"type": "object"`'
    : 'Add `"type": "object"`';
  const safe = !get(root, "type") && get(root, "properties") !== undefined;
  return [{ title, changes: [set(root, "type", "object")], safe }];
}

export function addProperties(root: Value): Fix[] {
  return root.kind === "object"
    ? [{ title: 'Add `"properties": {}`', changes: [set(root, "properties", {})], safe: true }]
    : [];
}

/** Adds names to an object's `required`, which it may not have yet. */
export function requireNames(object: ObjectValue, names: readonly string[]): Change[] {
  const list = get(object, "required");
  return list?.kind === "array"
    ? names.map((name) => append(list, name))
    : [set(object, "required", names)];
}

/** Takes a name out of an object's `required`. */
export function unrequire(object: ObjectValue, name: string): Change {
  const others = itemsOf(get(object, "required")).filter((item) => stringOf(item) !== name);
  return set(
    object,
    "required",
    others.map((item) => new Copy(item)),
  );
}
