import { Copy, rename, set, type Change, type Draft } from "../../model/change";
import { isKind, only } from "../../model/collections";
import type { Fix } from "../../model/finding";
import { toJson } from "../../model/json";
import { code } from "../../model/phrasing";
import {
  computedAt,
  get,
  isComplete,
  isSettled,
  itemsOf,
  lacks,
  nullValue,
  stringOf,
  stringsOf,
  type Value,
} from "../../model/value";
import { hasType } from "../../runtime/validator";
import { valueJson } from "../../runtime/value-json";
import { constraintsOf } from "../../schema/idle";
import { isJsonType, UNIONS } from "../../schema/keywords";
import type { KeywordUse, SchemaNode } from "../../schema/walk";

/** Rewrites of a keyword that accept the same values, in terms of `enum` and `type`. */
export function enforcedEquivalents(use: KeywordUse): Fix[] {
  const { owner, entry } = use;
  if (!isComplete(entry.value)) return [];
  if (entry.name === "const" && lacks(owner, "enum")) {
    const changes = [set(owner, "enum", [new Copy(entry.value)], entry)];
    return [{ title: "Rewrite `const` as an `enum` of one value", changes, safe: true }];
  }
  if (!UNIONS.includes(entry.name) || use.children.some(({ value }) => value.kind !== "object"))
    return [];
  return [unionAsEnum(use) ?? unionAsTypeList(use) ?? []].flat();
}

/** Whether a rewrite loses nothing that the branches say, such as a description. */
function isBare(branch: SchemaNode): boolean {
  return constraintsOf(branch).length === branch.uses.length;
}

function lossIn(branches: readonly SchemaNode[]): string {
  return branches.every(isBare) ? "" : " (drops the branches' annotations)";
}

/** The values of a branch that does nothing but list them. */
function constantsOf(branch: SchemaNode): readonly Value[] | undefined {
  const names = constraintsOf(branch)
    .map(({ entry }) => entry.name)
    .filter((name) => name !== "type");
  const type = get(branch.value, "type");
  if (names.length === 0 && type && stringOf(type) === "null") return [nullValue(computedAt(type))];
  const keyword = only(names);
  const listed = get(branch.value, keyword ?? "");
  if (!listed || (keyword !== "const" && keyword !== "enum")) return undefined;
  const values = keyword === "const" ? [listed] : itemsOf(listed);
  const name = stringOf(type);
  const fits =
    !type || (name !== undefined && values.every((value) => hasType(valueJson, value, name)));
  return fits ? values : undefined;
}

function unionAsEnum({ owner, entry, children }: KeywordUse): Fix | undefined {
  const lists = children.map(constantsOf);
  if (!lacks(owner, "enum") || !lists.every((list) => list !== undefined)) return undefined;
  const values = lists.flat();
  if (values.length === 0 || !areDistinct(values)) return undefined;
  const changes = [
    set(
      owner,
      "enum",
      values.map((value) => new Copy(value)),
      entry,
    ),
  ];
  if (lacks(owner, "type") && values.every(({ kind }) => kind === "string"))
    changes.push(set(owner, "type", "string"));
  return {
    title: `Rewrite ${code(entry.name)} as an \`enum\`${lossIn(children)}`,
    changes,
    safe: children.every(isBare),
  };
}

/** Containers are not compared, because equal ones can be spelt differently. */
function areDistinct(values: readonly Value[]): boolean {
  const spellings = values.map((value) =>
    isKind(value, "object", "array") ? value.kind : JSON.stringify(toJson(value)),
  );
  return new Set(spellings).size === values.length;
}

function typeOf({ value }: SchemaNode): string | undefined {
  const type = stringOf(get(value, "type"));
  return type !== undefined && isJsonType(type) ? type : undefined;
}

function haveDistinctTypes(branches: readonly SchemaNode[]): boolean {
  const types = branches.map((branch) => typeOf(branch)?.replace("integer", "number"));
  return !types.includes(undefined) && new Set(types).size === types.length;
}

/** A branch's other keywords can move up with it, since each applies to that branch's type alone. */
function unionAsTypeList({ node, owner, entry, children }: KeywordUse): Fix | undefined {
  if (constraintsOf(node).length > 1 || !haveDistinctTypes(children)) return undefined;
  const extras = children.flatMap(constraintsOf).filter((use) => use.entry.name !== "type");
  const isOwn = ({ node: branch, keyword }: KeywordUse): boolean =>
    (keyword?.name === "format" ? "string" : keyword?.appliesTo) ===
    typeOf(branch)?.replace("integer", "number");
  if (!extras.every(isOwn)) return undefined;
  const types: Draft[] = children.map((branch) => typeOf(branch) ?? "");
  const changes: Change[] = [
    set(owner, "type", types.length === 1 ? (types[0] ?? "") : types, entry),
    ...extras.map((use) => set(owner, use.entry.name, new Copy(use.entry.value))),
  ];
  return {
    title: `Rewrite ${code(entry.name)} as a list of types${lossIn(children)}`,
    changes,
    safe: extras.length === 0 && children.every(isBare),
  };
}

/** Whether each branch is an object that requires the same property, with values of its own. */
function haveDistinctTags(branches: readonly SchemaNode[]): boolean {
  return stringsOf(get(branches[0]?.value, "required")).some((tag) => {
    const lists = branches.map((branch) => {
      const schema = get(get(branch.value, "properties"), tag);
      const isTagged =
        typeOf(branch) === "object" && stringsOf(get(branch.value, "required")).includes(tag);
      const listed = get(schema, "const") ? [get(schema, "const")] : itemsOf(get(schema, "enum"));
      return isTagged && isSettled(get(schema, "enum"))
        ? listed.filter((value) => value !== undefined)
        : [];
    });
    return lists.every((list) => list.length > 0) && areDistinct(lists.flat());
  });
}

/** The two are the same where no value can match two branches. */
export function oneOfAsAnyOf({ owner, entry, children }: KeywordUse): Fix[] {
  if (entry.name !== "oneOf" || !lacks(owner, "anyOf") || !isSettled(entry.value)) return [];
  if (!haveDistinctTypes(children) && !haveDistinctTags(children)) return [];
  return [
    { title: "Rewrite `oneOf` as `anyOf`", changes: [rename(owner, entry, "anyOf")], safe: true },
  ];
}
