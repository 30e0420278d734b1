import { isJsonObject, jsonObject, type Json, type JsonObject } from "../model/json";
import { entriesOf, get, numberOf, stringOf, stringsOf } from "../model/value";
import { INTEGER_FORMATS } from "../schema/formats";
import { constraintsOf } from "../schema/idle";
import type { Outline } from "../schema/outline";
import { referentOf } from "../schema/references";
import { childrenUnder, type SchemaNode, type Use } from "../schema/walk";
import { amountOf } from "../schema/well-formed";
import { stringMatching } from "./matching-strings";
import {
  limitOf,
  LONGEST_EXAMPLE,
  merged,
  propertiesAround,
  ValidValues,
  withEntry,
} from "./valid-values";

const OF_EVERY_TYPE: readonly Json[] = ["x", 1, true, 0.5, [], {}, null];
const ODD_STRINGS = ["x", "X", "0", "not valid", "!", "%", "(", ""];
const MOST_CANDIDATES = 120;
const DEEPEST = 8;

/** Makes values that probably break one keyword and nothing else, likeliest first. Callers check them. */
export class Breaches {
  private readonly valid: ValidValues;
  private effort = 0;

  constructor(private readonly outline: Outline) {
    this.valid = new ValidValues(outline);
  }

  of(use: Use, depth = 0): Json[] {
    if (depth > DEEPEST || this.effort++ > 10 * MOST_CANDIDATES) return [];
    return (this.ofScalar(use) ?? this.ofContainer(use, depth)).slice(0, MOST_CANDIDATES);
  }

  private inside(node: SchemaNode | undefined, depth: number): Json[] {
    if (node?.value.kind === "boolean") return ["x"];
    return node ? constraintsOf(node).flatMap((use) => this.of(use, depth + 1)) : [];
  }

  private ofScalar({ node, entry: { name, value } }: Use): Json[] | undefined {
    const limit = amountOf(value);
    const text = (): string => {
      const valid = this.valid.first(node);
      return typeof valid === "string" ? valid : "x";
    };
    const resized = (length: number): string[] =>
      length >= 0 && length <= LONGEST_EXAMPLE
        ? [
            text()
              .slice(0, length)
              .padEnd(length, text().at(-1) ?? "x"),
            text().padStart(length, "x"),
          ]
        : [];
    const step = numberOf(get(node.value, "multipleOf")) ?? 1;
    switch (name) {
      case "minimum":
        return [Math.ceil(limit) - step, limit - step];
      case "maximum":
        return [Math.floor(limit) + step, limit + step];
      case "exclusiveMinimum":
      case "exclusiveMaximum":
        return [limit, Math.floor(limit), Math.ceil(limit)];
      case "multipleOf":
        return [1, limit / 2].map(
          (offset) => offset + (this.valid.all(node).find((json) => typeof json === "number") ?? 0),
        );
      case "minLength":
        return resized(limit - 1);
      case "maxLength":
        return resized(limit + 1);
      case "pattern":
      case "format": {
        const range = INTEGER_FORMATS.get(stringOf(value) ?? "");
        if (range) return [range[0] - 1, range[1] + 1].filter(Number.isFinite);
        const least = limitOf(node, "minLength") ?? 0;
        return [...ODD_STRINGS.map((odd) => odd.padEnd(least, odd)), `${text()}!`, `!${text()}`];
      }
      case "type":
        return [...OF_EVERY_TYPE];
      case "enum":
      case "const":
        return ["other", 0, false, ...OF_EVERY_TYPE];
      default:
        return undefined;
    }
  }

  private ofContainer(use: Use, depth: number): Json[] {
    const { node, children } = use;
    const { name, value } = use.entry;
    const limit = limitOf(node, name) ?? 0;
    const base = this.valid.all(node).find(isJsonObject) ?? {};
    const list = (length: number): Json[] => this.valid.array(node, length);
    const least = limitOf(node, "minItems") ?? 0;
    switch (name) {
      case "minItems":
        return [list(limit - 1)];
      case "maxItems":
        return [list(limit + 1)];
      case "uniqueItems":
        return [list(Math.max(least, 2)).map((_, __, [first = "x"]) => first)];
      case "required":
        return stringsOf(value).map((key) =>
          jsonObject(Object.entries(base).filter(([other]) => other !== key)),
        );
      case "minProperties":
        return [jsonObject(Object.entries(base).slice(0, limit - 1))];
      case "properties":
        return children.flatMap((child) =>
          this.inside(child, depth)
            .slice(0, 8)
            .map((bad) => withEntry(base, child.key ?? "", bad)),
        );
      case "patternProperties":
        return children.flatMap((child) =>
          this.inside(child, depth).map((bad) =>
            withEntry(base, stringMatching(child.key ?? "") ?? "", bad),
          ),
        );
      case "additionalProperties":
      case "unevaluatedProperties":
        return this.inside(children[0], depth).map((bad) => withEntry(base, "extra", bad));
      case "propertyNames":
        return this.inside(children[0], depth).flatMap((bad) =>
          typeof bad === "string"
            ? [
                withEntry(
                  base,
                  bad,
                  this.valid.first(childrenUnder(node, "additionalProperties")[0]),
                ),
              ]
            : [],
        );
      case "maxProperties":
        return [
          ...this.variations(node, base),
          jsonObject(Array.from({ length: limit + 1 }, (_, index) => [`key${index}`, "x"])),
        ].map((extra) => merged(base, extra));
      default:
        if (use.keyword?.appliesTo !== "array") return this.ofCombination(use, base, depth);
        return children.flatMap((child) => {
          const after =
            /^(additional|unevaluated)/.test(name) || !child.key
              ? tupleLength(node)
              : Number(child.key);
          return this.inside(child, depth).map((bad) =>
            list(Math.max(least, after + 1)).toSpliced(after, 1, bad),
          );
        });
    }
  }

  /** No recipe fits a union or a condition, so this tries what lies around each part of it. */
  private ofCombination(use: Use, base: JsonObject, depth: number): Json[] {
    const { node } = use;
    const outcomes =
      use.entry.name === "if" ? ["then", "else"].flatMap((name) => childrenUnder(node, name)) : [];
    const parts = [...use.children, ...outcomes, referentOf(use, this.outline) ?? []].flat();
    const met = parts.flatMap((part) => this.valid.all(part)).map((json) => merged(base, json));
    const broken = parts.flatMap((part) => this.inside(part, depth));
    const plain = jsonObject(
      Object.entries(base).filter(([key]) => stringsOf(get(node.value, "required")).includes(key)),
    );
    const triggers = use.entry.name.startsWith("depend")
      ? entriesOf(use.entry.value).map(({ name }) =>
          withEntry(
            plain,
            name,
            this.valid.first(propertiesAround(node).find(({ key }) => key === name)),
          ),
        )
      : [];
    const isObject =
      this.valid.all(node).some(isJsonObject) && get(node.value, "type") !== undefined;
    const objects =
      isObject || node.place === "root"
        ? [plain, ...triggers, ...this.variations(node, plain)]
        : [];
    return [
      ...objects,
      ...broken.slice(0, 40).map((json) => merged(plain, json)),
      ...met,
      ...broken.slice(0, 20).map((json) => merged(met[0], json)),
      ...OF_EVERY_TYPE,
    ];
  }

  /** An object with one more property, for each value that it can have, and then with all of them. */
  private variations(node: SchemaNode, base: Json): Json[] {
    const properties = propertiesAround(node);
    const single = properties.flatMap((property) =>
      this.valid.all(property).map((json) => withEntry(base, property.key ?? "", json)),
    );
    const all = jsonObject(
      properties.map((property) => [property.key ?? "", this.valid.first(property)]),
    );
    return [...single.slice(0, 40), merged(all, base)];
  }
}

function tupleLength(node: SchemaNode): number {
  return [...childrenUnder(node, "prefixItems"), ...childrenUnder(node, "items")].filter(
    ({ key }) => key,
  ).length;
}
