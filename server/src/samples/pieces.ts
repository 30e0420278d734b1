import { firstOf } from "../model/collections";
import { printJson } from "../model/json";
import { childAt } from "../model/pointer";
import { get, itemsOf, stringOf, type StringValue, type Value } from "../model/value";

/** One event of a streamed answer, as far as it is about a call. */
export interface Piece {
  readonly item: Value;
  /** Tells apart the calls that are under way at once. An end holds for each slot that starts so. */
  readonly slot: string;
  /** `other` starts something that is no call of ours, such as text or a provider's own tool. */
  readonly role: "start" | "more" | "end" | "other";
  readonly id?: string | undefined;
  readonly name?: StringValue | undefined;
  /** The next part of the arguments' JSON text. */
  readonly text?: string | undefined;
}

/** Where an event keeps each part of a piece: at one of these dotted paths. */
interface Form {
  readonly role: "start" | "more" | "end";
  readonly slot: string;
  readonly id?: string;
  readonly name?: string;
  readonly text?: string;
  /** What a start must be of, to be a call. */
  readonly kind?: readonly [path: string, pattern: RegExp];
}

const AI_SDK_ID = "toolCallId id";
const AI_SDK_START: Form = { role: "start", slot: AI_SDK_ID, id: AI_SDK_ID, name: "toolName" };

const BY_TYPE = new Map<string, Form>(
  Object.entries({
    content_block_start: {
      role: "start",
      slot: "index",
      id: "content_block.id",
      name: "content_block.name",
      kind: ["content_block.type", /^(mcp_)?tool_use$/],
    },
    content_block_delta: { role: "more", slot: "index", text: "delta.partial_json" },
    content_block_stop: { role: "end", slot: "index" },
    "response.output_item.added": {
      role: "start",
      slot: "item.id",
      id: "item.call_id item.id",
      name: "item.name",
      kind: ["item.type", /^(function|mcp)_call$/],
    },
    "response.function_call_arguments.delta": { role: "more", slot: "item_id", text: "delta" },
    "response.function_call_arguments.done": { role: "end", slot: "item_id" },
    "tool-input-start": AI_SDK_START,
    "tool-call-streaming-start": AI_SDK_START,
    "tool-input-delta": { role: "more", slot: AI_SDK_ID, text: "delta inputTextDelta" },
    "tool-call-delta": { role: "more", slot: AI_SDK_ID, text: "argsTextDelta" },
    "tool-input-end": { role: "end", slot: AI_SDK_ID },
  } satisfies Record<string, Form>),
);

/** Bedrock names an event by its only key. */
const BY_KEY = Object.entries({
  contentBlockStart: {
    role: "start",
    slot: "contentBlockIndex",
    id: "start.toolUse.toolUseId",
    name: "start.toolUse.name",
  },
  contentBlockDelta: { role: "more", slot: "contentBlockIndex", text: "delta.toolUse.input" },
  contentBlockStop: { role: "end", slot: "contentBlockIndex" },
} satisfies Record<string, Form>);

/** In these, a call's first part is the one that has a name. */
const CHAT_PART: Form = {
  role: "more",
  slot: "index",
  id: "id",
  name: "function.name name",
  text: "function.arguments arguments args",
};

/** The pieces of an event. Undefined for an object that is no event of a stream. */
export function piecesOf(event: Value): Piece[] | undefined {
  const form = BY_TYPE.get(stringOf(get(event, "type")) ?? "");
  if (form) return [pieceOf(event, form)];
  const keyed = firstOf(BY_KEY, ([key, each]) => {
    const inner = get(event, key);
    return inner && pieceOf(inner, each);
  });
  if (keyed) return [keyed];
  const choices = itemsOf(get(event, "choices")).filter((choice) => get(choice, "delta"));
  if (choices.length > 0) return choices.flatMap((choice) => piecesOfChoice(choice, event));
  // Beside these, LangChain has a guess at what each piece says by itself.
  const chunks = itemsOf(get(event, "tool_call_chunks"));
  return chunks.length > 0 ? chunks.map((chunk) => pieceOf(chunk, CHAT_PART)) : undefined;
}

/** An agent's log mixes the streams of sessions and of their subagents, which each count from 0. */
export function inSession(piece: Piece, wrapper: Value | undefined): Piece {
  const session = slotOf(get(wrapper, "session_id")) + slotOf(get(wrapper, "parent_tool_use_id"));
  return { ...piece, slot: session + piece.slot };
}

function piecesOfChoice(choice: Value, chunk: Value): Piece[] {
  const slot = slotOf(get(chunk, "id")) + slotOf(get(choice, "index"));
  const delta = get(choice, "delta");
  const parts = [itemsOf(get(delta, "tool_calls")), get(delta, "function_call") ?? []].flat();
  const role = stringOf(get(choice, "finish_reason")) ? "end" : "more";
  return [...parts.map((part) => pieceOf(part, CHAT_PART, slot)), { item: choice, slot, role }];
}

function slotOf(value: Value | undefined): string {
  return `${value ? printJson(value) : ""}\0`;
}

function pieceOf(item: Value, form: Form, outerSlot = ""): Piece {
  const at = (paths: string | undefined): Value | undefined =>
    firstOf(paths?.split(" ") ?? [], (path) =>
      path.split(".").reduce<Value | undefined>(childAt, item),
    );
  const given = at(form.name);
  const name = given?.kind === "string" && given.value !== "" ? given : undefined;
  const isCall = name && (!form.kind || form.kind[1].test(stringOf(at(form.kind[0])) ?? ""));
  const otherwise = form.role === "start" ? "other" : form.role;
  const role = isCall ? "start" : otherwise;
  const id = stringOf(at(form.id));
  return {
    item,
    slot: outerSlot + slotOf(at(form.slot)),
    role,
    id: id === "" ? undefined : id,
    name,
    text: stringOf(at(form.text)),
  };
}
