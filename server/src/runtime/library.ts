import type { Alias } from "./aliases";
import { publish } from "./builder";
import type { ArgsOf, WithParam } from "./infer";
import { plainJson } from "./plain-json";
import { renderSlots, type SlotError } from "./slots";
import { findSlots } from "./validator";

export type { ArgsOf } from "./infer";
export { renderSlots, type SlotError, type SlotProblem } from "./slots";

export type Schema = Record<string, unknown>;

export type CallResult<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly slots: readonly SlotError[]; readonly repair: string };

export interface OpenAITool {
  type: "function";
  function: { name: string; description: string; parameters: Schema };
}

export interface Tool<Value = unknown> {
  readonly name: string;
  readonly description: string;
  /** The published schema: what the model receives and the validator reads. */
  readonly inputSchema: Schema;
  toOpenAI(): OpenAITool;
  /** Validates parsed arguments, and runs the handler only if they pass. */
  call(args: unknown): Promise<CallResult<Value>>;
}

/** Each call returns a new builder. `Written` tracks its value, to type the handler. */
export interface ToolBuilder<Written = object> {
  /** Adds a required parameter. A type name that is not an alias is published as `string`. */
  param<const Name extends string, const Type extends Alias | (string & {})>(
    name: Name,
    type: Type,
  ): ToolBuilder<WithParam<Written, Name, Type>>;
  /** Replaces everything that was set before. */
  schema<const Next>(schema: Next): ToolBuilder<Next>;
  build<Value>(handler: (args: ArgsOf<Written>) => Value): Tool<Awaited<Value>>;
}

/** Starts a tool with no parameters. */
export function tool(name: string, description: string): ToolBuilder {
  return builder(name, description, {});
}

/** The slot errors of `args` under a published schema. An empty list means that they pass. */
export function validate(schema: unknown, args: unknown): SlotError[] {
  return findSlots(plainJson, schema, args);
}

function builder<Written>(
  name: string,
  description: string,
  written: unknown,
): ToolBuilder<Written> {
  return {
    param: (param, type) =>
      builder(name, description, plainJson.withEntries(written, [[param, type]])),
    schema: (schema) => builder(name, description, schema),
    build(handler) {
      const inputSchema = publish(plainJson, written) as Schema;
      return {
        name,
        description,
        inputSchema,
        toOpenAI: () => ({
          type: "function",
          function: { name, description, parameters: inputSchema },
        }),
        async call(args) {
          const slots = validate(inputSchema, args);
          if (slots.length > 0) return { ok: false, slots, repair: renderSlots(slots) };
          return { ok: true, value: await handler(args as ArgsOf<Written>) };
        },
      };
    },
  };
}
