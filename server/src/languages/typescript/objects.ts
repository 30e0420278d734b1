import type * as TS from "typescript";
import {
  arrayValue,
  entriesOf,
  itemsOf,
  makeEntry,
  numberOf,
  objectValue,
  stringOf,
  stringValue,
  unknownValue,
  type Entry,
  type ObjectValue,
  type StringValue,
  type Value,
} from "../../model/value";
import { keywordNamed } from "../../schema/keywords";
import { callFunction } from "./calls";
import { ts } from "./compiler";
import { evaluate } from "./evaluate";
import { isTruthy } from "./operators";
import { displayed, isUndefined, numberFrom } from "./primitives";
import { meaningOf, nameAt, spanAt, type Scope } from "./scope";

export function keyOf(
  member: TS.ObjectLiteralElementLike | TS.EnumMember,
  scope: Scope,
): StringValue | undefined {
  const { name } = member;
  if (!name) return undefined;
  // Renaming the key of `{ name }` would also rename the variable.
  if (!ts.isComputedPropertyName(name))
    return nameAt(scope, name, ts.isShorthandPropertyAssignment(member) ? undefined : "typescript");
  const computed = displayed(evaluate(name.expression, scope));
  const via = spanAt(scope, name);
  return computed === undefined ? undefined : { ...stringValue(via, computed), via };
}

/** Picks the entries of an object that will be looked at. The others are left unread. */
export type Wanted = (key: string) => boolean;
export function evaluateObject(
  node: TS.ObjectLiteralExpression,
  scope: Scope,
  wanted?: Wanted,
): ObjectValue {
  let entries: Entry[] = [];
  let open = false;
  for (const member of node.properties) {
    const whole = spanAt(scope, member);
    const key = keyOf(member, scope);
    if (key) {
      const held = ts.isPropertyAssignment(member) ? member.initializer : member;
      const value = wanted?.(key.value) === false ? unknownValue(whole) : evaluateHeld(held, scope);
      if (!isUndefined(value, scope)) entries.push(makeEntry(key, value, whole.end));
      else entries = entries.filter(({ name }) => name !== key.value);
      continue;
    }
    const spread = ts.isSpreadAssignment(member)
      ? evaluate(member.expression, scope)
      : unknownValue(whole);
    if (isTruthy(spread, scope) === false) continue;
    const known = meaningOf(spread, scope);
    const source = known?.kind === "perhaps" ? known.value : spread;
    if (source.kind !== "object" && ts.isSpreadAssignment(member))
      entries = entries.map(overridable);
    for (const entry of entriesOf(source)) {
      const isInDoubt =
        source !== spread && (isKeyword(entry) || entries.some(({ name }) => name === entry.name));
      const value = isInDoubt ? unknownValue(entry.value) : entry.value;
      entries.push({
        ...entry,
        value: { ...value, via: whole },
        isOptional: entry.isOptional ?? source !== spread,
      });
    }
    open ||= spread.kind !== "object" || spread.open;
  }
  return objectValue(spanAt(scope, node, "typescript"), entries, open);
}

function evaluateHeld(node: TS.Node, scope: Scope): Value {
  return ts.isGetAccessorDeclaration(node)
    ? callFunction({ kind: "function", node, scope }, [], spanAt(scope, node))
    : evaluate(node, scope);
}

function isKeyword({ name, value }: Entry): boolean {
  return (
    keywordNamed(name)?.role === "constraint" &&
    value.kind !== "unknown" &&
    (value.kind !== "object" || name === "items")
  );
}

/** A spread that cannot be read may replace a keyword before it. */
function overridable(entry: Entry): Entry {
  return isKeyword(entry) && stringOf(entry.value) !== "object"
    ? { ...entry, value: unknownValue(entry.value.via ?? entry.value) }
    : entry;
}

export function evaluateArray(node: TS.ArrayLiteralExpression, scope: Scope): Value {
  const items: Value[] = [];
  let open = false;
  for (const element of node.elements) {
    const value = evaluate(ts.isSpreadElement(element) ? element.expression : element, scope);
    if (!ts.isSpreadElement(element)) {
      items.push(value);
      continue;
    }
    const via = spanAt(scope, element);
    for (const item of itemsOf(value)) items.push({ ...item, via });
    open ||= value.kind !== "array" || value.open;
  }
  return arrayValue(spanAt(scope, node, "typescript"), items, open);
}

export function evaluateEnum(node: TS.EnumDeclaration, scope: Scope): Value {
  let next = 0;
  const entries = node.members.flatMap((member) => {
    const at = spanAt(scope, member);
    const key = keyOf(member, scope);
    const value = member.initializer
      ? evaluate(member.initializer, scope)
      : (numberFrom(at, next) ?? unknownValue(at));
    next = (numberOf(value) ?? NaN) + 1;
    return key ? makeEntry(key, value) : [];
  });
  return objectValue(spanAt(scope, node), entries);
}
