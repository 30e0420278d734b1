import { documentsOf } from "../languages/json/documents";
import { parseEmbedded } from "../languages/json/embedded";
import { parseSpan, problemIn } from "../languages/json/parse";
import { firstOf } from "../model/collections";
import type { Problem } from "../model/finding";
import { spanOf, wholeFile, type SourceFile } from "../model/span";
import {
  childrenOf,
  computedAt,
  entryOf,
  get,
  objectValue,
  stringOf,
  type StringValue,
  type Value,
} from "../model/value";

export function isSampleFile(file: string): boolean {
  return /\.args\.json[cl]?$/.test(file);
}

/** One item of a sample file: a call in some provider's form, or bare arguments. */
export interface Item {
  readonly value: Value;
  /** The text does not parse, so there is nothing to judge. */
  readonly problem?: Problem | undefined;
}

export function* readItems(source: SourceFile): Generator<Item> {
  const unit = wholeFile(source);
  for (const { start, end } of documentsOf(source)) {
    const parsed = parseSpan(spanOf(unit, start, end));
    const problem = problemIn(parsed, source.file);
    if (parsed.value.kind !== "array" || problem) yield { value: parsed.value, problem };
    else for (const value of parsed.value.items) yield { value };
  }
}

export interface Call {
  readonly name: StringValue | undefined;
  /** Undefined when the call has none, which a host takes for `{}`. */
  readonly args: Value | undefined;
  readonly expectsReject: boolean;
  readonly source: StringValue | undefined;
}

const WRAPPERS = ["function", "functionCall", "function_call", "toolUse", "params"];
const ARGUMENT_KEYS = ["arguments", "input", "args"];

function asString(value: Value | undefined): StringValue | undefined {
  return value?.kind === "string" ? value : undefined;
}

/** The call that an item spells out, if it names a tool or has a key for arguments. */
export function callIn(item: Value): Call | undefined {
  const inner = WRAPPERS.map((key) => get(item, key)).find((each) => asString(get(each, "name")));
  const call = inner ?? item;
  const name = asString(get(call, "name"));
  const key = ARGUMENT_KEYS.find((each) => entryOf(call, each));
  if (!name && key !== "arguments") return undefined;
  return {
    name,
    args: key === undefined ? undefined : get(call, key),
    expectsReject: stringOf(get(item, "expect") ?? get(call, "expect")) === "reject",
    source: asString(get(item, "source") ?? get(call, "source")),
  };
}

export function bareCall(args: Value): Call {
  return { name: undefined, args, expectsReject: false, source: undefined };
}

/** The arguments as the host would hand them to the validator, or why it would not get that far. */
export function argumentsOf(call: Call, item: Value): Item {
  const { args } = call;
  if (!args) return { value: objectValue(computedAt(call.name ?? item), []) };
  if (args.kind !== "string" || args === item) return { value: args, problem: refusal(args, 1) };
  const parsed = parseEmbedded(args);
  return { value: parsed.value, problem: problemIn(parsed, "") ?? refusal(parsed.value, 1) };
}

const SERDE_DEPTH = 128;
const LONE_SURROGATE = /\p{Surrogate}/u;

function refusal(value: Value, depth: number): Problem | undefined {
  const refused = (what: string): Problem => ({
    kind: "syntax",
    at: value,
    message: `serde_json refuses ${what}, so this call never reaches the validator.`,
  });
  if (value.kind === "number" && !Number.isFinite(value.value))
    return refused("a number this large");
  if (value.kind === "string" && LONE_SURROGATE.test(value.value))
    return refused("a lone surrogate");
  if (value.kind !== "object" && value.kind !== "array") return undefined;
  if (depth >= SERDE_DEPTH) return refused(`${SERDE_DEPTH} levels of nesting`);
  const keys = value.kind === "object" ? value.entries.map((entry) => entry.key) : [];
  return firstOf([...keys, ...childrenOf(value)], (child) => refusal(child, depth + 1));
}
