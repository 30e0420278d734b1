import { isJsonObject, type Json, type JsonObject } from "../../../model/json";
import type { Span } from "../../../model/span";
import {
  arrayValue,
  computedAt,
  itemsOf,
  makeEntry,
  objectValue,
  stringOf,
  stringValue,
  unknownValue,
  type Entry,
  type StringValue,
  type Value,
} from "../../../model/value";
import { stepNamed, type ZodStep } from "../../../model/zod-schema";
import { keywordNamed } from "../../../schema/keywords";
import { fromDraft } from "../../drafts";
import { branchesOf, coreOf, elementOf, kindOf, partAt, shapeOf, type ZodNode } from "./library";
import { isOpen, isUnread, keyOfField, originsOf, type Origin } from "./origins";
import { causeOf, keywordsOf } from "./vocabulary";

/** Gives each keyword of a schema that Zod made the span of the call that caused it. */
export function placeSchema(json: JsonObject, root: ZodNode, at: Span, unknownAt?: RegExp): Value {
  const referred = new Map<string, ZodNode>();

  /** `use` is where the schema is put to use, such as its field's name. */
  function place(schema: Json, node: ZodNode | undefined, use: Span): Value {
    if (!isJsonObject(schema)) return fromDraft(schema, use);
    const all = node ? originsOf(node) : [];
    const steps = all.map(({ step }) => step);
    if (node && isUnread(node, unknownAt)) return unknownValue(steps.at(-1)?.at ?? use);
    const base =
      steps.findLast(({ isConstructor }) => isConstructor)?.at ?? steps.at(-1)?.at ?? use;
    if (node && typeof schema.$ref === "string")
      referred.set(schema.$ref.replace(/.*\//, ""), node);
    const entries = Object.entries(schema).map(([name, held]) => {
      const cause = causeOf(name, steps);
      const where =
        name === "$ref" ? use : ((cause ?? sideEffectOf(name, held, steps))?.at ?? base);
      const key = {
        ...stringValue(computedAt(where), name),
        isImplied: !cause && IMPLIED.test(name),
      };
      const [given] = cause?.args ?? [];
      return makeEntry(
        key,
        given && "value" in given && given.value === held
          ? given
          : valueOf(name, held, node, where),
      );
    });
    const object = objectValue(
      computedAt(base),
      withUnread(entries, schema, all, node, base, unknownAt),
    );
    return { ...object, shadowed: [], steps };
  }

  function valueOf(keyword: string, held: Json, node: ZodNode | undefined, where: Span): Value {
    const core = node && coreOf(node);
    const here = computedAt(where);
    const keyOf = (name: string): StringValue =>
      (node && keyOfField(node, name)) ?? stringValue(here, name);
    const list = (parts: (index: number) => ZodNode | undefined): Value =>
      arrayValue(
        here,
        [held].flat().map((each, index) => place(each, parts(index), where)),
      );
    switch (keyword) {
      case "properties":
      case "definitions":
      case "$defs": {
        const entries = Object.entries(held as JsonObject).map(([name, each]) =>
          keyword === "properties"
            ? makeEntry(keyOf(name), place(each, core && partAt(core, name), keyOf(name)))
            : makeEntry(stringValue(here, name), place(each, referred.get(name), where)),
        );
        return objectValue(
          here,
          entries,
          keyword === "properties" && node !== undefined && isOpen(node),
        );
      }
      case "required":
        return arrayValue(
          here,
          (held as string[]).map((name) => stringValue(computedAt(keyOf(name)), name)),
        );
      case "items":
      case "prefixItems":
      case "additionalItems":
        return Array.isArray(held)
          ? list((index) => core && partAt(core, index))
          : place(held, core && elementOf(core), where);
      case "additionalProperties":
        return place(held, core?._def.valueType ?? core?._def.catchall, where);
      case "propertyNames":
        return place(held, core?._def.keyType, where);
      case "anyOf":
      case "oneOf":
      case "allOf":
        return list((index) => node && branchAt(index, held as Json[], node));
      default:
        return fromDraft(held, where);
    }
  }

  return place(json, root, at);
}

/** What Zod or a framework adds without being asked. */
const IMPLIED = /^(minimum|maximum|additionalProperties|propertyNames|\$schema)$/;

/** The step that brings a keyword with it, although it asks for something else. */
function sideEffectOf(keyword: string, held: Json, steps: readonly ZodStep[]): ZodStep | undefined {
  if (/^m(in|ax)imum$/.test(keyword) || held === "integer") return stepNamed(steps, /^(int|safe)$/);
  return /^(type|anyOf)$/.test(keyword) && Array.isArray(held)
    ? stepNamed(steps, /^(nullable|nullish|or)$/)
    : undefined;
}

/** A branch is one of a union's, or else the schema itself beside `null` or beside `{ not: {} }`. */
function branchAt(index: number, branches: readonly Json[], node: ZodNode): ZodNode | undefined {
  const own = branchesOf(coreOf(node));
  const isFiller = (branch: Json | undefined): boolean =>
    isJsonObject(branch) && (branch.type === "null" || "not" in branch);
  const isWrapper =
    branches.length === 2 &&
    branches.some(isFiller) &&
    !own.some((each) => kindOf(each) === "null");
  if (!isWrapper && own.length === branches.length) return own[index];
  return isFiller(branches[index]) ? undefined : node;
}

/** Adds what is only known at run time: a keyword's value, and the names that `required` may also have. */
function withUnread(
  entries: readonly Entry[],
  schema: JsonObject,
  all: readonly Origin[],
  node: ZodNode | undefined,
  at: Span,
  unknownAt: RegExp | undefined,
): Entry[] {
  const fits = (keyword: string): boolean => {
    const { appliesTo = schema.type } = keywordNamed(keyword) ?? {};
    return (
      keyword !== "allOf" &&
      [schema.type]
        .flat()
        .some(
          (type) =>
            appliesTo === (type === "integer" ? "number" : type) || appliesTo === schema.type,
        )
    );
  };
  const unknown = all.flatMap(({ step, unread }) => {
    const keywords = unread ? keywordsOf(step.method).filter(fits) : [];
    return keywords
      .slice(0, step.method === "length" ? 2 : 1)
      .filter(
        (keyword) =>
          causeOf(
            keyword,
            all.map((each) => each.step),
          ) === step,
      )
      .map((keyword) =>
        makeEntry(
          stringValue(computedAt(step.at), keyword),
          unknownValue(unread?.via ?? unread ?? at),
        ),
      );
  });
  const shape = node && "properties" in schema ? shapeOf(coreOf(node)) : undefined;
  const unread = Object.entries(shape ?? {}).flatMap(([name, field]) =>
    isUnread(field, unknownAt) ? name : [],
  );
  if (!node || !shape || !(isOpen(node) || unread.length > 0)) return [...entries, ...unknown];
  const required = itemsOf(entries.find(({ name }) => name === "required")?.value).filter(
    (name) => !unread.includes(stringOf(name) ?? ""),
  );
  return [
    ...entries,
    ...unknown,
    makeEntry(stringValue(computedAt(at), "required"), arrayValue(computedAt(at), required, true)),
  ];
}
