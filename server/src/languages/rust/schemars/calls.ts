import type { RustType } from "../../../model/rust-type";
import { textOf } from "../../../model/span";
import { entriesOf, entryOf, type Value } from "../../../model/value";
import { typeArgumentsAt, type Path } from "../evaluate";
import { Kind } from "../kind";
import { lookUp, type Scope } from "../scope";
import { readType } from "../types";
import { SchemaGenerator } from "./generator";
import { defaultSettings, rmcpSettings, settingsIn, type SchemarsSettings } from "./settings";

export function deriveSchema(type: RustType, settings: SchemarsSettings, scope: Scope): Value {
  const schema = new SchemaGenerator(settings).root(type);
  scope.derived.push({ schema, type });
  return schema;
}

/** The type that a tool's schema was derived from, also where the code has since added to it. */
export function typeBehind(schema: Value, { derived }: Scope): RustType | undefined {
  const markOf = (value: Value): unknown =>
    (entryOf(value, "properties") ?? entriesOf(value).find(({ name }) => /Of$|^type$/.test(name)))
      ?.key;
  return markOf(schema)
    ? derived.find((each) => markOf(each.schema) === markOf(schema))?.type
    : undefined;
}

/** rmcp's `schema_for_type::<T>()` and its like. */
export function derivedByRmcp(
  { last, typeArguments: [run] = [] }: Path,
  scope: Scope,
): Value | undefined {
  if (!run || !/^(cached_)?schema_for_(type|input)$/.test(last)) return undefined;
  return deriveSchema(
    readType(run, scope),
    rmcpSettings(scope.facts.versions, last.endsWith("input") ? "input" : "type"),
    scope,
  );
}

/** `generator.into_root_schema_for::<T>()`, where the same function makes the generator. */
export function derivedByGenerator(method: number, scope: Scope): Value | undefined {
  const { tokens } = scope;
  const [run] = tokens.kind(method + 1) === Kind.Path ? typeArgumentsAt(method + 2, scope) : [];
  const settings = settingsIn(scope.unit.text, scope.facts.versions);
  return run && settings && tokens.text(method).includes("root_")
    ? deriveSchema(readType(run, scope), settings, scope)
    : undefined;
}

const CHANGES_RESULT = /\.(remove|insert|retain|\w+_mut)\(|\]\s*=[^=]/;

/** `schema_for!(T)`, or a macro of the project's that does nothing but derive its one type's schema. */
export function derivedByMacro(
  { last, token }: Path,
  opener: number,
  scope: Scope,
): Value | undefined {
  const { tokens } = scope;
  const { versions } = scope.facts;
  const derive = (settings: SchemarsSettings | undefined): Value | undefined =>
    settings && deriveSchema(readType(tokens.inside(opener), scope), settings, scope);
  if (last === "schema_for") return derive(defaultSettings(versions));
  const rules = lookUp(scope, token, { kind: "macro", subject: last });
  const text = rules ? textOf(rules.whole) : "";
  const [, parameter] = /^[^(]*\(\s*(\$\w+)\s*:\s*(?:ty|ident|path)\s*\)\s*=>/.exec(text) ?? [];
  const [, by, used] =
    /(schema_for!|root_schema_for|schema_for_type)\s*(?:\(|::<)\s*(\$\w+)\s*[)>]/.exec(text) ?? [];
  if (parameter === undefined || used !== parameter || CHANGES_RESULT.test(text)) return undefined;
  if (by === "root_schema_for") return derive(settingsIn(text, versions));
  return derive(by === "schema_for!" ? defaultSettings(versions) : rmcpSettings(versions, "type"));
}
