import { LOW_LEVEL_TOOL } from "../../frameworks/python";
import { firstOf } from "../../model/collections";
import type { Tool } from "../../model/tool";
import {
  computedAt,
  entriesOf,
  entryOf,
  get,
  itemsOf,
  stringOf,
  stringValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { ALL_KEYS, looksLikeSchema, SCHEMA_KEYS, toolInEnvelope } from "../envelope";
import { opened } from "../mutation";
import { partAt } from "../wrapper-forms";
import { Arguments } from "./arguments";
import { classMember } from "./definitions";
import { evaluate } from "./evaluate";
import { dictionaryHandler, handlerByName, handlerInClass } from "./handlers/handlers";
import { lowLevelUse } from "./low-level";
import type { Node } from "./parser";
import { meaningOf, pathOf, spanAt, type Scope } from "./scope";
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
        ALL_KEYS.some((key) => looksLikeSchema(get(part, key) ?? unknownValue(part))) &&
        entryOf(part, "description"),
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
