import { LOW_LEVEL_SERVER, MCP_SDK } from "../../frameworks/mcp";
import { FRAMEWORKS } from "../../frameworks/typescript";
import { firstOf } from "../../model/collections";
import { sameSpan, spanOf, type Span } from "../../model/span";
import type { Tool } from "../../model/tool";
import { entriesOf, entryOf, get, objectValue, unknownValue, type Value } from "../../model/value";
import { isDeclaration, looksLikeSchema, SCHEMA_KEYS, toolInEnvelope } from "../envelope";
import { withOpenProperties } from "../mutation";
import type { Outcome } from "../units";
import { readChain } from "./chains";
import { ts } from "./compiler";
import { isDerived, isShape, type DeclaredTool } from "./declared-tool";
import { handlerByName, ownHandler } from "./handlers/handlers";
import type { ProjectFacts } from "./project-facts";
import { type Scope } from "./scope";
import { variableOf, type TypeScriptSite } from "./sites";
import { functionNameOf, isCall, plainNameOf } from "./syntax";
import { declaredAt, wrapperOf } from "./wrappers";
import {
  faultOf,
  frameworkUse,
  readZodSchema,
  withoutDerived,
  type Published,
} from "./zod/declared";
import { conversionOf, misuseOf } from "./zod/publish";

export function readSite(site: TypeScriptSite, facts: ProjectFacts, scope: Scope): Outcome {
  const { node, chain } = site;
  const declaration = spanOf(scope.unit);
  if (chain.length > 0 && isCall(node))
    return scope.budget.outcome([readChain(node, chain, declaration, scope) ?? []].flat());
  const all = declaredAt(node, facts, scope);
  const fn = firstOf(all, (declared) => wrapperOf(declared, scope));
  const wrapper =
    fn && (ts.isConstructorDeclaration(fn) ? plainNameOf(fn.parent) : functionNameOf(fn));
  return scope.budget.outcome(
    all.flatMap((declared) => toolOf(declared, declaration, variableOf(node), facts, scope) ?? []),
    wrapper,
  );
}

function toolOf(
  declared: DeclaredTool,
  declaration: Span,
  variable: string | undefined,
  facts: ProjectFacts,
  scope: Scope,
): Tool | undefined {
  const { name, description } = declared;
  if ((name.kind !== "string" && name.kind !== "unknown") || isDerived(name)) return undefined;
  if (!declared.use && isOtherData(declared)) return undefined;
  const published = readSchema(declared, facts, scope);
  if (!published || (name.kind !== "string" && !isOwnSchema(published.schema))) return undefined;
  const { schema } = published;
  const isValidated = published.framework?.runs === "parser";
  const handler = declared.handler
    ? ownHandler(declared, schema, isValidated, declaration, scope)
    : handlerByName(name, schema, declaration, scope, { members: declared.methods, variable });
  return {
    declaration,
    name,
    description,
    ...published,
    handler,
    surroundings: facts.surroundings,
  };
}

/** A schema's `properties` may have a tool's keys, and so may a record that describes tools. */
function isOtherData({ name, description, schema, handler }: DeclaredTool): boolean {
  if (description?.kind === "object") return true;
  const isUntyped =
    schema?.kind === "object" &&
    schema.syntax !== undefined &&
    entryOf(schema, "properties") &&
    !entryOf(schema, "type");
  return name.kind !== "string" && !description && !handler && isUntyped === true;
}

/** Generic glue code is no tool: it has neither a name nor a schema until run time. */
function isOwnSchema(schema: Value): boolean {
  return schema.kind === "unknown"
    ? schema.why === "derived"
    : isDeclaration(unknownValue(schema), schema, false);
}

function readSchema(
  declared: DeclaredTool,
  facts: ProjectFacts,
  scope: Scope,
): Published | undefined {
  const { schema, object, use, name, schemaKey = "", callee } = declared;
  const hasOwnKey = SCHEMA_KEYS.includes(schemaKey);
  // Under this key, some projects keep the whole envelope, which is read where it is written.
  if (
    !use &&
    schemaKey === "schema" &&
    schema &&
    toolInEnvelope(get(schema, "function") ?? schema, "")
  )
    return undefined;
  const fields = entriesOf(schema);
  // `{}`, and an object of things that cannot be read, may be a Zod shape as well as a schema.
  const mayBeShape =
    schema?.kind === "object" &&
    !get(schema, "type") &&
    !conversionOf(schema, scope) &&
    fields.every(({ value }) => value.kind === "unknown") &&
    (fields.length > 0 ||
      callee !== undefined ||
      !hasOwnKey ||
      (schemaKey === "inputSchema" &&
        !facts.hasLowLevelServer &&
        (declared.handler !== undefined || facts.frameworks.length > 0)));
  if (!schema || isDerived(schema) || isShape(schema, scope) || mayBeShape) {
    const isToolLike =
      use ??
      (hasOwnKey ||
        (callee === "tool" && isShape(schema, scope)) ||
        (declared.description !== undefined &&
          (!mayBeShape || isShape(schema, scope) || declared.handler !== undefined)));
    if (!isToolLike) return undefined;
    return (
      readZodSchema(declared, scope) ?? {
        schema: unknownValue(schema ?? name, "derived"),
        framework: use && frameworkUse(use, "unknown"),
      }
    );
  }
  const enveloped = object && toolInEnvelope(object, declared.holder, name);
  const isTool =
    enveloped ??
    use ??
    declared.isDeclared ??
    (looksLikeSchema(schema) &&
      declared.description &&
      (declared.handler ?? /tool|^class$/i.test(callee ?? "")));
  if (!isTool) return undefined;
  const own = enveloped?.schema ?? schema;
  const adapted = scope.adapted.find((each) => sameSpan(each.schema, own));
  const framework =
    use?.framework ?? FRAMEWORKS.find((each) => each.name === adapted?.adapter.framework);
  // The AI SDK shares MCP's key, but sends the tool to whichever provider is chosen.
  const isGuess =
    enveloped?.envelope?.flavour === "mcp" &&
    (facts.imports.includes("ai") || (!get(object, "name") && !declared.handler));
  const flavour =
    framework?.flavour ?? (isGuess ? "plain" : enveloped?.envelope?.flavour) ?? "plain";
  const envelope = {
    ...enveloped?.envelope,
    object: withoutDerived(object ?? objectValue(name, []), scope),
    flavour,
    throughGeminiSdk: facts.imports.includes("@google/genai"),
    isMadeStrict: facts.makesSchemasStrict,
  };
  const at = adapted?.at ?? use?.at ?? entryOf(object, schemaKey)?.key ?? name;
  const isMcp = !framework && flavour === "mcp";
  const lowLevel = isMcp && facts.hasLowLevelServer ? { ...LOW_LEVEL_SERVER, at } : undefined;
  const inBulk =
    isMcp && facts.registersInBulk
      ? ({ name: MCP_SDK.name, title: MCP_SDK.title, runs: "unknown", at } as const)
      : undefined;
  const form = framework?.forms[0];
  const known =
    framework &&
    form &&
    frameworkUse(
      { framework, form, versions: "*", ...use, at },
      adapted?.adapter.runs ?? framework.withJson,
    );
  const isBare =
    use &&
    !use.isGuess &&
    !adapted &&
    own.kind === "object" &&
    own.syntax !== undefined &&
    get(own, "properties")?.kind === "object";
  const misuse = isBare ? misuseOf(use, "json", undefined, schemaKey) : undefined;
  const conversion = conversionOf(own, scope);
  return {
    schema: facts.rewritesSchemas ? withOpenProperties(own) : own,
    derivedFrom: conversion?.derivedFrom,
    fault: misuse ? faultOf(misuse, declared) : conversion?.fault,
    envelope,
    framework: known ?? inBulk ?? lowLevel ?? enveloped?.framework,
  };
}
