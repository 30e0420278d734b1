import type { JsonReader } from "./json-access";
import { compareUtf8, serdeEquals, serdePrint } from "./serde";
import { WHOLE_ARGUMENTS, type SlotError, type SlotProblem } from "./slots";

/** The slot validator. An empty list means that the handler runs. */
export function findSlots<V>(json: JsonReader<V>, schema: V, args: V): SlotError[] {
  const rootType = json.string(json.get(schema, "type"));
  if (rootType !== undefined && rootType !== "object") return [];

  const declared = json.get(schema, "properties");
  const properties =
    declared !== undefined && json.kind(declared) === "object" ? declared : undefined;
  const required = json.items(json.get(schema, "required"));
  if (properties === undefined && required === undefined) return [];

  const actual = json.kind(args);
  if (actual !== "object") {
    const problem = { problem: "type_mismatch", expected: "object", actual } as const;
    return [{ field: WHOLE_ARGUMENTS, problem }];
  }

  const missing: SlotError[] = [];
  for (const item of required ?? []) {
    const field = json.string(item);
    if (field === undefined) continue;
    const value = json.get(args, field);
    if (value !== undefined && json.kind(value) !== "null") continue;
    const expected = expectedType(json, json.get(json.get(properties, field), "type"));
    missing.push({ field, problem: { problem: "missing", expected } });
  }
  if (properties === undefined) return missing;

  const closed = json.boolean(json.get(schema, "additionalProperties")) === false;
  const wrong: SlotError[] = [];
  const unexpected: SlotError[] = [];
  for (const field of json.names(args)) {
    const property = json.get(properties, field);
    if (property === undefined) {
      if (closed) unexpected.push({ field, problem: { problem: "unexpected" } });
      continue;
    }
    const problem = checkValue(json, property, json.get(args, field) as V);
    if (problem) wrong.push({ field, problem });
  }
  if (wrong.length === 0 && unexpected.length === 0) return missing;
  return [...missing, ...wrong.sort(byField), ...unexpected.sort(byField)];
}

function byField(a: SlotError, b: SlotError): number {
  return compareUtf8(a.field, b.field);
}

function checkValue<V>(json: JsonReader<V>, property: V, value: V): SlotProblem | undefined {
  const actual = json.kind(value);
  if (actual === "null") return undefined;

  const type = json.get(property, "type");
  if (!typeNames(json, type).some((name) => hasType(json, value, name))) {
    const expected = expectedType(json, type);
    if (expected !== null) return { problem: "type_mismatch", expected, actual };
  }

  const members = json.items(json.get(property, "enum"));
  if (!members || members.some((member) => serdeEquals(json, member, value))) return undefined;
  const allowed = members.map((member) => json.string(member) ?? serdePrint(json, member));
  return { problem: "not_in_enum", allowed };
}

export function typeNames<V>(json: JsonReader<V>, type: V | undefined): string[] {
  const name = json.string(type);
  if (name !== undefined) return [name];
  return (json.items(type) ?? []).flatMap((item) => json.string(item) ?? []);
}

function expectedType<V>(json: JsonReader<V>, type: V | undefined): string | null {
  const names = typeNames(json, type);
  return names.length > 0 ? names.join(" or ") : null;
}

/** A name that is not a JSON Schema type matches everything. */
export function hasType<V>(json: JsonReader<V>, value: V, name: string): boolean {
  switch (name) {
    case "integer":
      return json.kind(value) === "number" && Number.isInteger(json.number(value));
    case "null":
    case "boolean":
    case "number":
    case "string":
    case "array":
    case "object":
      return json.kind(value) === name;
    default:
      return true;
  }
}
