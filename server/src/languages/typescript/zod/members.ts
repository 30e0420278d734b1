import type { Draft } from "../../../model/change";
import type { Span } from "../../../model/span";
import {
  arrayValue,
  get,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type ObjectValue,
  type Value,
} from "../../../model/value";
import { fromDraft } from "../../drafts";
import type { Scope } from "../scope";
import { zodNodeOf } from "./arguments";
import { objectFromShape, zodValue } from "./calls";
import {
  branchesOf,
  coreOf,
  elementOf,
  majorOf,
  memberOfLibrary,
  shapeOf,
  type ZodNode,
} from "./library";
import { isOpen, keyOfField, originsOf } from "./origins";

/** `.shape`, `.element`, `.options` and `.enum` of a schema. */
export function zodMember(node: ZodNode, name: string, at: Span, scope: Scope): Value {
  const unknown = unknownValue(at, "derived");
  if (name === "shape") return shapeValue(node, at, scope) ?? unknown;
  const element = name === "element" ? elementOf(node) : undefined;
  if (element) return zodValue(element, at, scope);
  if (
    !/^(options|enum|Enum|Values|description)$/.test(name) ||
    originsOf(node).some(({ unread }) => unread)
  )
    return unknownValue(at);
  const branches = branchesOf(node);
  if (name === "options" && branches.length > 0)
    return arrayValue(
      at,
      branches.map((branch) => zodValue(branch, at, scope)),
    );
  const data = memberOfLibrary(node, name) as Draft | undefined;
  return data === undefined ? unknownValue(at) : fromDraft(data, at);
}

function shapeValue(node: ZodNode, at: Span, scope: Scope): ObjectValue | undefined {
  const shape = shapeOf(node);
  const entries = Object.entries(shape ?? {}).map(([name, field]) => {
    const key = keyOfField(node, name) ?? stringValue(at, name);
    return makeEntry(key, zodValue(field, key, scope));
  });
  return shape && objectValue(at, entries, isOpen(node));
}

/** One of two objects or shapes. Only a field that they share for certain is known in full. */
export function eitherShape(a: Value, b: Value, at: Span, scope: Scope): Value | undefined {
  const nodes = [a, b].map((side) => zodNodeOf(side, scope));
  const [first, second] = [a, b].map((side, index) =>
    nodes[index] ? shapeValue(coreOf(nodes[index]), at, scope) : side,
  );
  const isShape = (side: Value | undefined): side is ObjectValue =>
    side?.kind === "object" && side.entries.every(({ value }) => zodNodeOf(value, scope));
  if (!isShape(first) || !isShape(second)) return undefined;
  const entries = [...first.entries, ...second.entries].map((entry): Entry => {
    const [one, other] = [first, second].map((side) => zodNodeOf(get(side, entry.name), scope));
    if (one && other && one !== other) return { ...entry, value: unknownValue(at, "derived") };
    return { ...entry, isOptional: one !== other };
  });
  const merged = objectValue(
    at,
    [...new Map(entries.map((entry) => [entry.name, entry])).values()],
    true,
  );
  return nodes[0] ? zodValue(objectFromShape(merged, majorOf(nodes[0]), scope), at, scope) : merged;
}
