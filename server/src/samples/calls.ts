import { parseEmbedded } from "../languages/json/embedded";
import { problemIn } from "../languages/json/parse";
import { firstOf } from "../model/collections";
import type { Problem } from "../model/finding";
import {
  childrenOf,
  computedAt,
  objectValue,
  stringOf,
  type StringValue,
  type Value,
} from "../model/value";
import type { Item } from "./items";

export interface Call {
  /** The object that spells it out, with its wrapper if it has one. */
  readonly item: Value;
  readonly name: StringValue | undefined;
  /** Undefined when the call has none, which a host takes for `{}`. */
  readonly args: Value | undefined;
  readonly expect: Value | undefined;
  readonly source: StringValue | undefined;
  /** The log itself says that it is a call, where otherwise only its keys suggest so. */
  readonly isMarked: boolean;
  /** What the provider calls it, by which a log's later mentions of it are known. */
  readonly id?: string | undefined;
  /** It is a `tools/call` request of MCP, where text does not stand for an object. */
  readonly isRequest?: boolean;
  /** Why its arguments are not known, as a clause. */
  readonly doubt?: string | undefined;
}

export function expectsReject(call: Call | undefined): boolean {
  return stringOf(call?.expect) === "reject";
}

export function bareCall(args: Value): Call {
  return {
    item: args,
    name: undefined,
    args,
    expect: undefined,
    source: undefined,
    isMarked: false,
  };
}

/** The arguments as the host would hand them to the validator, or why it would not get that far. */
export function argumentsOf(call: Call): Item {
  const { args, item } = call;
  if (call.doubt !== undefined) {
    const message = `This call is not checked, because ${call.doubt}.`;
    return { value: item, problem: { kind: "unreadable", at: call.name ?? item, message } };
  }
  if (!args) return { value: objectValue(computedAt(call.name ?? item), []) };
  if (args.kind !== "string" || args === item || call.isRequest)
    return { value: args, problem: refusal(args, 1) };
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
