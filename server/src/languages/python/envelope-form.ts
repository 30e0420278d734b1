import { LOW_LEVEL_RELEASES, LOW_LEVEL_TOOL, PYTHON_SDK } from "../../frameworks/python";
import type { Span } from "../../model/span";
import type { FrameworkUse, Tool } from "../../model/tool";
import {
  arrayValue,
  computedAt,
  entriesOf,
  entryOf,
  get,
  stringOf,
  makeEntry,
  objectValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { toolInEnvelope } from "../envelope";
import { partAt } from "../wrapper-forms";
import { Arguments } from "./arguments";
import { evaluate } from "./evaluate";
import { dictionaryHandler, handlerByName, handlerInClass } from "./handlers/handlers";
import type { Node } from "./parser";
import { typeOf } from "./pydantic/annotations";
import { JSON_TYPES, keyword, schemaOf } from "./pydantic/publish";
import { rowFor } from "./releases";
import { meaningOf, pathOf, spanAt, type Registration, type Scope } from "./scope";
import { childOf, sourceOf } from "./syntax";

/** Tools whose schema is written out, or made with `model_json_schema()`. */

/** Then the class around the declaration is that one tool. */
const NAMED_BY_SELF = /\bname["']?\s*[=:]\s*self\./;

/** A dictionary, or a call with keyword arguments, that has a name and a schema. */
export function toolInExpression(
  value: Value,
  node: Node,
  holder: string,
  scope: Scope,
): Tool | undefined {
  const object =
    value.kind === "object" || node.type !== "call"
      ? value
      : Arguments.ofCall(node, scope, evaluate).asObject();
  const tool = toolInEnvelope(object, holder);
  if (!tool?.envelope || isLookAlike(tool)) return undefined;
  const isLowLevel = LOW_LEVEL_TOOL.test(pathOf(value, scope).replace(/\(\)$/, ""));
  return {
    ...tool,
    envelope: isLowLevel ? { ...tool.envelope, flavour: "mcp" } : tool.envelope,
    framework: isLowLevel
      ? lowLevelUse(spanAt(scope, childOf(node, "function") ?? node), scope)
      : undefined,
    surroundings: scope.evaluation.facts.surroundings,
    derivedFrom: scope.evaluation.published.get(tool.schema.unit),
    handler:
      handlerByName(tool.name, tool.schema, tool.declaration, scope) ??
      (NAMED_BY_SELF.test(sourceOf(node, scope.unit))
        ? handlerInClass(tool.schema, scope)
        : undefined),
  };
}

/** Much Python data has a `name` and `parameters`, and an adapter has a schema of nothing. */
function isLookAlike({ name, schema, envelope }: Tool): boolean {
  const properties = get(schema, "properties");
  if (name.kind !== "string") return entriesOf(properties).length === 0;
  return envelope?.flavour === "plain" && !properties && stringOf(get(schema, "type")) !== "object";
}

function lowLevelUse(at: Span, scope: Scope): FrameworkUse {
  const { name, title, package: library } = PYTHON_SDK;
  const runsJsonschema =
    rowFor(library, LOW_LEVEL_RELEASES, scope)?.runsJsonschema === true &&
    !scope.evaluation.facts.skipsValidation;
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

/** The call of a function that the `wrappers` setting describes. */
export function describedTool(node: Node, scope: Scope): Tool | undefined {
  const callee = node.type === "call" ? sourceOf(childOf(node, "function"), scope.unit) : "";
  const form = scope.evaluation.facts.wrapperForms.get(callee.slice(callee.lastIndexOf(".") + 1));
  if (!form) return undefined;
  const args = Arguments.ofCall(node, scope, evaluate);
  // Keyword arguments count as one object after the others.
  const argumentAt = (index: number): Value | undefined =>
    args.positional[index]?.() ?? args.asObject();
  const [name, schema] = [partAt(form.name, argumentAt), partAt(form.schema, argumentAt)];
  const fn = meaningOf(partAt(form.handler, argumentAt), scope);
  if ((name?.kind !== "string" && name?.kind !== "unknown") || !schema) return undefined;
  return {
    declaration: args.at,
    name,
    description: partAt(form.description, argumentAt),
    schema,
    surroundings: scope.evaluation.facts.surroundings,
    handler: fn?.kind === "function" ? dictionaryHandler(fn, schema) : undefined,
  };
}
