import { isKind } from "../../model/collections";
import { camelCase } from "../../model/phrasing";
import {
  childrenOf,
  computedAt,
  entryOf,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type Value,
} from "../../model/value";
import { isJsonType, keywordNamed } from "../../schema/keywords";
import { fromPairs } from "../pairs";
import { evaluateHelper } from "./definitions";
import { evaluate, type Path } from "./evaluate";
import { Kind } from "./kind";
import { compactText, keptText, lookUp, runAt, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";

export const SCHEMA_FIELDS = [
  "input_schema",
  "parameters_schema",
  "parameter_schema",
  "parameters",
];

/** `schema` is too common a name for a field, but not for a method of a tool's trait. */
export const SCHEMA_METHODS = [...SCHEMA_FIELDS, "schema"];

interface Field {
  readonly name: string;
  readonly token: number;
  readonly value: Run;
}

/** The `name: value` and `name` parts of a struct literal. */
export function fieldsOf(opener: number, { tokens }: Pick<Scope, "tokens">): Field[] {
  return tokens.args(opener).flatMap(({ from: head, to }) => {
    const from = tokens.afterAttributes(head);
    const name = tokens.text(from).replace(/^r#/, "");
    if (tokens.kind(from) !== Kind.Word) return [];
    if (to === from + 1) return [{ name, token: from, value: { from, to } }];
    return tokens.kind(from + 1) === Kind.Colon
      ? [{ name, token: from, value: { from: from + 2, to } }]
      : [];
  });
}

/** A struct literal is either a tool's declaration or a typed schema. */
export function evaluateStruct(path: Path, opener: number, scope: Scope): Value {
  const at = runAt(scope, { from: path.token, to: scope.tokens.after(opener) });
  const fields = fieldsOf(opener, scope);
  const entry = ({ token, value }: Field, name: string): Entry =>
    makeEntry(stringValue(tokenAt(scope, token), name), evaluate(value, scope));

  const schema = fields.find((field) => SCHEMA_FIELDS.includes(field.name));
  if (!schema) return typedSchema(path, opener, fields, scope) ?? unknownValue(at);
  const others = fields.filter((field) => /^(name|description|strict)$/.test(field.name));
  return objectValue(at, [
    ...others.map((field) => entry(field, keptText(scope, field.token))),
    entry(schema, schema.name === "parameters" ? "parameters" : "input_schema"),
  ]);
}

/** What a field is published as when the struct's own `serde` attributes are out of reach. */
function usualKeyword(field: string): string {
  if (/^(_?type_?|ty|typ|kind|\w+_type)$/.test(field)) return "type";
  return /^enum_(values)?$/.test(field) ? "enum" : camelCase(field);
}

/** Each field's attributes as text, from the struct's definition. */
function serdeAttributes(path: Path, scope: Scope): Map<string, string> | undefined {
  const resolved = lookUp(scope, path.token, path.segments.join("::"));
  if (resolved?.definition.kind !== "type") return undefined;
  const { tokens } = resolved.scope;
  const body = tokens.seek(resolved.definition.keyword, Kind.OpenBrace, Kind.Semicolon);
  if (tokens.kind(body) !== Kind.OpenBrace) return undefined;
  const fields = tokens.split(tokens.inside(body), true).map(({ from, to }) => {
    const name = tokens.seek(from, Kind.Colon, Kind.Colon, to) - 1;
    const attributes = name > from ? compactText({ from, to: name }, resolved.scope) : "";
    return [tokens.text(name).replace(/^r#/, ""), attributes] as const;
  });
  return new Map(fields);
}

function typedSchema(path: Path, opener: number, fields: Field[], scope: Scope): Value | undefined {
  const { tokens } = scope;
  const at = runAt(scope, { from: path.token, to: tokens.after(opener) });
  const attributes = serdeAttributes(path, scope);
  const entries: Entry[] = [];
  let open = false;

  // An enum of schemas, as in `JsonSchema::String { description }`, names the type by its variant.
  const variant = /Schema$/.test(path.segments.at(-2) ?? "") ? path.last.toLowerCase() : "";
  if (isJsonType(variant)) {
    const here = computedAt(tokenAt(scope, opener - 1));
    entries.push(makeEntry(stringValue(here, "type"), stringValue(here, variant)));
  }
  for (const field of fields) {
    const serde = attributes?.get(field.name) ?? "";
    const name = /rename="([^"]+)"/.exec(serde)?.[1] ?? usualKeyword(field.name);
    const shape = keywordNamed(name)?.shape;
    const held = shape && evaluate(field.value, scope);
    const value = held && shape === "schema-map" ? fromPairs(held) : held;
    if (!value) open = true;
    else if (!isSkipped(value, serde)) {
      entries.push(makeEntry(stringValue(tokenAt(scope, field.token), name), value));
    }
  }

  const rest = tokens.args(opener).find(({ from }) => tokens.kind(from) === Kind.Range);
  const base = rest && baseOf({ from: rest.from + 1, to: rest.to }, path, scope);
  const given = new Set(fields.map((field) => usualKeyword(field.name)));
  if (base?.kind === "object")
    entries.unshift(...base.entries.filter(({ name }) => !given.has(name)));
  const object = objectValue(
    at,
    entries,
    open || (base !== undefined && (base.kind !== "object" || base.open)),
  );
  return entryOf(object, "type") || entryOf(object, "properties") ? object : undefined;
}

function isSkipped(value: Value, serde: string): boolean {
  if (value.kind === "null") return true;
  const isEmpty = isKind(value, "object", "array") && childrenOf(value).length === 0;
  return isEmpty && serde.includes("is_empty") && !(value as { open: boolean }).open;
}

function baseOf(run: Run, { token, last }: Path, scope: Scope): Value {
  const isDefault = compactText(run, scope) === "Default::default()";
  const own = { token, segments: [last, "default"], last: "default" };
  return (isDefault ? evaluateHelper(own, [], scope) : undefined) ?? evaluate(run, scope);
}
