import { COPILOT } from "../frameworks/copilot";
import { isKind } from "../model/collections";
import type { Flavour, Tool } from "../model/tool";
import {
  entriesOf,
  entryOf,
  get,
  isSettled,
  stringOf,
  type Entry,
  type ObjectValue,
  type Value,
} from "../model/value";
import { keywordNamed } from "../schema/keywords";
import { parseEmbedded } from "./json/embedded";

/** Keys that only a tool's declaration has. */
export const SCHEMA_KEYS: readonly string[] = ["inputSchema", "input_schema"];

/** Keys that other objects have too, so their value has to look like a schema. */
export const PARAMETER_KEYS: readonly string[] = [
  "parametersJsonSchema",
  "parameters_json_schema",
  "parameters",
];

export const ALL_KEYS = [...SCHEMA_KEYS, ...PARAMETER_KEYS];

export function looksLikeSchema(value: Value): boolean {
  if (value.kind === "unknown") return value.why === "derived";
  // In a table of parameters, an object under `type` is a parameter of that name.
  return (
    (get(value, "type")?.kind ?? "object") !== "object" ||
    entryOf(value, "properties") !== undefined
  );
}

function isAllRunTime(schema: Value): boolean {
  const properties = get(schema, "properties");
  const isWrittenOut =
    properties?.kind === "object" &&
    /^(rust-macro|typescript|python)$/.test(properties.syntax ?? "");
  return !isWrittenOut && !isSettled(properties) && entriesOf(properties).length === 0;
}

/** Whether a name and a schema make a tool. Generic glue code has neither until run time. */
export function isDeclaration(name: Value, schema: Value, onlyToolsHaveIt: boolean): boolean {
  if (name.kind !== "string" && name.kind !== "unknown") return false;
  if (looksLikeSchema(schema)) return name.kind === "string" || !isAllRunTime(schema);
  return onlyToolsHaveIt && name.kind === "string" && isKind(schema, "object", "unknown");
}

/** The tool that an object declares. `holder` is the key that it, or its array, stands under. */
export function toolInEnvelope(
  object: Value,
  holder: string,
  name = get(object, "name"),
): Tool | undefined {
  if (object.kind !== "object" || !name) return undefined;
  for (const key of ALL_KEYS) {
    const entry = entryOf(object, key);
    if (!entry) continue;
    const wrapped = key === "inputSchema" && !looksLikeSchema(entry.value);
    const bedrock = wrapped ? get(entry.value, "json") : undefined;
    const written = bedrock ?? entry.value;
    const isOwnKey = SCHEMA_KEYS.includes(key);
    const schemaText =
      isOwnKey && written.kind === "string" && written.value.startsWith("{") ? written : undefined;
    const schema = schemaText ? parseEmbedded(schemaText).value : written;
    const flavour = bedrock ? "bedrock" : flavourOf(object, entry, holder);
    if (
      !isDeclaration(name, schema, isOwnKey) ||
      (flavour === "plain" && !isToolLike(object, schema))
    )
      continue;
    return {
      declaration: object,
      name: name as Tool["name"],
      description: get(object, "description") ?? get(object, "modelDescription"),
      schema,
      envelope: { object, flavour, schemaText },
      framework: flavour === "vscode" ? { ...COPILOT, at: entry.key } : undefined,
    };
  }
  return undefined;
}

/** Workflows, plug-ins and calls also have `name` and `parameters`. Their `type` tells them from tools. */
function isToolLike(object: ObjectValue, schema: Value): boolean {
  if (schema.kind === "unknown" || entryOf(schema, "properties")) return true;
  const kind = stringOf(get(object, "type"));
  if (kind !== undefined) return /function|tool|custom/i.test(kind);
  return entriesOf(schema).every(({ name, value }) => keywordNamed(name) ?? entryOf(value, "type"));
}

/** MCP's Python types also write `input_schema`. These fields tell them from Anthropic's tools. */
const ONLY_MCP = ["title", "annotations", "output_schema", "icons", "execution", "meta", "_meta"];

function flavourOf(object: ObjectValue, { name: key }: Entry, holder: string): Flavour {
  if (key === "input_schema")
    return ONLY_MCP.some((each) => entryOf(object, each)) ? "mcp" : "anthropic";
  if (/^parameters_?json/i.test(key)) return "gemini-json-schema";
  if (key === "inputSchema") {
    const contributed = holder === "languageModelTools" || entryOf(object, "modelDescription");
    return contributed ? "vscode" : "mcp";
  }
  if (holder === "function") return "openai-chat";
  if (/^function_?declarations$/i.test(holder)) return "gemini";
  return stringOf(get(object, "type")) === "function" ? "openai-responses" : "plain";
}
