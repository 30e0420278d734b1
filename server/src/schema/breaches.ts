import { isJsonObject, jsonObject, type Json, type JsonObject } from "../model/json";
import { entriesOf, get, stringsOf } from "../model/value";
import { constraintsOf } from "./idle";
import { referentOf } from "./references";
import { childrenUnder, type SchemaTree, type SchemaNode, type KeywordUse } from "./walk";
import { stringMatching } from "./matching-strings";
import { OF_EVERY_TYPE, scalarBreaches } from "./scalar-breaches";
import { limitOf, merged, propertiesAround, ValidValues, withEntry } from "./valid-values";

const MOST_CANDIDATES = 120;
/** So that no one source of candidates crowds out the others. */
const SHARE = MOST_CANDIDATES / 3;
const MOST_KEYWORDS = 1200;
const DEEPEST = 8;

/** Makes values that probably break one keyword and nothing else, likeliest first. Callers check them. */
export class Breaches {
  private readonly valid: ValidValues;
  private visited = 0;

  constructor(private readonly tree: SchemaTree) {
    this.valid = new ValidValues(tree);
  }

  of(use: KeywordUse, depth = 0): Json[] {
    if (depth > DEEPEST || this.visited++ > MOST_KEYWORDS) return [];
    const isOnArray = use.keyword?.appliesTo === "array";
    const candidates =
      scalarBreaches(use, this.valid) ??
      (isOnArray ? this.ofArray(use, depth) : this.ofObject(use, depth));
    return candidates.slice(0, MOST_CANDIDATES);
  }

  /** Values that break any keyword of a subschema. */
  private inside(node: SchemaNode | undefined, depth: number): Json[] {
    if (node?.value.kind === "boolean") return ["x"];
    return node ? constraintsOf(node).flatMap((use) => this.of(use, depth + 1)) : [];
  }

  private ofArray({ node, entry: { name }, children }: KeywordUse, depth: number): Json[] {
    const least = limitOf(node, "minItems") ?? 0;
    const list = (length: number): Json[] => this.valid.array(node, length);
    if (name === "minItems") return [list(least - 1)];
    if (name === "maxItems") return [list((limitOf(node, name) ?? 0) + 1)];
    if (name === "uniqueItems") {
      const items = list(Math.max(least, 2));
      return [items.fill(items[0] ?? "x")];
    }
    return children.flatMap((child) => {
      const index = child.key === undefined ? tupleLength(node) : Number(child.key);
      const items = list(Math.max(least, index + 1));
      return this.inside(child, depth).map((bad) => items.toSpliced(index, 1, bad));
    });
  }

  private ofObject(use: KeywordUse, depth: number): Json[] {
    const { node, children } = use;
    const { name, value } = use.entry;
    const limit = limitOf(node, name) ?? 0;
    const base = this.valid.all(node).find(isJsonObject) ?? {};
    const withBad = (key: string | undefined, child: SchemaNode | undefined): Json[] =>
      this.inside(child, depth).map((bad) => withEntry(base, key ?? "", bad));
    switch (name) {
      case "required":
        return stringsOf(value).map((missing) => keeping(base, (key) => key !== missing));
      case "minProperties":
        return [keeping(base, (_, index) => index < limit - 1)];
      case "maxProperties": {
        const filler = Array.from({ length: limit + 1 }, (_, at) => [`key${at}`, "x"] as const);
        return [...this.variations(node, base), merged(base, jsonObject(filler))];
      }
      case "properties":
        return children.flatMap((child) => withBad(child.key, child).slice(0, SHARE));
      case "patternProperties":
        return children.flatMap((child) => withBad(stringMatching(child.key ?? ""), child));
      case "additionalProperties":
      case "unevaluatedProperties":
        return withBad("extra", children[0]);
      case "propertyNames": {
        const any = this.valid.first(childrenUnder(node, "additionalProperties")[0]);
        const names = this.inside(children[0], depth).filter((bad) => typeof bad === "string");
        return names.map((key) => withEntry(base, key, any));
      }
      default:
        return this.ofCombination(use, base, depth);
    }
  }

  /** No recipe fits a union or a condition, so this tries what lies around each part of it. */
  private ofCombination(use: KeywordUse, base: JsonObject, depth: number): Json[] {
    const { node, owner, entry } = use;
    const outcomes = entry.name === "if" ? ["then", "else"] : [];
    const parts = [
      use.children,
      ...outcomes.map((name) => childrenUnder(node, name)),
      referentOf(use, this.tree) ?? [],
    ].flat();
    const met = parts.flatMap((part) => this.valid.all(part)).map((json) => merged(base, json));
    const broken = parts.flatMap((part) => this.inside(part, depth)).slice(0, SHARE);

    const required = stringsOf(get(owner, "required"));
    const least = keeping(base, (key) => required.includes(key));
    const isObject =
      node.place === "root" || (!!get(owner, "type") && this.valid.all(node).some(isJsonObject));
    return [
      ...(isObject ? [least, ...this.triggers(use, least), ...this.variations(node, least)] : []),
      ...broken.map((json) => merged(least, json)),
      ...met,
      ...OF_EVERY_TYPE,
      ...broken.map((json) => merged(met[0], json)),
    ];
  }

  /** An object with each property that others depend on. */
  private triggers({ node, entry }: KeywordUse, base: Json): Json[] {
    const names = entry.name.startsWith("depend") ? entriesOf(entry.value) : [];
    return names.map(({ name }) => {
      const schema = propertiesAround(node).find(({ key }) => key === name);
      return withEntry(base, name, this.valid.first(schema));
    });
  }

  /** An object with one more property, for each value that it can have, and then with all of them. */
  private variations(node: SchemaNode, base: Json): Json[] {
    const properties = propertiesAround(node);
    const single = properties.flatMap((property) =>
      this.valid.all(property).map((json) => withEntry(base, property.key ?? "", json)),
    );
    const all = properties.map((each) => [each.key ?? "", this.valid.first(each)] as const);
    return [...single.slice(0, SHARE), merged(jsonObject(all), base)];
  }
}

function keeping(object: JsonObject, test: (name: string, index: number) => boolean): JsonObject {
  return jsonObject(Object.entries(object).filter(([name], index) => test(name, index)));
}

function tupleLength(node: SchemaNode): number {
  const schemas = [...childrenUnder(node, "prefixItems"), ...childrenUnder(node, "items")];
  return schemas.filter(({ key }) => key !== undefined).length;
}
