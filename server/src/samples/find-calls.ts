import { toolInEnvelope } from "../languages/envelope";
import { parseEmbedded } from "../languages/json/embedded";
import { firstOf, isKind } from "../model/collections";
import {
  booleanOf,
  computedAt,
  entriesOf,
  entryOf,
  get,
  stringOf,
  stringValue,
  type Entry,
  type StringValue,
  type Value,
} from "../model/value";
import { fromAttributes } from "./attributes";
import type { Call } from "./calls";
import {
  ARGUMENT_KEYS,
  CALL_KEYS,
  CALL_TYPES,
  ID_KEYS,
  NAME_KEYS,
  OTHER_KEYS,
  OTHER_TYPES,
  TRAFFIC_KEYS,
  WRAPPER_KEYS,
} from "./log-forms";
import { inSession, piecesOf, type Piece } from "./pieces";
import { callOfSpan, flattenedCalls } from "./spans";

/** Where a value stands in a log's item. */
interface Position {
  /** The key that it, or its array, stands under. Empty at the top. */
  readonly key: string;
  readonly parent: Value | undefined;
  readonly isMarked: boolean;
}

const TOP: Position = { key: "", parent: undefined, isMarked: false };

/** The calls at any depth of one item of a log. `onPiece` gets what is only a part of one. */
export function findCalls(
  item: Value,
  isTool: (name: string) => boolean,
  onPiece?: (piece: Piece) => void,
): Call[] {
  function search(value: Value, position: Position): Call[] {
    if (value.kind === "string") return inJsonText(value, position);
    if (value.kind === "array") {
      const attributes = fromAttributes(value);
      return (attributes ? [attributes] : value.items).flatMap((each) => search(each, position));
    }
    if (value.kind !== "object" || isSomethingElse(value, position)) return [];
    const pieces = piecesOf(value);
    for (const piece of pieces ?? []) onPiece?.(inSession(piece, position.parent));
    if (pieces) return [];
    const traced = [callOfSpan(value) ?? flattenedCalls(value)].flat();
    if (traced.length > 0) return traced;
    const own = callOn(value, position, item);
    if (own && (own.isMarked || (own.args && isCertain(own)))) return [own];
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
  return search(item, TOP);
}

function isRequest({ key, parent }: Pick<Position, "key" | "parent">): boolean {
  return key === "params" && stringOf(get(parent, "method")) === "tools/call";
}

function below(parent: Value, key: string, { isMarked }: Position): Position {
  return {
    key,
    parent,
    isMarked: isRequest({ key, parent }) || CALL_KEYS.test(key) || (isMarked && key === "function"),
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
  const { key, parent } = position;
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
    // The id of a request is the protocol's, and comes again in each session.
    id: isRequest(position) ? undefined : firstOf(ID_KEYS, (each) => stringOf(get(item, each))),
    isRequest: isRequest(position),
    doubt: doubtAbout(object, holder !== undefined || isRequest(position)),
  };
}

/** A call with no arguments is taken for `{}` only where nothing suggests that they are elsewhere. */
function doubtAbout(call: Value, hasArguments: boolean): string | undefined {
  const isGrowing =
    /^(input-streaming|partial-call)$/.test(stringOf(get(call, "state")) ?? "") ||
    (get(call, "partialArgs") ?? booleanOf(get(call, "willContinue")));
  if (isGrowing) return "its arguments are still being streamed";
  const mayHoldThem = ({ name, value }: Entry): boolean =>
    TRAFFIC_KEYS.includes(name) ||
    isKind(value, "object", "array") ||
    /^\s*\{/.test(stringOf(value) ?? "");
  return hasArguments || !entriesOf(call).some(mayHoldThem)
    ? undefined
    : "its arguments are not found";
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
