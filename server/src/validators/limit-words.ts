import { printJson } from "../model/json";
import { code, countOf, listOf } from "../model/phrasing";
import { isComplete, itemsOf, stringsOf, type Entry, type Value } from "../model/value";

interface Words {
  /** Completes "can reach the handler ...". */
  readonly breach: (value: Value) => string;
  /** A sentence for a description, where the limit can be put in one. */
  readonly promise?: (value: Value) => string;
}

function text(value: Value): string {
  return value.kind === "string" ? value.value : printJson(value);
}

function bound(breach: string, promise: string, one?: string, many?: string): Words {
  const amount = (value: Value): string =>
    one === undefined ? text(value) : countOf(Number(text(value)), one, many);
  return {
    breach: (value) =>
      `${breach} ${text(value)}` === "with fewer than 1" ? "empty" : `${breach} ${amount(value)}`,
    promise: (value) => `${promise} ${amount(value)}.`,
  };
}

const WORDS = new Map<string, Words>(
  Object.entries({
    minimum: bound("below", "At least"),
    maximum: bound("above", "At most"),
    exclusiveMinimum: bound("at or below", "Greater than"),
    exclusiveMaximum: bound("at or above", "Less than"),
    multipleOf: bound("without being a multiple of", "A multiple of"),
    minLength: bound("with fewer than", "At least", "character"),
    maxLength: bound("with more than", "At most", "character"),
    minItems: bound("with fewer than", "At least", "item"),
    maxItems: bound("with more than", "At most", "item"),
    minProperties: bound("with fewer than", "At least", "property", "properties"),
    maxProperties: bound("with more than", "At most", "property", "properties"),
    pattern: {
      breach: (value) => `without matching ${code(text(value))}`,
      promise: (value) => `Must match ${text(value)}`,
    },
    format: {
      breach: (value) => `without being a valid ${code(text(value))}`,
      promise: (value) => `Format: ${text(value)}.`,
    },
    const: {
      breach: (value) => `as something other than ${code(printJson(value))}`,
      promise: (value) => `Always ${printJson(value)}.`,
    },
    uniqueItems: { breach: () => "with repeated items", promise: () => "No repeated items." },
    default: { breach: () => "", promise: (value) => `Defaults to ${printJson(value)}.` },
    enum: {
      breach: () => "with a value that is not listed",
      promise: (value) =>
        `One of ${itemsOf(value)
          .map((item) => printJson(item))
          .join(", ")}.`,
    },
    required: { breach: (value) => `without ${listOf(stringsOf(value).map(code), "or")}` },
    type: { breach: () => "with any type" },
    items: { breach: () => "with items of any kind" },
    properties: { breach: () => "with anything in its properties" },
    additionalProperties: { breach: () => "with any undeclared properties" },
    anyOf: { breach: () => "without matching any branch" },
    oneOf: { breach: () => "without matching exactly one branch" },
    allOf: { breach: () => "without matching every branch" },
    not: { breach: () => "in the form that it forbids" },
    $ref: { breach: (value) => `without matching ${code(text(value))}` },
  } satisfies Record<string, Words>),
);

export function breachOf({ name, value }: Entry): string {
  const words = isComplete(value) || value.kind === "object" ? WORDS.get(name) : undefined;
  return words?.breach(value) ?? "in breach of it";
}

export function promiseOf({ name, value }: Entry): string | undefined {
  return isComplete(value) ? WORDS.get(name)?.promise?.(value) : undefined;
}
