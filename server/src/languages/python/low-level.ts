import { LOW_LEVEL_RELEASES, PYTHON_SDK } from "../../frameworks/python";
import type { Span } from "../../model/span";
import type { FrameworkUse, Tool } from "../../model/tool";
import {
  arrayValue,
  computedAt,
  entryOf,
  makeEntry,
  objectValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { dictionaryHandler } from "./handlers/handlers";
import { typeOf } from "./pydantic/annotations";
import { JSON_TYPES, keyword, schemaOf } from "./pydantic/publish";
import { rowFor } from "./releases";
import { meaningOf, type Registration, type Scope } from "./scope";

/** The MCP SDK's low-level `Server`, and the Claude Agent SDK's tools, which run on one. */

export function lowLevelUse(at: Span, scope: Scope): FrameworkUse {
  const { name, title, package: library } = PYTHON_SDK;
  const { lowLevel } = scope.evaluation.facts;
  // Code with that decorator cannot run on the second major release, whatever its manifest allows.
  const releases = lowLevel ? LOW_LEVEL_RELEASES.slice(0, -1) : LOW_LEVEL_RELEASES;
  const runsJsonschema =
    rowFor(library, releases, scope)?.runsJsonschema === true && lowLevel !== "no-validation";
  return { name, title, at, runs: runsJsonschema ? "schema" : "nothing", runsJsonschema };
}

/** `tool(name, description, schema)`, where the schema may map each parameter to a type. */
export function claudeAgentTool(
  { options, fn, at }: Registration,
  declaration: Span,
  scope: Scope,
): Tool | undefined {
  const [name, written] = [options?.get("name", 0), options?.get("input_schema", 2)];
  if (name?.kind !== "string" || !written) return undefined;
  const isSchema = entryOf(written, "type") && entryOf(written, "properties");
  const schema = isSchema ? written : schemaOfTypes(written, scope);
  const known = meaningOf(fn, scope);
  return {
    declaration,
    name,
    description: options?.get("description", 1),
    schema,
    framework: {
      ...lowLevelUse(at, scope),
      name: "claude-agent-sdk-python",
      title: "the Claude Agent SDK",
    },
    handler: known?.kind === "function" ? dictionaryHandler(known, schema) : undefined,
  };
}

/** Releases differ in what they make of any type but the four plain ones. */
function schemaOfTypes(written: Value, scope: Scope): Value {
  if (written.kind !== "object") return unknownValue(written);
  const at = computedAt(written);
  const properties = written.entries.map(({ key, value }) => {
    const type = typeOf(value, scope);
    const name = type.settings || type.remark ? undefined : JSON_TYPES.get(type.kind);
    return makeEntry(
      key,
      schemaOf(value, name === undefined ? [] : [keyword("type", name, value)], name === undefined),
    );
  });
  const required = arrayValue(
    at,
    written.entries.map(({ key }) => key),
    written.open,
  );
  const root = { ...at, end: at.start + 1 };
  return schemaOf(at, [
    keyword("type", "object", root),
    keyword("properties", objectValue(at, properties, written.open), root),
    keyword("required", required, root),
  ]);
}
