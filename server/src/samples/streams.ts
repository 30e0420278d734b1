import { parseEmbedded } from "../languages/json/embedded";
import { computedAt, stringValue } from "../model/value";
import { bareCall, type Call } from "./calls";
import type { Piece } from "./pieces";

interface Stream {
  readonly first: Piece;
  text: string;
  isEnded: boolean;
  /** A piece of it has come since the last `take`. */
  isActive: boolean;
}

/** Joins the pieces of streamed calls. */
export class Streams {
  private readonly bySlot = new Map<string, Stream>();
  private readonly waiting = new Set<Stream>();

  add(piece: Piece): void {
    const { slot, role, id, text } = piece;
    if (role === "end") {
      for (const [key, stream] of this.bySlot) {
        if (!key.startsWith(slot)) continue;
        stream.isEnded = stream.isActive = true;
        this.bySlot.delete(key);
      }
      return;
    }
    if (role === "more" && text === undefined) return;
    let stream = this.bySlot.get(slot);
    // Some providers repeat a call's name with each of its parts.
    const isRepeat = text !== undefined && (id === undefined || id === stream?.first.id);
    if (!stream || (role !== "more" && !isRepeat)) {
      stream = { first: piece, text: "", isEnded: false, isActive: true };
      this.bySlot.set(slot, stream);
      if (role !== "other") this.waiting.add(stream);
    }
    stream.text += text ?? "";
    stream.isActive = true;
  }

  /** The log has this call whole too, and that is judged in place of its pieces. */
  supersede(id: string): void {
    for (const stream of this.waiting) if (stream.first.id === id) this.waiting.delete(stream);
  }

  /** The calls that nothing more is expected of, or at the end of the log all that are left. */
  take(isLast: boolean): Call[] {
    const done = [...this.waiting].filter(
      (stream) =>
        isLast ||
        (!stream.isActive && (stream.isEnded || this.bySlot.get(stream.first.slot) !== stream)),
    );
    for (const stream of done) this.waiting.delete(stream);
    for (const stream of this.waiting) stream.isActive = false;
    return done.map(callOf);
  }
}

function callOf({ first: { item, name, id }, text, isEnded }: Stream): Call {
  const args = stringValue(computedAt(name ?? item), text);
  const isWhole = name !== undefined && (isEnded || (text !== "" && !parseEmbedded(args).problem));
  const doubt = `the ${name ? "end" : "start"} of its stream is missing`;
  return {
    ...bareCall(item),
    name,
    id,
    args: text === "" ? undefined : args,
    isMarked: true,
    doubt: isWhole ? undefined : doubt,
  };
}
