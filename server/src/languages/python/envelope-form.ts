import { LOW_LEVEL_RELEASES, LOW_LEVEL_TOOL, PYTHON_SDK } from "../../frameworks/python";
import { firstOf } from "../../model/collections";
import type { Span } from "../../model/span";
import type { FrameworkUse, Tool } from "../../model/tool";
import {
  arrayValue,
  computedAt,
  entriesOf,
  entryOf,
  get,
  itemsOf,
  stringOf,
  stringValue,
  makeEntry,
  objectValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { looksLikeSchema, PARAMETER_KEYS, SCHEMA_KEYS, toolInEnvelope } from "../envelope";
import { opened } from "../mutation";
import { partAt } from "../wrapper-forms";
import { Arguments } from "./arguments";
import { classMember } from "./definitions";
import { evaluate } from "./evaluate";
import { dictionaryHandler, handlerByName, handlerInClass } from "./handlers/handlers";
import type { Node } from "./parser";
import { typeOf } from "./pydantic/annotations";
import { JSON_TYPES, keyword, schemaOf } from "./pydantic/publish";
import { rowFor } from "./releases";
import { meaningOf, pathOf, spanAt, type Registration, type Scope } from "./scope";
import type { PythonSite } from "./sites";
import { childOf, decoratorsOf, sourceOf } from "./syntax";

/** Tools whose schema is written out, or made with `model_json_schema()`. */

/** Then the class around the declaration is that one tool. */
const NAMED_BY_SELF = /\bname["']?\s*[=:]\s*self\./;

/** A dictionary, or a call with keyword arguments, that has a name and a schema. */
export function toolInExpression(
  value: Value,
  node: Node,
  site: PythonSite,
  scope: Scope,
): Tool | undefined {
  const object =
    value.kind === "object" || node.type !== "call"
      ? value
      : Arguments.ofCall(node, scope, evaluate).asObject();
  const tool = toolInObject(object, site.holder, scope, nameInTable(object, site));
  if (!tool?.envelope || relistsEnvelope(scope)) return undefined;
  const isLowLevel = LOW_LEVEL_TOOL.test(pathOf(value, scope).replace(/\(\)$/, ""));
  const maker = meaningOf(value, scope);
  const mayBeRewritten =
    maker?.kind === "instance" && classMember(maker, "__post_init__", value) !== undefined;
  return {
    ...tool,
    schema: (mayBeRewritten ? opened(tool.schema) : undefined) ?? tool.schema,
    envelope: isLowLevel ? { ...tool.envelope, flavour: "mcp" } : tool.envelope,
    framework: isLowLevel
      ? lowLevelUse(spanAt(scope, childOf(node, "function") ?? node), scope)
      : undefined,
    handler:
      handlerByName(tool.name, tool.schema, tool.declaration, scope) ??
      (NAMED_BY_SELF.test(sourceOf(node, scope.unit))
        ? handlerInClass(tool.schema, scope)
        : undefined),
  };
}

/** A decorator of the project's own that is given a name and a schema. */
export function toolInDecorator(node: Node, scope: Scope): Tool | undefined {
  const decorators = decoratorsOf(node);
  const tool = firstOf(decorators, (each) =>
    toolInObject(Arguments.ofCall(each, scope, evaluate).asObject(), "", scope),
  );
  const wrapping = decorators.length > 1 ? "calls" : undefined;
  return (
    tool && {
      ...tool,
      handler: dictionaryHandler({ kind: "function", node, scope, wrapping }, tool.schema),
    }
  );
}

function toolInObject(object: Value, holder: string, scope: Scope, name?: Value): Tool | undefined {
  const { facts, published } = scope.evaluation;
  const tool = toolInEnvelope(object, holder, name);
  return tool && !isLookAlike(tool, scope)
    ? { ...tool, surroundings: facts.surroundings, derivedFrom: published.get(tool.schema.unit) }
    : undefined;
}

/** A loop over envelopes declares nothing new. Each is a tool where it is written. */
function relistsEnvelope({ evaluation }: Scope): boolean {
  const items = [...evaluation.loops.values()].flatMap(({ items, turn }) => items[turn] ?? []);
  return items
    .flatMap((item) => [item, ...itemsOf(item)])
    .some(
      (part) =>
        [...SCHEMA_KEYS, ...PARAMETER_KEYS].some((key) =>
          looksLikeSchema(get(part, key) ?? unknownValue(part)),
        ) && entryOf(part, "description"),
    );
}

/** A table may have a description and a schema under each tool's name. */
function nameInTable(object: Value, { listedAs }: PythonSite): Value | undefined {
  const isEntry =
    !entryOf(object, "name") &&
    entryOf(object, "description") &&
    SCHEMA_KEYS.some((key) => entryOf(object, key));
  return isEntry && listedAs !== undefined
    ? stringValue(computedAt({ ...object, end: object.start + 1 }), listedAs)
    : undefined;
}

/** Much Python data has a `name` and `parameters`, and an adapter has a schema of nothing. */
function isLookAlike({ name, schema, envelope }: Tool, scope: Scope): boolean {
  // An object of the project's own class is no JSON Schema.
  if (meaningOf(schema, scope)?.kind === "instance") return true;
  const properties = get(schema, "properties");
  if (name.kind !== "string") return entriesOf(properties).length === 0;
  return envelope?.flavour === "plain" && !properties && stringOf(get(schema, "type")) !== "object";
}

function lowLevelUse(at: Span, scope: Scope): FrameworkUse {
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
