import type { Settings, Validator } from "../model/settings";
import type { Tool } from "../model/tool";
import { get, isSettled, stringOf, type Value } from "../model/value";
import { typeNames } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { withUsualNames } from "./gemini-spelling";
import { isJsonType, type JsonType } from "./keywords";
import { walk, type SchemaTree } from "./walk";

/** What every judgement of a tool needs beside the tool. */
export interface Host {
  readonly settings: Settings;

  /** Takes our own failures, which cost only the findings of the step that failed. */
  readonly logFailure: (step: string, error: unknown) => void;
}

/** A tool's published schema, walked, with the assumptions that it is judged under. */
export interface Outline extends SchemaTree {
  readonly tool: Tool;
  readonly host: Host;
  readonly validator: Validator;
  /** Gemini's `parameters` allow upper-case types and counts in quotes. */
  readonly geminiDialect: boolean;
}

export function outlineOf(tool: Tool, host: Host, schema = tool.schema): Outline {
  const flavour = tool.envelope?.flavour;
  const couldBeGemini = flavour === undefined || flavour === "plain";
  const geminiDialect =
    flavour === "gemini" ||
    (couldBeGemini && !tool.chain && stringOf(get(schema, "type")) === "OBJECT") ||
    (host.settings.targets?.includes("gemini") ?? false);
  const { root, nodes, uses } = walk(flavour === "gemini" ? withUsualNames(schema) : schema);
  return { root, nodes, uses, tool, host, validator: host.settings.validator, geminiDialect };
}

/** The type that a name stands for in this tool's dialect. */
export function typeNamed(name: string, outline: Outline): JsonType | undefined {
  const plain = outline.geminiDialect && name === name.toUpperCase() ? name.toLowerCase() : name;
  return isJsonType(plain) ? plain : undefined;
}

/** A schema's types. Undefined when it names none, or one that is invalid or unknown. */
export function typesOf(schema: Value, outline: Outline): JsonType[] | undefined {
  const type = get(schema, "type");
  const types = typeNames(valueJson, type).map((name) => typeNamed(name, outline));
  const valid = types.length > 0 && isSettled(type) && types.every((name) => name !== undefined);
  return valid ? types : undefined;
}
