import { insertAfter, insertBefore, rewrite, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import { settingOf, suits, withoutNone, type PythonField } from "../../model/python-type";
import { encloses, textOf, type Span } from "../../model/span";
import { itemsOf, type Entry } from "../../model/value";
import type { KeywordUse } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { fieldsIn } from "../derive/python-fields";

/** Edits to annotations and to the arguments of `Field`. */

/** The type inside any `Annotated`, if it is written in the annotation. */
function typeSpanOf({ type, annotation }: PythonField): Span | undefined {
  return annotation && encloses(annotation, type.at) ? type.at : annotation;
}

/** In the style of the code around it. */
export function allowNone(field: PythonField): Change[] {
  const at = typeSpanOf(field);
  if (!at) return [];
  if (/["']$/.test(textOf(at))) return [insertAfter({ ...at, end: at.end - 1 }, " | None")];
  const optional = /(?<![\w.])Optional\[/.test(at.unit.text);
  return optional
    ? [insertBefore(at, "Optional["), insertAfter(at, "]")]
    : [insertAfter(at, " | None")];
}

export function defaultToNone({ annotation, assigned }: PythonField): Change[] {
  if (!assigned) return annotation ? [insertAfter(annotation, " = None")] : [];
  const [head, ellipsis] =
    /^[\w.]*Field\(\s*(?:(?:default=)?(\.\.\.))?/.exec(textOf(assigned)) ?? [];
  if (head === undefined) return [];
  const end = assigned.start + head.length;
  return ellipsis
    ? [rewrite({ ...assigned, start: end - ellipsis.length, end }, "None")]
    : [insertAfter({ ...assigned, end }, "default=None, ")];
}

/** What `Field` calls the keywords that pydantic enforces. */
const SETTINGS = new Map(
  Object.entries({
    minimum: "ge",
    maximum: "le",
    exclusiveMinimum: "gt",
    exclusiveMaximum: "lt",
    multipleOf: "multiple_of",
    minLength: "min_length",
    maxLength: "max_length",
    minItems: "min_length",
    maxItems: "max_length",
  }),
);

/** Whether a keyword is written as an argument of `Field`, and not in a dictionary. */
function isArgument({ key }: Entry): boolean {
  return key.isCopied === true && textOf(key) === key.value;
}

/** A keyword as its author would write it in an entry's place. */
export function spellingAt(entry: Entry, keyword: string): string {
  return (isArgument(entry) ? SETTINGS.get(keyword) : undefined) ?? keyword;
}

/** Changes to a schema that pydantic made, as edits to its `Field`s. Only a key can be renamed. */
export function inFields(changes: readonly Change[]): Change[] | undefined {
  const edits = changes.flatMap((change) =>
    change.op === "rename" && isArgument(change.entry)
      ? rewrite(change.entry.key, spellingAt(change.entry, change.name))
      : [],
  );
  return edits.length === changes.length ? edits : undefined;
}

/** Spells a keyword that pydantic only copies in the way that it enforces. */
export function enforcedByPydantic({ entry, node }: KeywordUse, tree: ToolTree): Fix[] {
  const placed = isArgument(entry)
    ? fieldsIn(tree, ({ type }) => settingOf(type, entry.name)?.value === entry.value).flat()
    : [];
  const field = placed.find((each) => each.node === node)?.field;
  const setting = SETTINGS.get(entry.name);
  if (!field) return [];
  const type = withoutNone(field.type);
  if (setting !== undefined && suits(setting, type))
    return [
      {
        title: `Change to ${code(setting)}, which refuses other values`,
        changes: [rewrite(entry.key, setting)],
      },
    ];
  const members = entry.name === "enum" && type.kind === "str" ? itemsOf(entry.value) : [];
  const isPlain =
    members.length > 0 && members.every((each) => each.kind === "string" && !each.via);
  if (!isPlain || !field.annotation || !encloses(field.annotation, type.at)) return [];
  const { unit, start } = entry.key;
  const end = entry.end + (/^\s*,\s*/.exec(unit.text.slice(entry.end))?.[0].length ?? 0);
  const lead = end === entry.end ? (/,\s*$/.exec(unit.text.slice(0, start))?.[0].length ?? 0) : 0;
  const changes: Change[] = [
    rewrite(type.at, `Literal[${members.map(textOf).join(", ")}]`),
    rewrite({ unit, start: start - lead, end }, ""),
    { op: "import", at: type.at, module: "typing", name: "Literal" },
  ];
  return [{ title: "Make it a `Literal`, which refuses other values", changes }];
}
