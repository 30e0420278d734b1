import {
  Copy,
  remove,
  replace,
  set,
  type Change,
  type Draft,
  type ValueChange,
} from "../../model/change";
import { isKind } from "../../model/collections";
import { encloses } from "../../model/span";
import type { Tool } from "../../model/tool";
import {
  entriesOf,
  get,
  isSettled,
  stringOf,
  stringsOf,
  type Entry,
  type Value,
} from "../../model/value";
import { isAlias, publishedType } from "../../runtime/aliases";
import { FLAGS } from "../../runtime/builder";
import { liveSteps } from "../../runtime/chain";
import { keywordNamed } from "../../schema/keywords";
import { inAttributes } from "./attributes";
import { inFields } from "./python";

/** Whether shorthand throws this entry away. */
export function isDropped({ value }: Entry): boolean {
  return !isKind(value, "string", "object", "unknown");
}

/** Whether an entry of shorthand was surely meant as a keyword, though it becomes a parameter. */
export function isKeywordAsParam({ name, value }: Entry): boolean {
  if (value.kind === "string") {
    return name.startsWith("$")
      ? !!keywordNamed(name) && !isAlias(value.value)
      : /^(description|title)$/.test(name) && /\s/.test(value.value.trim());
  }
  const holdsSchemas =
    entriesOf(value).length > 0 && entriesOf(value).every((each) => each.value.kind === "object");
  return (
    value.kind === "object" &&
    (name === "$defs" || (/^(definitions|patternProperties)$/.test(name) && holdsSchemas))
  );
}

/**
 * Rewrites shorthand as the full schema that it was meant to be: what the builder dropped comes
 * back. `changes` to the published schema are made on the way. Undefined if a part is unknown.
 */
export function toFullNotation(
  { chain, schema }: Tool,
  changes: readonly Change[] = [],
): Change[] | undefined {
  if (chain?.notation !== "shorthand" || !isSettled(get(schema, "required"))) return undefined;
  const written = entriesOf(chain.written);
  const hoisted = written.filter(
    (entry) => isKeywordAsParam(entry) || (isDropped(entry) && keywordNamed(entry.name)),
  );
  const params = written.filter((entry) => !hoisted.includes(entry) && !isDropped(entry));
  // Written out, an unknown type name would stop looking like a mistake.
  if (params.some(({ value }) => value.kind === "string" && !isAlias(value.value)))
    return undefined;

  const edits = changes.filter((change) => "target" in change);
  const property = ({ name, value }: Entry): Draft => {
    const published = get(get(schema, "properties"), name);
    if (value.kind !== "object")
      return changed([["type", publishedType(stringOf(value) ?? "")]], published, edits);
    const flags = value.entries.filter(
      (entry) => FLAGS.includes(entry.name) && entry.value.kind !== "array",
    );
    const inside = edits.filter(({ target }) => target.syntax && encloses(value, target));
    return new Copy(value, [...flags.map((flag) => remove(value, flag)), ...inside]);
  };

  const steps = liveSteps(chain.steps);
  const [first] = steps;
  const base = first?.kind === "schema" && first.value.kind === "object" ? first.value : undefined;
  const properties = base?.syntax
    ? new Copy(base, [
        ...base.entries
          .filter((entry) => !params.some(({ name }) => name === entry.name))
          .map((entry) => remove(base, entry)),
        ...params.map((entry) => set(base, entry.name, property(entry))),
      ])
    : new Map(params.map((entry) => [entry.name, property(entry)]));
  const published = get(schema, "required");
  const required = [
    ...params.map(({ name }) => name).filter((name) => stringsOf(published).includes(name)),
    ...edits.flatMap((change) =>
      change.op === "append" && change.target === published ? [change.value] : [],
    ),
  ];
  const root = changed(
    [
      ["type", "object"],
      ["properties", properties],
      ["required", required],
      ...hoisted.map(({ name, value }): [string, Draft] => [name, new Copy(value)]),
    ],
    schema,
    edits,
  );

  if (base?.syntax && steps.length === 1) return [replace(base, root)];
  return steps.length > 0 ? [{ op: "steps", steps, schema: root }] : undefined;
}

/** The draft of an object that the builder made, after the changes that were aimed at it. */
function changed(
  entries: [string, Draft][],
  made: Value | undefined,
  changes: readonly ValueChange[],
): Draft {
  const draft = new Map(entries);
  for (const change of changes) {
    if (change.target === made && change.op === "set") draft.set(change.name, change.value);
  }
  return draft;
}

/** What the builder made has no text to edit, so a change to it means writing the schema out. */
export function writable(tool: Tool, changes: readonly Change[]): readonly Change[] | undefined {
  const textless = changes.flatMap((change) =>
    "target" in change && !change.target.syntax ? change.target : [],
  );
  const { derivedFrom } = tool;
  if (textless.length > 0 && derivedFrom && "kind" in derivedFrom)
    return inAttributes(changes, tool.schema, derivedFrom);
  if (textless.length > 0 && derivedFrom && "model" in derivedFrom) return inFields(changes);
  if (textless.length === 0 || !tool.chain) return changes;
  const { schema, chain } = tool;
  const simple = entriesOf(get(schema, "properties")).filter(
    ({ name }) => get(chain.written, name)?.kind === "string",
  );
  const made = [schema, get(schema, "required"), ...simple.map(({ value }) => value)];
  return textless.every((target) => made.includes(target))
    ? toFullNotation(tool, changes)
    : undefined;
}
