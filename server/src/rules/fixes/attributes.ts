import { cut, insertBefore, Interpolation, replace, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import {
  definitionsUnder,
  groupsOf,
  type Attribute,
  type Field,
  type RustType,
} from "../../model/rust-type";
import { sameSpan, type Span } from "../../model/span";
import type { Tool } from "../../model/tool";
import { get, stringOf, type Entry, type Value } from "../../model/value";
import { walk, type SchemaNode } from "../../schema/walk";

function fieldAt(type: RustType, { at }: SchemaNode): Field | undefined {
  return definitionsUnder(type)
    .flatMap(groupsOf)
    .flatMap(({ fields }) => fields)
    .find((field) => sameSpan(field.at, at));
}

function optionAt(type: RustType, at: Span): Attribute | undefined {
  const owners = definitionsUnder(type).flatMap((definition) => [
    definition,
    ...groupsOf(definition).flatMap((group) => [
      ...("name" in group ? [group] : []),
      ...group.fields,
    ]),
  ]);
  const options = new Set(owners.flatMap(({ attributes }) => attributes));
  for (const { inner } of options) for (const each of inner) options.add(each);
  return [...options].find((option) => sameSpan(option.at, at));
}

/** The attributes and doc comments to change, so that a derived schema changes so. Undefined where none would. */
export function inAttributes(
  changes: readonly Change[],
  schema: Value,
  type: RustType,
): Change[] | undefined {
  const { nodes } = walk(schema);
  const written = changes.map((change): Change[] | undefined => {
    if (!("target" in change) || change.target.syntax) return [change];
    const removal = (entry: Entry): Change[] | undefined => {
      const option = optionAt(type, entry.key);
      // An option of `validate` or `garde` is a check, and a doc comment is not ours to delete.
      return option?.family === "schemars" ? [cut(option.removal)] : undefined;
    };
    if (change.op === "remove") return removal(change.entry);
    const node = nodes.find(({ value }) => value === change.target);
    const field = node && fieldAt(type, node);
    if (
      change.op !== "set" ||
      change.name !== "description" ||
      !field ||
      !(change.value instanceof Interpolation)
    )
      return undefined;
    const old = get(change.target, "description");
    const gone = change.entry && change.entry.name !== change.name ? removal(change.entry) : [];
    if (change.value.parts.some((part) => typeof part !== "string" && part.from.via))
      return undefined;
    const sentence = change.value.text.slice(stringOf(old)?.length ?? 0).replace(/^\.? /, "");
    return (
      gone && [old?.syntax ? replace(old, change.value.text) : docLine(field, sentence), ...gone]
    );
  });
  return written.every((each) => each !== undefined) ? written.flat() : undefined;
}

function docLine({ head }: Field, sentence: string): Change {
  return insertBefore(head, `/// ${sentence.replace(/\s*\n\s*/g, " ")}\n`);
}

/** schemars publishes `Value` as `true`, and as an object once it has a description. */
export function describeAnyValue(node: SchemaNode, { derivedFrom }: Tool): Fix[] {
  const field = derivedFrom && "kind" in derivedFrom ? fieldAt(derivedFrom, node) : undefined;
  return field
    ? [
        {
          title: "Add a doc comment, which makes its schema an object",
          changes: [docLine(field, "Any JSON value.")],
        },
      ]
    : [];
}
