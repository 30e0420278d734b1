import { RIG, RMCP } from "../../frameworks/rust";
import { firstOf, isKind } from "../../model/collections";
import { nameOf, type MethodCall, type Step, type Tool } from "../../model/tool";
import { get, type Value } from "../../model/value";
import { runChain } from "../../runtime/chain";
import { isDeclaration, toolInEnvelope } from "../envelope";
import { withOpenProperties } from "../mutation";
import { stepOf } from "../steps";
import { partAt, type WrapperForm } from "../wrapper-forms";
import { mcpEnvelope, readAttribute, readVariantTools } from "./attribute-tools";
import { fromJsonText } from "./calls";
import { evaluateMember } from "./definitions";
import { evaluate } from "./evaluate";
import { HandlerFinder } from "./handlers/handlers";
import { evaluateJson } from "./json-macro";
import { Kind } from "./kind";
import { deriveSchema, typeBehind } from "./schemars/calls";
import { defaultSettings } from "./schemars/settings";
import { lookUp, runAt, tokenAt, type Scope } from "./scope";
import { ARGUMENT_TYPES, DEFINITION_METHODS, NAME_MEMBERS, type RustSite } from "./sites";
import { fieldsOf, SCHEMA_FIELDS } from "./structs";
import type { Run } from "./tokens";
import { asName } from "./tool-name";
import { readType } from "./types";

export function readDeclarations(site: RustSite, scope: Scope): Tool[] {
  return [readForm(site, scope) ?? []].flat().map((tool) => {
    if (tool.chain) return tool;
    const isDispatched = tool.framework?.name !== RMCP.name && !site.isDeadCode;
    const handler =
      tool.handler ??
      (isDispatched
        ? new HandlerFinder(tool.schema, site.from, scope).byName(tool.name)
        : undefined);
    return {
      ...tool,
      schema: scope.facts.rewritesSchemas ? withOpenProperties(tool.schema) : tool.schema,
      handler,
      derivedFrom: typeBehind(tool.schema, scope),
      surroundings: scope.facts.surroundings,
    };
  });
}

function readForm(site: RustSite, scope: Scope): Tool | Tool[] | undefined {
  const { form } = site;
  switch (form.kind) {
    case "chain":
      return readChain(site, form.opener, form.calls, scope);
    case "constructor":
      return readConstructor(site, form.opener, scope);
    case "described":
      return readDescribed(site, form.opener, form.parts, scope);
    case "impl":
      return readImpl(site, form.body, scope);
    case "attribute":
      return readAttribute(site, form.opener, form.fn, scope);
    case "variants":
      return readVariantTools(form.keyword, scope);
    case "envelope":
      return toolInEnvelope(evaluateJson(site, scope), form.holder);
    case "expression":
      return readExpression(site, scope);
  }
}

function readChain(site: Run, opener: number, calls: readonly number[], scope: Scope): Tool {
  const { tokens } = scope;
  const [first, description] = tokens.args(opener).map((arg) => evaluate(arg, scope));
  const name = asName(first, site, scope);
  const build = calls.find((call) => tokens.is(call, "build") && tokens.isMethod(call));
  const steps = calls.filter((call) => call !== build).map((call) => readStep(call, scope));
  const start = runAt(scope, { from: site.from, to: opener });
  const built = runChain(
    { start, steps, build: build === undefined ? undefined : tokenAt(scope, build) },
    name,
  );
  const [handler] = build === undefined ? [] : tokens.args(build + 1);
  return {
    declaration: runAt(scope, site),
    name,
    description,
    ...built,
    handler: handler && new HandlerFinder(built.schema, site.from, scope).ofClosure(handler),
  };
}

function readStep(token: number, scope: Scope): Step {
  const { tokens } = scope;
  const method = tokenAt(scope, token, "rust");
  if (!tokens.isMethod(token)) return { kind: "unknown", at: method };
  const call: MethodCall = {
    method,
    whole: runAt(scope, { from: token - 1, to: tokens.after(token + 1) }),
  };
  const args = tokens.args(token + 1).map((arg) => evaluate(arg, scope));
  return stepOf(call, args);
}

/** Only the builder's own four-argument `Tool::new` converts shorthand. */
function readConstructor(site: RustSite, opener: number, scope: Scope): Tool | undefined {
  const { tokens } = scope;
  const args = tokens.args(opener);
  const [first, description, written] = args.slice(0, 3).map((arg) => evaluate(arg, scope));
  if (!first || !written) return undefined;
  const isPlainTool = tokens.is(opener - 3, "Tool");
  const isBuilder = isPlainTool && args.length === 4 && description?.kind !== "object";
  const isText = isKind(description, "string", "unknown", "null");
  const declares = isBuilder
    ? first.kind === "string" || written.kind === "object"
    : isDeclaration(first, written, isPlainTool && description?.kind === "string");
  if (!declares || !isText) return undefined;

  const name = asName(first, site, scope);
  const start = runAt(scope, { from: site.from, to: opener });
  const built = isBuilder
    ? runChain({ start, steps: [{ kind: "schema", value: written }] }, name)
    : { schema: written };
  const handler =
    args[3] && new HandlerFinder(built.schema, site.from, scope).ofClosure(args[3], isBuilder);
  const envelope = scope.facts.usesRmcp && !isBuilder ? mcpEnvelope(name) : undefined;
  return { declaration: runAt(scope, site), name, description, ...built, handler, envelope };
}

function readDescribed(
  site: Run,
  opener: number,
  parts: WrapperForm,
  scope: Scope,
): Tool | undefined {
  const args = scope.tokens.args(opener);
  const [name, description, written] = [parts.name, parts.description, parts.schema].map((place) =>
    partAt(place, (index) => args[index] && evaluate(args[index], scope)),
  );
  if (!name || !written) return undefined;
  const schema = fromJsonText(written, scope);
  const closure = args[Number(parts.handler)];
  return {
    declaration: runAt(scope, site),
    name: asName(name, site, scope),
    description,
    schema,
    handler: closure && new HandlerFinder(schema, site.from, scope).ofClosure(closure, false),
  };
}

function readImpl(site: RustSite, body: number, scope: Scope): Tool | undefined {
  const { items } = scope.file;
  const member = (names: readonly string[]): Value | undefined => {
    const keyword = items.member(body, names);
    return keyword === undefined ? undefined : evaluateMember(keyword, scope);
  };
  const isToolTrait = /tool/i.test(items.implOf(body)?.trait ?? "");
  const own = member(SCHEMA_FIELDS);
  // `schema()` gives the schema in some traits, and the whole definition in others.
  const either = own ?? (isToolTrait ? member(["schema"]) : undefined);
  const whole = own ? undefined : definitionIn(either);
  const written = whole ? undefined : either;
  const given = member(DEFINITION_METHODS);
  const definition = whole ?? definitionIn(given) ?? given;
  const name = member(NAME_MEMBERS) ?? get(definition, "name");
  const args = items.member(body, ARGUMENT_TYPES);
  // Some crates keep a schema as JSON text.
  const schema = written
    ? fromJsonText(written, scope)
    : (firstOf(SCHEMA_FIELDS, (field) => get(definition, field)) ??
      (definition ? undefined : schemaOfMember(args, scope)));
  const onlyToolsHaveIt = isToolTrait || items.member(body, ["parameters"]) === undefined;
  if (!name || !schema || !isDeclaration(name, schema, onlyToolsHaveIt)) return undefined;
  const schemaMethod = SCHEMA_FIELDS.find((each) => items.members(body).has(each));

  const isRig = args !== undefined && scope.tokens.is(args + 1, "Args") && scope.facts.usesRig;
  return {
    framework: isRig ? { ...RIG, at: tokenAt(scope, args + 1) } : undefined,
    declaration: runAt(scope, site),
    name: asName(name, site, scope),
    description: member(["description", "DESCRIPTION"]) ?? get(definition, "description"),
    schema,
    handler: new HandlerFinder(schema, site.from, scope).ofImpl(body, args, schemaMethod),
  };
}

/** The object that has a tool's schema as a field, also where OpenAI's format nests it. */
function definitionIn(value: Value | undefined): Value | undefined {
  return [value, get(value, "function")].find(
    (each) => !get(each, "properties") && SCHEMA_FIELDS.some((field) => get(each, field)),
  );
}

/** A trait with no method for the schema derives it from the type of the arguments. */
function schemaOfMember(keyword: number | undefined, scope: Scope): Value | undefined {
  if (keyword === undefined) return undefined;
  const type = readType(
    { from: keyword + 3, to: scope.tokens.seek(keyword, Kind.Semicolon) },
    scope,
  );
  return type.kind === "named" && type.definition.derives.includes("JsonSchema")
    ? deriveSchema(type, defaultSettings(scope.facts.versions), scope)
    : undefined;
}

function readExpression(site: Run, scope: Scope): Tool | undefined {
  const value = evaluate(site, scope);
  if (value.kind !== "object") return undefined;
  const declaration = runAt(scope, site);
  if (value.syntax) {
    const inner = get(value, "function");
    const tool = inner ? toolInEnvelope(inner, "function") : toolInEnvelope(value, "");
    return tool && { ...tool, declaration };
  }
  const entries = value.entries.map((entry) =>
    SCHEMA_FIELDS.includes(entry.name)
      ? { ...entry, value: fromJsonText(entry.value, scope) }
      : entry,
  );
  const tool = toolInEnvelope({ ...value, entries }, "");
  const opener = scope.tokens.before(site.to);
  const field =
    scope.tokens.kind(opener) === Kind.OpenBrace
      ? fieldsOf(opener, scope).find(({ name }) => /^(handler|callback|execute|run)$/.test(name))
      : undefined;
  const own =
    tool && field && new HandlerFinder(tool.schema, site.from, scope).ofClosure(field.value, false);
  // The project's own code may pass the closure over, and pick out the tool's calls by name.
  const isPickedOut =
    own && lookUp(scope, site.from, { kind: "dispatcher", subject: JSON.stringify(nameOf(tool)) });
  const handler = isPickedOut ? { ...own, used: undefined } : own;
  // A struct's field names say nothing about where it is sent.
  return (
    tool?.envelope && {
      ...tool,
      declaration,
      handler,
      envelope: { ...tool.envelope, flavour: "plain" },
    }
  );
}
