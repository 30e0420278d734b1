import { locate } from "../../model/span";
import { entriesOf, entrySpan, type Entry, type Value } from "../../model/value";
import { isAt, isInside, type Cursor } from "../project";

export interface Suggestion {
  readonly label: string;
  readonly kind: "key" | "name" | "value";
  /** For a value that is not a string, its JSON text. */
  readonly literal?: string | undefined;
  readonly detail?: string | undefined;
  /** Markdown. */
  readonly documentation?: string | undefined;
}

/** Where the cursor is in an object: at a key, or at one entry's value. Undefined when outside. */
export function placeIn(object: Value | undefined, cursor: Cursor): "key" | Entry | undefined {
  if (object?.kind !== "object" || !isInside(locate(object), cursor)) return undefined;
  const entry = entriesOf(object).find((each) => isAt(entrySpan(each), cursor));
  return entry && !isAt(entry.key, cursor) ? entry : "key";
}

/** The names that an object has, apart from the one being typed. */
export function namesTaken(object: Value, cursor: Cursor): Set<string> {
  return new Set(entriesOf(object).flatMap(({ key, name }) => (isAt(key, cursor) ? [] : [name])));
}
