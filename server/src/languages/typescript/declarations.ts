import type { SyntaxNode } from "@lezer/common";
import type { Handler, Step, Tool } from "../../model/tool";
import { entriesOf, get, stringValue, unknownValue, type Value } from "../../model/value";
import { runChain } from "../../runtime/chain";
import { toolInEnvelope } from "../envelope";
import { stepOf } from "../steps";
import { evaluate, propertyKey } from "./evaluate";
import { readHandler } from "./handler";
import { keptText, nodeAt, type Scope } from "./scope";
import type { Form, TypeScriptSite } from "./sites";
import { argsOf, calleeName, calleeOf, isFunction, partsOf } from "./syntax";

export function readDeclaration(site: TypeScriptSite, scope: Scope): Tool | undefined {
  const parts = readParts(site, scope);
  return parts && { ...parts, declaration: nodeAt(scope, { from: site.start, to: site.end }) };
}

type Parts = Omit<Tool, "declaration">;

function readParts({ node, form, packages = [] }: TypeScriptSite, scope: Scope): Parts | undefined {
  switch (form.kind) {
    case "chain":
      return readChain(node, form.calls, scope);
    case "envelope":
      return readEnvelope(node, form, packages, scope);
    case "registration":
      return readRegistration(node, scope);
  }
}

function readChain(
  start: SyntaxNode,
  calls: readonly SyntaxNode[],
  scope: Scope,
): Parts | undefined {
  const [name, description] = argsOf(start).map((arg) => evaluate(arg, scope));
  if (name?.kind !== "string" && name?.kind !== "unknown") return undefined;
  const build = calls.find((call) => calleeName(scope.file, call) === "build");
  const steps = calls.filter((call) => call !== build).map((call) => readStep(call, scope));
  const built = runChain(
    {
      start: nodeAt(scope, start.firstChild ?? start),
      steps,
      build: build && nodeAt(scope, calleeOf(build) ?? build),
    },
    name,
  );
  const [handler] = build ? argsOf(build) : [];
  return {
    name,
    description,
    ...built,
    handler: handler && readHandler(handler, built.schema, scope),
  };
}

function readStep(node: SyntaxNode, scope: Scope): Step {
  const name = calleeOf(node) ?? node;
  const method = nodeAt(scope, name, "typescript");
  const call = {
    method,
    whole: nodeAt(scope, { from: name.prevSibling?.from ?? name.from, to: node.to }),
  };
  const args = argsOf(node).map((arg) => evaluate(arg, scope));
  return stepOf(call, args);
}

/** The MCP SDK takes `{ city: z.string() }` where a schema would stand. */
function isZodShape(value: Value | undefined): boolean {
  const fields = entriesOf(value);
  return (
    fields.some((field) => field.value.kind === "unknown" && field.value.why === "derived") &&
    get(value, "type")?.kind !== "string"
  );
}

function readEnvelope(
  node: SyntaxNode,
  form: Form & { kind: "envelope" },
  packages: readonly string[],
  scope: Scope,
): Parts | undefined {
  const object = evaluate(node, scope);
  const outside = form.name && nameOutside(form.name, scope);
  const tool = toolInEnvelope(object, form.holder, get(object, "name") ?? outside);
  if (!tool?.envelope) return undefined;

  const isRegistered = form.handler !== undefined && get(tool.schema, "type")?.kind !== "string";
  const schema =
    isRegistered || isZodShape(tool.schema) ? unknownValue(tool.schema, "derived") : tool.schema;
  const property = node
    .getChildren("Property")
    .find((each) => /^(execute|handler|run)$/.test(propertyKey(each, scope)?.value ?? ""));
  const handler =
    form.handler ?? (property && (isFunction(property) ? property : partsOf(property).at(-1)));
  // The AI SDK shares MCP's key, but sends the tool to whichever provider is chosen.
  const isForAiSdk =
    !form.handler && (outside ?? (packages.includes("ai") && tool.envelope.flavour === "mcp"));
  const flavour = isForAiSdk ? "plain" : tool.envelope.flavour;
  return {
    ...tool,
    schema,
    envelope: { ...tool.envelope, flavour, throughGeminiSdk: packages.includes("@google/genai") },
    handler: handler && ifOwnArguments(readHandler(handler, schema, scope), schema),
  };
}

/** Frameworks differ in what they pass first. A handler that reads no parameter there has something else. */
function ifOwnArguments(handler: Handler | undefined, schema: Value): Handler | undefined {
  const properties = get(schema, "properties");
  return handler?.reads.some(({ name }) => get(properties, name.value)) ? handler : undefined;
}

function nameOutside(node: SyntaxNode, scope: Scope): Value {
  const isIdentifier = node.name.endsWith("Definition");
  return isIdentifier
    ? stringValue(nodeAt(scope, node), keptText(scope, node))
    : evaluate(node, scope);
}

function readRegistration(call: SyntaxNode, scope: Scope): Parts | undefined {
  const [name, ...rest] = argsOf(call)
    .slice(0, -1)
    .map((arg) => evaluate(arg, scope));
  const shape = rest.find(
    (arg) => isZodShape(arg) || (arg.kind === "unknown" && arg.why === "derived"),
  );
  if (!shape || name?.kind !== "string") return undefined;
  const description = rest.find((arg) => arg.kind === "string");
  return { name, description, schema: unknownValue(shape, "derived") };
}
