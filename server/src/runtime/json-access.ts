export type JsonKind = "null" | "boolean" | "number" | "string" | "array" | "object";

/**
 * How the builder and the validator see JSON. The library gives them plain JavaScript values and
 * the editor gives them values with spans, so that both run the same code.
 */
export interface JsonReader<V> {
  kind(value: V): JsonKind | "unknown";
  string(value: V | undefined): string | undefined;
  boolean(value: V | undefined): boolean | undefined;
  number(value: V): number;
  /** As serde_json prints it, which tells `1` from `1.0`. */
  printedNumber(value: V): string;
  items(value: V | undefined): readonly V[] | undefined;
  names(object: V): readonly string[];
  get(object: V | undefined, name: string): V | undefined;
}

/** Each new value is made from an `origin`, so that the editor's can keep its place. */
export interface JsonWriter<V> extends JsonReader<V> {
  makeString(text: string, origin: V): V;
  makeObject(entries: readonly (readonly [string, V])[], origin: V): V;
  makeNames(names: readonly string[], origin: V): V;
  without(object: V, names: readonly string[]): V;
  /** A copy with these entries set. Anything but an object counts as an empty one. */
  withEntries(object: V, entries: readonly (readonly [name: V, value: V])[]): V;
}
