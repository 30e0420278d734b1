import { isJsonObject, jsonObject, toJson, type Json, type JsonObject } from "../model/json";
import { LIMITS } from "../model/limits";
import { get, isComplete, itemsOf, numberOf, stringOf } from "../model/value";
import { plainJson } from "../runtime/plain-json";
import { hasType } from "../runtime/validator";
import { requiredNames } from "./declared";
import { STRING_FORMATS } from "./formats";
import { IN_PLACE, UNIONS, type JsonType } from "./keywords";
import { referentOf } from "./references";
import { typesOf } from "./types";
import { childrenUnder, useOf, type SchemaTree, type SchemaNode } from "./walk";
import { stringMatching } from "./matching-strings";

/** No example is worth showing beyond this many characters. */
export const LONGEST_EXAMPLE = 100_000;
const MOST_ALTERNATIVES = 12;

export function merged(base: Json | undefined, extra: Json): Json {
  if (!isJsonObject(base) || !isJsonObject(extra)) return extra;
  return jsonObject([...Object.entries(base), ...Object.entries(extra)]);
}

export function withEntry(base: Json, name: string, value: Json): Json {
  return merged(base, jsonObject([[name, value]]));
}

/** The properties that a node declares, with those of the schemas that it is a branch of. */
export function propertiesAround(node: SchemaNode): SchemaNode[] {
  const { holder } = node;
  const outer = holder && IN_PLACE.has(holder.entry.name) ? propertiesAround(holder.node) : [];
  return [...childrenUnder(node, "properties"), ...outer];
}

/** Makes small, natural values that probably satisfy a schema. Callers check them. */
export class ValidValues {
  private references = 0;

  /** With `hints`, a schema's own `examples` and `default` come first. */
  constructor(
    private readonly tree: SchemaTree,
    private readonly hints = false,
  ) {}

  first(node: SchemaNode | undefined): Json {
    const [value = "x"] = node ? this.all(node) : [];
    return value;
  }

  /** One value for each way in which the schema can be met. */
  all(node: SchemaNode, path: readonly SchemaNode[] = []): Json[] {
    if (path.includes(node)) return [];
    const listed = this.listed(node);
    if (listed.length > 0) return listed;
    const inner = [...path, node];
    const referent = referentOf(useOf(node, "$ref"), this.tree);
    const follows = referent && this.references++ < LIMITS.references;
    const parts = [...(follows ? [referent] : []), ...childrenUnder(node, "allOf")];
    const branches = UNIONS.flatMap((union) => childrenUnder(node, union));

    let values = this.typesFor(node).map((type) => this.ofType(node, type, inner));
    const refine = (options: Json[]): void => {
      if (options.length > 0)
        values = options.slice(0, MOST_ALTERNATIVES).map((option) => merged(values[0], option));
    };
    for (const part of parts) refine(this.all(part, inner));
    refine(branches.flatMap((branch) => this.all(branch, inner)));
    return values.sort((a, b) => Number(a === null) - Number(b === null));
  }

  private listed({ value }: SchemaNode): Json[] {
    const types = typesOf(value, this.tree);
    const hints = this.hints ? [...itemsOf(get(value, "examples")), get(value, "default")] : [];
    return [get(value, "const"), ...hints, ...itemsOf(get(value, "enum"))]
      .flatMap((each) => (each && isComplete(each) ? [toJson(each)] : []))
      .filter(
        (json) => json !== null && (types?.some((type) => hasType(plainJson, json, type)) ?? true),
      )
      .slice(0, MOST_ALTERNATIVES);
  }

  private typesFor(node: SchemaNode): JsonType[] {
    if (node.place === "root") return ["object"];
    const implied = node.uses.find((use) => use.keyword?.appliesTo)?.keyword?.appliesTo;
    return typesOf(node.value, this.tree) ?? (implied ? [implied] : []);
  }

  private ofType(node: SchemaNode, type: JsonType, path: readonly SchemaNode[]): Json {
    switch (type) {
      case "null":
        return null;
      case "boolean":
        return true;
      case "string":
        return this.string(node);
      case "array":
        return this.array(node, limitOf(node, "minItems") ?? (this.hints ? 1 : 0), path);
      case "object":
        return this.object(node, path);
      default:
        return this.number(node, type);
    }
  }

  private string(node: SchemaNode): string {
    const pattern = stringOf(get(node.value, "pattern"));
    const formatted = STRING_FORMATS.get(stringOf(get(node.value, "format")) ?? "");
    const plain = (this.hints ? "text" : "x").slice(0, limitOf(node, "maxLength"));
    const text =
      formatted ?? (pattern === undefined ? undefined : stringMatching(pattern)) ?? plain;
    return text.padEnd(limitOf(node, "minLength") ?? 0, text.at(-1) ?? "x");
  }

  private number({ value }: SchemaNode, type: JsonType): number {
    const bound = (name: string): number | undefined => numberOf(get(value, name));
    const [above = -Infinity, below = Infinity] = [
      bound("exclusiveMinimum"),
      bound("exclusiveMaximum"),
    ];
    const [least = above, most = below] = [bound("minimum"), bound("maximum")];
    const step = bound("multipleOf") ?? 1;
    const candidates = [
      step,
      Math.ceil(least / step) * step,
      (Math.floor(least / step) + 1) * step,
      Math.floor(most / step) * step,
      (Math.ceil(most / step) - 1) * step,
    ];
    if (type === "number") candidates.push((least + most) / 2);
    return candidates.find((n) => least <= n && n <= most && above < n && n < below) ?? step;
  }

  /** Items differ from each other where they easily can. */
  array(node: SchemaNode, length: number, path: readonly SchemaNode[] = []): Json[] {
    const items = childrenUnder(node, "items");
    const isTuple = get(node.value, "items")?.kind === "array";
    const prefix = (isTuple ? items : childrenUnder(node, "prefixItems")).map((item) =>
      this.first(item),
    );
    const model = childrenUnder(node, "contains")[0] ?? (isTuple ? undefined : items[0]);
    const options = model && length > 0 ? this.all(model, path) : [];
    const isUnique = useOf(node, "uniqueItems") !== undefined;
    if (length * JSON.stringify(options[0] ?? "x").length > LONGEST_EXAMPLE) return [];
    return Array.from({ length }, (_, index) => {
      const item = prefix[index] ?? options[isUnique ? index : 0] ?? options[0] ?? "x";
      if (!isUnique || index < Math.max(options.length, prefix.length, 1)) return item;
      if (typeof item === "number") return item + index;
      return typeof item === "string" ? `${item}${index}` : item;
    });
  }

  private object(node: SchemaNode, path: readonly SchemaNode[]): JsonObject {
    const properties = propertiesAround(node);
    const names = new Set(requiredNames(node).map((name) => name.value));
    const least = limitOf(node, "minProperties") ?? 0;
    for (const name of [...properties.map(({ key = "" }) => key), "key"]) {
      if (names.size < least) names.add(name);
    }
    return jsonObject(
      [...names].map((name) => {
        const schema =
          properties.find(({ key }) => key === name) ??
          childrenUnder(node, "additionalProperties")[0];
        const [value = "x"] = schema ? this.all(schema, path) : [];
        return [name, value];
      }),
    );
  }
}

export function limitOf({ value }: SchemaNode, name: string): number | undefined {
  const limit = numberOf(get(value, name));
  return limit === undefined ? undefined : Math.max(0, Math.min(limit, LONGEST_EXAMPLE));
}
