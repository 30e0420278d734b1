import subset from "semver/ranges/subset";
import { RIG, RMCP, RUST_MCP_SDK } from "../../frameworks/rust";
import { only } from "../../model/collections";
import { capitalise } from "../../model/phrasing";
import type { Attribute, Field, RustType } from "../../model/rust-type";
import { isSkipped, variantName } from "../../model/serde-names";
import { spanOf, textOf, type Span } from "../../model/span";
import type { Envelope, Tool } from "../../model/tool";
import {
  computedAt,
  entryOf,
  objectValue,
  stringValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { fromDraft } from "../drafts";
import { readLead, readOption } from "./attributes";
import { patternOf } from "./bindings";
import { HandlerFinder, parsedOnly } from "./handlers/handlers";
import { Kind } from "./kind";
import { deriveForMcpSdk } from "./mcp-sdk-derive";
import { deriveSchema } from "./schemars/calls";
import type { CrateVersions } from "./cargo";
import { put } from "./schemars/keywords";
import { defaultSettings, rmcpSettings } from "./schemars/settings";
import { compactText, keptText, runAt, tokenAt, type Scope } from "./scope";
import type { RustSite } from "./sites";
import { asName } from "./tool-name";
import { readFields, readType } from "./types";

/** A function or a struct with `#[tool]` or its like, whose schema comes from its types. */
export function readAttribute(site: RustSite, attribute: number, fn: number, scope: Scope): Tool {
  const { tokens } = scope;
  const inside = tokens.inside(attribute);
  const opener = tokens.seek(inside.from, Kind.OpenParen, Kind.OpenParen, inside.to);
  const options =
    opener < inside.to ? tokens.args(opener).map((run) => readOption("tool", run, scope)) : [];
  const option = (name: string): Attribute | undefined =>
    options.find((each) => each.name === name);
  const at = tokenAt(scope, opener - 1);
  const name = asName(
    option("name")?.value ??
      stringValue(tokenAt(scope, fn + 1), keptText(scope, fn + 1).replace(/^r#/, "")),
    site,
    scope,
  );
  const description = option("description")?.value ?? readLead(site.from, scope).docs;
  const isRig =
    textOf(at) === "tool"
      ? scope.facts.usesRig && !scope.facts.usesRmcp
      : /^(rig_tool|tool_macro)$/.test(textOf(at));
  const read = (): FromSignature | undefined =>
    isRig
      ? fromRigSignature(fn, option, at, scope)
      : fromRmcpSignature(site, fn, option("input_schema")?.value, at, scope);
  const isOnType = textOf(at) === "mcp_tool" && tokens.is(fn, "struct");
  const typed = (tokens.is(fn, "fn") && read()) || (isOnType ? fromMcpSdkType(fn, at, scope) : {});
  return {
    declaration: runAt(scope, site),
    name,
    description,
    schema: unknownValue(at, "derived"),
    ...typed,
  };
}

type FromSignature = Pick<Tool, "schema" | "framework" | "handler" | "envelope">;

export function mcpEnvelope(at: Span): Envelope {
  return { object: objectValue(computedAt(at), []), flavour: "mcp" };
}

function fromMcpSdkType(keyword: number, at: Span, scope: Scope): FromSignature {
  const type = readType({ from: keyword + 1, to: keyword + 2 }, scope);
  const schema = deriveForMcpSdk(type, scope.facts.versions.mcpSdk);
  const parse = { path: [], parser: { kind: "serde", type }, at: type.at } as const;
  return {
    schema,
    envelope: mcpEnvelope(at),
    framework: { ...RUST_MCP_SDK, at },
    handler:
      new HandlerFinder(schema, keyword, scope, true).ofType(keyword, parse) ??
      parsedOnly(parse, type.at),
  };
}

function fromRmcpSignature(
  site: RustSite,
  fn: number,
  given: Value | undefined,
  at: Span,
  scope: Scope,
): FromSignature | undefined {
  const { tokens } = scope;
  const { versions } = scope.facts;
  const { params } = scope.file.items.signature(fn);
  const position = params.findIndex((run) => /:(\w+::)*Parameters</.test(compactText(run, scope)));
  const parameter = params[position];
  const isOlderForm =
    subset(versions.rmcp, "<0.3.0") ||
    params.some(({ from }) => tokens.kind(from) === Kind.Hash && tokens.is(from + 2, "tool"));
  if (isOlderForm || (!parameter && !scope.facts.usesRmcp)) return undefined;
  const written = parameter && { from: patternOf(parameter, tokens).to + 1, to: parameter.to };
  const type = written && readType(written, scope);
  const derived = (): Value =>
    type
      ? deriveSchema(type, rmcpSettings(versions, "input"), scope)
      : withoutParameters(versions, at);
  const schema = given ?? derived();
  const parse =
    written &&
    type &&
    ({
      path: [],
      parser: { kind: "serde", type },
      at: runAt(scope, written),
    } as const);
  return {
    schema,
    envelope: mcpEnvelope(at),
    framework: { ...RMCP, at },
    handler:
      parse &&
      new HandlerFinder(schema, fn, scope, true).ofTyped(fn, { args: [String(position)], parse }),
  };
}

/** Before 0.7 rmcp derives it from an empty struct, whose annotations are left out here. */
function withoutParameters({ rmcp }: CrateVersions, at: Span): Value {
  if (subset(rmcp, "<0.7.0")) return fromDraft({ type: "object" }, at);
  return fromDraft(subset(rmcp, "<0.8.0") ? {} : { type: "object", properties: {} }, at);
}

/** rig makes a struct of the function's parameters. */
function fromRigSignature(
  fn: number,
  option: (name: string) => Attribute | undefined,
  at: Span,
  scope: Scope,
): FromSignature | undefined {
  const { tokens } = scope;
  const nameAt = tokenAt(scope, fn + 1);
  if (subset(scope.facts.versions.rig, "<0.41.0")) return undefined;
  const all = readFields(tokens.seek(fn, Kind.OpenParen), scope, scope.generics, "named").fields;
  const isArgument = ({ head, type }: Field): boolean =>
    !/ToolContext|rig\(context/.test(head.unit.text.slice(head.start, type.at.end));
  const required = option("required")?.inner.map(({ name }) => name);
  const fields = all.filter(isArgument).map((field): Field => {
    const text = option("params")?.inner.find(({ name }) => name === field.name)?.value;
    const isRequired = required?.includes(field.name) ?? field.type.kind !== "option";
    const fallback = {
      family: "serde",
      name: "default",
      at: computedAt(field.at),
      holder: field.at,
      removal: field.at,
      value: undefined,
      inner: [],
    };
    const docs =
      text?.kind === "string"
        ? text
        : (field.docs ?? stringValue(computedAt(field.at), `Parameter ${field.name}`));
    return { ...field, docs, attributes: isRequired ? [] : [fallback] };
  });
  const name = `${textOf(nameAt).split("_").map(capitalise).join("")}Parameters`;
  const definition = {
    name,
    at: nameAt,
    head: at,
    attributes: [],
    derives: ["Deserialize", "JsonSchema"],
    docs: undefined,
    body: { style: "named", fields },
  } as const;
  const type: RustType = { kind: "named", definition, at: nameAt };
  const derived = deriveSchema(
    type,
    defaultSettings({ ...scope.facts.versions, schemars: "*" }),
    scope,
  );
  const schema = entryOf(derived, "required") ? derived : put(derived, "required", [], at);
  const parse = { path: [], parser: { kind: "serde", type }, at: nameAt } as const;
  const names = all.map((field) => (isArgument(field) ? field.name : undefined));
  return {
    schema,
    framework: { ...RIG, at },
    handler: new HandlerFinder(schema, fn, scope, true).ofTyped(fn, {
      args: [],
      parse,
      fields: names,
    }),
  };
}

/** An enum that is tagged as a call is, so that each variant is a tool. */
export function readVariantTools(keyword: number, scope: Scope): Tool[] {
  const whole = readType({ from: keyword + 1, to: keyword + 2 }, scope);
  const owner = whole.kind === "named" ? whole.definition : undefined;
  if (owner?.body.style !== "enum" || !owner.derives.includes("JsonSchema")) return [];
  return owner.body.variants
    .filter((variant) => !isSkipped(variant))
    .map((variant): Tool => {
      const { at, docs, fields, style } = variant;
      const body = { style: "named", fields } as const;
      const own: RustType = {
        kind: "named",
        at,
        definition: {
          ...variant,
          attributes: variant.attributes.filter(({ name }) => name === "rename_all"),
          derives: owner.derives,
          docs: undefined,
          body,
        },
      };
      const type = (style === "tuple" && only(fields)?.type) || own;
      return {
        declaration: spanOf(
          at.unit,
          variant.head.start,
          Math.max(at.end, fields.at(-1)?.type.at.end ?? 0),
        ),
        name: stringValue(computedAt(at), variantName(variant, owner)),
        description: docs,
        schema: deriveSchema(type, defaultSettings(scope.facts.versions), scope),
        handler: parsedOnly({ path: [], parser: { kind: "serde", type }, at: owner.at }, at),
      };
    });
}
