import { parseTree, type Node, type ParseError } from "jsonc-parser";
import { LIMITS } from "../../model/limits";
import type { Span } from "../../model/span";
import {
  arrayValue,
  booleanValue,
  computedAt,
  makeEntry,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  type Value,
} from "../../model/value";

/** What Python's `json.loads` makes of a text. Each part of it stands where the text does. */
export function valueInText(text: string, place: Span): Value | undefined {
  const errors: ParseError[] = [];
  const isTooDeep = new RegExp(String.raw`^[\s[{]{${LIMITS.depth}}`).test(text);
  const tree = isTooDeep ? undefined : parseTree(text, errors, { disallowComments: true });
  const at = computedAt(place);
  function valueOf({ type, value, offset, length, children = [] }: Node): Value {
    if (type === "array") return arrayValue(at, children.map(valueOf));
    if (type === "object")
      return objectValue(
        at,
        children.flatMap(({ children: [key, inner] = [] }) =>
          key && inner ? makeEntry(stringValue(at, String(key.value)), valueOf(inner)) : [],
        ),
      );
    if (type === "number") return numberValue(at, text.slice(offset, offset + length));
    if (type === "string") return stringValue(at, String(value));
    return type === "boolean" ? booleanValue(at, value === true) : nullValue(at);
  }
  return tree && errors.length === 0 ? valueOf(tree) : undefined;
}
