import { append, Copy, remove, set, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import { get, itemsOf, stringOf, type ObjectValue, type Value } from "../../model/value";
import { promiseOf } from "../../schema/limit-words";
import type { Use } from "../../schema/walk";

export function removeKeyword({ owner, entry }: Pick<Use, "owner" | "entry">): Fix {
  return { title: `Remove ${code(entry.name)}`, changes: [remove(owner, entry)] };
}

/** The model still reads a limit that nothing enforces, and the schema stops promising it. */
export function moveToDescription({ owner, entry }: Use): Fix[] {
  const promise = promiseOf(entry);
  const existing = get(owner, "description");
  const text = stringOf(existing)?.trimEnd();
  if (promise === undefined || (existing && text === undefined)) return [];
  const changes = existing
    ? [
        set(
          owner,
          "description",
          `${text?.replace(/[\p{L}\d)]$/u, "$&.") ?? ""} ${promise}`.trim(),
        ),
        remove(owner, entry),
      ]
    : [set(owner, "description", promise, entry)];
  return [
    { title: `State the limit in the description, in place of ${code(entry.name)}`, changes },
  ];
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
  return [{ title, changes: [set(root, "type", "object")], safe: !get(root, "type") }];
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
