import { identityOf, type Handler, type Parse, type Parser } from "./handler";
import type { Json } from "./json";
import type { PydanticSchema } from "./python-type";
import type { RustType } from "./rust-type";
import { contains, locate, spanOf, type Span } from "./span";
import {
  unknownText,
  type ObjectValue,
  type StringValue,
  type UnknownValue,
  type Value,
  type Written,
} from "./value";
import type { ZodIssue, ZodSchema } from "./zod-schema";

export interface Tool {
  readonly declaration: Span;
  readonly name: StringValue | UnknownValue;
  readonly description?: Value | undefined;
  /** What the model receives. */
  readonly schema: Value;
  /** Present where the schema goes through the builder; any other is published as written. */
  readonly chain?: Chain | undefined;
  readonly envelope?: Envelope | undefined;
  readonly handler?: Handler | undefined;
  /** The framework that it is declared for, where that is known. */
  readonly framework?: FrameworkUse | undefined;
  readonly surroundings?: Surroundings | undefined;
  /** What the published schema was made from, where it is not written out. */
  readonly derivedFrom?: ZodSchema | RustType | PydanticSchema | undefined;
  readonly fault?: PublishingFault | undefined;
  /** The same tool under the oldest releases that its project allows, where those behave another way. */
  readonly alternative?: Tool | undefined;
  /** A schema in a file of its own, and named after it. */
  readonly bare?: boolean;
  /** It has a syntax error, so what was read may serve hovers and completion but not rules. */
  readonly hasProblem?: boolean;
  /** Each name that was followed to read it. */
  readonly references?: readonly Reference[];
}

export interface FrameworkUse {
  readonly name: string;
  readonly title: string;
  readonly at: Span;
  /** What it runs on the arguments. */
  readonly runs: "nothing" | "schema" | "copilot" | "parser" | "unknown";
  /** It runs Python's jsonschema package, before any parser. */
  readonly runsJsonschema?: boolean;
  /** The text that the model gets for a rejected call. */
  readonly repair?: ((rejection: Rejected) => string) | undefined;
}

/** What goes wrong when a schema is handed to what publishes it. */
export interface PublishingFault {
  /** `refused`: the framework throws where the tool is defined. `uncallable`: it is published, and valid calls fail. */
  readonly effect: "hidden" | "broken" | "lossy" | "unpublishable" | "refused" | "uncallable";
  /** A sentence. */
  readonly says: string;
  readonly at: Span;
  /** The schema's expression, and what it should be instead. */
  readonly remedy?:
    | { readonly at: Span; readonly needs: "shape" | "object" | "inputSchema" | "call" | "pattern" }
    | undefined;
}

export interface Rejected {
  readonly tool: string;
  readonly args: Json;
  /** serde's error, or the first of a JSON Schema validator. */
  readonly message: string;
  readonly issues: readonly ZodIssue[];
}

/**
 * What the file around a tool says about its validator. `traffic` is a server's reply or a logged
 * request. The last three are projects, by what they depend on at run time.
 */
export type Surroundings = "no-project" | "traffic" | "plain" | "framework" | "validator";

export interface Reference {
  readonly name: string;
  readonly use: Span;
  readonly definition: Span;
}

/** How the builder takes its value. `ambiguous` is an object schema only in newer releases. */
export type Notation = "full" | "ambiguous" | "shorthand" | "non-object" | "unknown";

export interface Chain {
  /** The `tool` of `tool(..)`, or what stands for it. */
  readonly start?: Span | undefined;
  readonly steps: readonly Step[];
  /** The `build` of `.build(..)`. */
  readonly build?: Span | undefined;
  /** The builder's value after the last step. */
  readonly written: Value;
  readonly notation: Notation;
}

export interface MethodCall {
  /** From the dot to the closing parenthesis. */
  readonly whole: Span;
  readonly method: Written;
}

export interface ParamStep {
  readonly kind: "param";
  readonly call: MethodCall;
  readonly name: Value;
  readonly type: Value;
}

export interface SchemaStep {
  readonly kind: "schema";
  /** Undefined where the value is handed over directly, as in `Tool::new`. */
  readonly call?: MethodCall | undefined;
  readonly value: Value;
}

/** The builder is used in a way that cannot be followed, such as in a loop. */
export interface UnknownStep {
  readonly kind: "unknown";
  readonly at: Span;
}

export type Step = ParamStep | SchemaStep | UnknownStep;

export type Flavour =
  | "anthropic"
  | "bedrock"
  | "gemini"
  | "gemini-json-schema"
  | "mcp"
  | "openai-chat"
  | "openai-responses"
  | "plain"
  | "vscode";

/** The object around a schema that names the tool. */
export interface Envelope {
  readonly object: ObjectValue;
  readonly flavour: Flavour;
  /** The schema is JSON text in a string. */
  readonly schemaText?: StringValue | undefined;
  /** Google's SDK rewrites the schema before it sends it. */
  readonly throughGeminiSdk?: boolean;
  /** The VS Code extension has the proposal that lifts the ban on reserved prefixes. */
  readonly isPrivileged?: boolean;
  /** The project has code that brings schemas into the form that strict mode asks for. */
  readonly isMadeStrict?: boolean;
}

export function nameOf(tool: Tool): string | undefined {
  return tool.name.kind === "string" ? tool.name.value : undefined;
}

/** Whether the arguments are parsed with the very type or Zod schema that the published schema comes from. */
export function isSourceOfSchema({ parser }: Parse, tool: Tool): boolean {
  const source = parserOf(tool);
  const isPlain = source?.kind === "serde" && source.type.kind !== "named";
  return source !== undefined && !isPlain && identityOf(source) === identityOf(parser);
}

/** What would parse a call by the source of the published schema. */
export function parserOf({ derivedFrom }: Tool): Parser | undefined {
  if (!derivedFrom) return undefined;
  if ("major" in derivedFrom) return { kind: "zod", schema: derivedFrom };
  return "model" in derivedFrom
    ? { kind: "pydantic", schema: derivedFrom }
    : { kind: "serde", type: derivedFrom };
}

/** The name, or the expression that gives it at run time. */
export function labelOf(tool: Tool): string {
  return tool.name.kind === "string" ? tool.name.value : `<${unknownText(tool.name)}>`;
}

/** Of two readings of one tool, the one with a readable schema and a framework has less of it. */
export function ignoranceOf({ framework, schema }: Tool): number {
  return 2 * Number(schema.kind === "unknown") + Number(!framework);
}

export function fileOf(tool: Tool): string {
  return tool.declaration.unit.file;
}

/** The place in a tool's own file that leads to some text of it: that text, or the name that brings it in. */
export function useSiteOf(at: Span, tool: Tool): Span {
  const places = new Set([at]);
  for (const place of places) {
    if (place.unit.file === fileOf(tool)) return place;
    for (const { use, definition } of tool.references ?? []) {
      if (contains(locate(definition), locate(place))) places.add(use);
    }
  }
  return spanOf(tool.declaration.unit, tool.declaration.start, tool.declaration.start + 1);
}
