import { toolInEnvelope } from "../languages/envelope";
import { parseEmbedded } from "../languages/json/embedded";
import { firstOf, groupBy } from "../model/collections";
import { printJson } from "../model/json";
import {
  computedAt,
  entriesOf,
  entryOf,
  get,
  stringOf,
  stringValue,
  type ObjectValue,
  type StringValue,
  type Value,
} from "../model/value";
import { fromAttributes } from "./attributes";
import { argumentsOf, bareCall, type Call } from "./calls";
import {
  ARGUMENT_KEYS,
  CALL_KEYS,
  CALL_TYPES,
  FLAT_ARGUMENTS,
  FLAT_NAME,
  ID_KEYS,
  NAME_KEYS,
  OTHER_KEYS,
  OTHER_TYPES,
  STREAM_PIECES,
  TRAFFIC_KEYS,
  WRAPPER_KEYS,
} from "./log-forms";

/** Where a value stands in a log's item. */
interface Position {
  /** The key that it, or its array, stands under. Empty at the top. */
  readonly key: string;
  readonly parent: Value | undefined;
  readonly isMarked: boolean;
  readonly isPiece: boolean;
}

const TOP: Position = { key: "", parent: undefined, isMarked: false, isPiece: false };

/** The calls at any depth of one item of a log. A call that the item repeats is given once. */
export function findCalls(item: Value, isTool: (name: string) => boolean): Call[] {
  function search(value: Value, position: Position): Call[] {
    if (value.kind === "string") return inJsonText(value, position);
    if (value.kind === "array") {
      const attributes = fromAttributes(value);
      return (attributes ? [attributes] : value.items).flatMap((each) => search(each, position));
    }
    if (value.kind !== "object" || isSomethingElse(value, position)) return [];
    const flat = flattenedCalls(value);
    if (flat.length > 0) return flat;
    const own = callOn(value, position, item);
    if (own && (own.isMarked || isTool(own.name?.value ?? ""))) return [own];
    // A trace's span also has a name and an input. The real calls are inside the input.
    const inner = value.entries.flatMap((entry) =>
      OTHER_KEYS.test(entry.name) ? [] : search(entry.value, below(value, entry.name, position)),
    );
    const isOwnTheCall = own && (own.args ? !inner.some(isCertain) : inner.length === 0);
    return isOwnTheCall ? [own] : inner;
  }

  function inJsonText(text: StringValue, position: Position): Call[] {
    if (!/^\s*[[{][^]*"/.test(text.value)) return [];
    const { value, problem } = parseEmbedded(text);
    return problem ? [] : search(value, position);
  }

  const isCertain = (call: Call): boolean => call.isMarked || isTool(call.name?.value ?? "");
  const calls = search(item, TOP);
  return calls.length < 2
    ? calls
    : [...groupBy(calls, identityOf).values()].flatMap((same) => same.slice(0, 1));
}

function below(parent: Value, key: string, { isMarked, isPiece }: Position): Position {
  const isRequest = key === "params" && stringOf(get(parent, "method")) === "tools/call";
  return {
    key,
    parent,
    isMarked: isRequest || CALL_KEYS.test(key) || (isMarked && key === "function"),
    isPiece: isPiece || STREAM_PIECES.test(key),
  };
}

function isSomethingElse(object: Value, { key }: Position): boolean {
  const method = stringOf(get(object, "method"));
  const isRpc = entryOf(object, "jsonrpc") !== undefined || method?.startsWith("prompts/") === true;
  const type = stringOf(get(object, "type")) ?? "";
  return (
    (isRpc && method !== "tools/call") ||
    /^(tool|function)$/.test(stringOf(get(object, "role")) ?? "") ||
    (OTHER_TYPES.test(type) && !uiPartName(object)) ||
    toolInEnvelope(object, key) !== undefined
  );
}

function textAt(object: Value | undefined, key: string): StringValue | undefined {
  const value = get(object, key);
  return value?.kind === "string" ? value : undefined;
}

/** The AI SDK's UI messages put the name in the type, as `tool-NAME`. */
function uiPartName(object: Value): StringValue | undefined {
  const type = textAt(object, "type");
  const isPart = type?.value.startsWith("tool-") && entryOf(object, "state");
  return type && isPart
    ? stringValue(computedAt(type), type.value.slice("tool-".length))
    : undefined;
}

function callOn(object: Value, position: Position, top: Value): Call | undefined {
  const { key, parent, isPiece } = position;
  const partName = uiPartName(object);
  const name = partName ?? firstOf(NAME_KEYS, (each) => textAt(object, each));
  const holder = firstOf(ARGUMENT_KEYS, (each) => entryOf(object, each));
  const item = parent && WRAPPER_KEYS.includes(key) ? parent : object;
  const isMarked =
    position.isMarked ||
    partName !== undefined ||
    CALL_TYPES.test(stringOf(get(object, "type")) ?? "");
  const holdsObject =
    holder?.value.kind === "object" || /^\s*\{/.test(stringOf(holder?.value) ?? "");
  const isDefinition =
    holder?.name === "parameters" && entryOf(object, "description") !== undefined;
  // Only a whole item may leave out its name or its arguments without being marked as a call.
  const isCall = name
    ? isMarked || (!isDefinition && (item === top || holdsObject))
    : object === top && holder?.name === "arguments";
  if (!isCall) return undefined;
  return {
    item,
    name,
    args: holder?.value,
    expect: get(item, "expect") ?? get(object, "expect"),
    source: textAt(item, "source") ?? textAt(object, "source"),
    isMarked,
    isPiece,
  };
}

function flattenedCalls(attributes: ObjectValue): Call[] {
  return attributes.entries.flatMap(({ name: key, value: name }) => {
    const prefix = key.includes(".") ? FLAT_NAME.exec(key)?.[1] : undefined;
    if (prefix === undefined || name.kind !== "string") return [];
    // Tracers leave the arguments out unless they are told to record content.
    const args = firstOf(FLAT_ARGUMENTS, (ending) => get(attributes, prefix + ending));
    return args ? { ...bareCall(args), item: attributes, name, isMarked: true } : [];
  });
}

function identityOf(call: Call): unknown {
  const id = firstOf(ID_KEYS, (key) => stringOf(get(call.item, key)));
  return id === undefined
    ? call
    : `${id} ${call.name?.value ?? ""} ${printJson(argumentsOf(call).value)}`;
}

/** Whether an item is a part of a conversation, a protocol or a trace, by a key that is no parameter. */
export function isTraffic(item: Value, isParameter: (name: string) => boolean): boolean {
  const isResult = OTHER_TYPES.test(stringOf(get(item, "type")) ?? "") && !isParameter("type");
  return (
    isResult ||
    entriesOf(item).some(
      ({ name }) =>
        (TRAFFIC_KEYS.includes(name) || name.startsWith("gen_ai.")) && !isParameter(name),
    ) ||
    (!isParameter("name") && toolInEnvelope(item, "") !== undefined)
  );
}
