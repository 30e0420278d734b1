import { firstOf } from "../model/collections";
import { locate, type Location, type Span } from "../model/span";
import { entriesOf, entryOf, get, type Value } from "../model/value";
import type { Sample } from "../samples/judge";
import { isAt, sampleAt, toolsAt, type Cursor, type Project } from "./project";

/** From a sample's name or key, or a handler's read, to where that is declared. */
export function definitionAt(project: Project, cursor: Cursor): Location | undefined {
  const sample = sampleAt(project, cursor);
  const target = sample
    ? fromSample(sample, cursor)
    : firstOf(toolsAt(project, cursor), ({ handler, schema }) => {
        const read = handler?.reads.find(({ name }) => isAt(name, cursor));
        return read && entryOf(get(schema, "properties"), read.name.value)?.key;
      });
  return target && locate(target);
}

function fromSample({ call, judgement }: Sample, cursor: Cursor): Span | undefined {
  if (!judgement) return undefined;
  const { tool } = judgement.tree;
  return isAt(call?.name, cursor) ? tool.name : declarationOf(judgement.args, tool.schema, cursor);
}

function declarationOf(value: Value, schema: Value | undefined, cursor: Cursor): Span | undefined {
  if (value.kind === "array")
    return firstOf(value.items, (item) => declarationOf(item, get(schema, "items"), cursor));
  return firstOf(entriesOf(value), (entry) => {
    const property = entryOf(get(schema, "properties"), entry.name);
    return isAt(entry.key, cursor)
      ? property?.key
      : declarationOf(entry.value, property?.value, cursor);
  });
}
