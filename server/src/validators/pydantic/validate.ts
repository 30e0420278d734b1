import { jsonObject, toJson, type Json } from "../../model/json";
import { LIMITS } from "../../model/limits";
import { code } from "../../model/phrasing";
import {
  CONSTRAINTS,
  settingOf,
  suits,
  withoutNone,
  type OwnValidator,
  type PythonField,
  type PythonModel,
  type PythonType,
} from "../../model/python-type";
import { textOf } from "../../model/span";
import {
  booleanOf,
  entryOf,
  isComplete,
  numberValue,
  stringValue,
  type Value,
} from "../../model/value";
import { dependsOnUnicode, matchesInTime } from "../../schema/patterns";
import { labelOfType, type Issue } from "./errors";
import { reprOf } from "./repr";
import {
  boundBrokenBy,
  converted,
  Fit,
  isScalar,
  lengthBrokenBy,
  type Limit,
  type Refusal,
} from "./scalars";

/** What pydantic makes of one value. */
export interface Result {
  readonly value: Json;
  readonly issues: readonly Issue[];
  readonly fit: Fit;
  /** For a model: how many of its fields the value has. */
  readonly fieldsSet?: number;
}

interface Place {
  readonly path: readonly string[];
  readonly location: readonly string[];
  readonly isStrict: boolean;
  readonly trimsTexts?: boolean | undefined;
}

function under(place: Place, step: string): Place {
  return { ...place, path: [...place.path, step], location: [...place.location, step] };
}

function refusal(
  input: Value,
  { path, location }: Place,
  [type, message]: Refusal,
  allowed?: readonly string[],
): Result {
  return { value: null, fit: Fit.Lax, issues: [{ type, message, input, path, location, allowed }] };
}

function joined(value: Json, parts: readonly Result[], fit = Fit.Exact): Result {
  return {
    value,
    issues: parts.flatMap(({ issues }) => issues),
    fit: parts.reduce((least, part) => (part.fit < least ? part.fit : least), fit),
  };
}

const COLLECTIONS = { list: "List", tuple: "Tuple", set: "Set", frozenset: "Frozenset" };

/** One call's way through a model. */
export class Validation {
  /** Why the verdict is not known, and what may still refuse the call. Both are clauses. */
  doubt: string | undefined;
  caveat: string | undefined;
  /** Some value that the function gets is not known. */
  isVague = false;
  readonly stripped: (readonly string[])[] = [];
  private steps = 0;

  run(input: Value, model: PythonModel, path: readonly string[]): Result {
    return this.model(input, model, { path, location: [], isStrict: false });
  }

  private unsure(input: Value, why: string): Result {
    this.doubt ??= why;
    return joined(toJson(input), []);
  }

  private guarded(input: Value, validator: OwnValidator | undefined, result: Result): Result {
    if (!validator) return result;
    this.isVague = true;
    this.caveat ??= "a validator function of the project's also runs";
    return validator.isBefore && result.issues.length > 0
      ? this.unsure(input, "a validator function of the project's sees the value first")
      : result;
  }

  value(input: Value, type: PythonType, outer: Place): Result {
    if (++this.steps > LIMITS.deserialisations)
      return this.unsure(input, "the type has too many branches to try");
    const place = {
      ...outer,
      isStrict: booleanOf(settingOf(type, "strict")?.value) ?? outer.isStrict,
    };
    const limits =
      type.settings?.filter(
        ({ name, value }) => CONSTRAINTS.test(name) && name !== "strict" && value.kind !== "null",
      ) ?? [];
    const isNullable = type.kind === "union" && type.options.some(({ kind }) => kind === "none");
    if (isNullable && input.kind === "null") return joined(null, []);
    const isUnread =
      type.isOpen === true ||
      type.settings?.some(({ name }) => /^(discriminator|coerce_|strip_|to_)/.test(name));
    const result = isNullable
      ? this.value(input, withoutNone(type), place)
      : this.typed(input, type, place);
    const isOdd =
      !isNullable &&
      limits.some(({ name, value }) => value.kind === "unknown" || !suits(name, type));
    if (isUnread || (isOdd && result.issues.length === 0))
      return this.unsure(
        input,
        `it is not known what pydantic makes of the \`Field\` of ${code(place.path.join("."))}`,
      );
    return this.guarded(input, type.validator, result);
  }

  private typed(input: Value, type: PythonType, place: Place): Result {
    const limitOf: Limit = (name) => settingOf(type, name)?.value;
    if (isScalar(type)) return this.scalar(input, type.kind, limitOf, place);
    switch (type.kind) {
      case "any":
        return joined(toJson(input), [], Fit.Strict);
      case "none":
        return input.kind === "null"
          ? joined(null, [])
          : refusal(input, place, ["none_required", "Input should be None"]);
      case "literal":
        return this.choice(input, type.values, "literal_error", undefined, place);
      case "enum":
        if (place.isStrict)
          return this.unsure(input, "it is not known whether strict mode takes an enum's value");
        return {
          ...this.choice(input, type.definition.values, "enum", type.definition.base, place),
          fit: Fit.Lax,
        };
      case "list":
      case "tuple":
        return this.collection(input, type, limitOf, place);
      case "dict":
        return this.dictionary(input, type, limitOf, place);
      case "union":
        return this.union(input, type.options, place);
      case "model":
        return this.model(input, type.definition, place);
      default:
        return this.unsure(input, `it is not known which values ${code(textOf(type.at))} takes`);
    }
  }

  private scalar(
    input: Value,
    kind: "str" | "int" | "float" | "bool",
    limitOf: Limit,
    place: Place,
  ): Result {
    const result = converted(input, kind, place.isStrict);
    if (!("fit" in result)) return refusal(input, place, result);
    const { fit, value: whole } = result;
    const value = place.trimsTexts && typeof whole === "string" ? whole.trim() : whole;
    const broken =
      typeof value === "string"
        ? lengthBrokenBy(Array.from(value).length, limitOf)
        : typeof value === "number" && boundBrokenBy(value, limitOf);
    if (broken) return refusal(input, place, broken);
    const pattern = limitOf("pattern");
    if (pattern?.kind === "string" && typeof value === "string") {
      const matches = dependsOnUnicode(pattern.value, value)
        ? undefined
        : matchesInTime(pattern.value, value);
      if (matches === undefined)
        return this.unsure(
          input,
          `the pattern of ${code(place.path.join("."))} could not be tried`,
        );
      if (!matches)
        return refusal(input, place, [
          "string_pattern_mismatch",
          `String should match pattern '${pattern.value}'`,
        ]);
    }
    this.isVague ||= typeof value === "number" && !Number.isFinite(value);
    return joined(value, [], fit);
  }

  private choice(
    input: Value,
    values: readonly Value[],
    error: string,
    base: "str" | "int" | undefined,
    place: Place,
  ): Result {
    const plain = (each: Value): unknown =>
      each.kind === "boolean" ? Number(each.value) : toJson(each);
    const lax = base === "int" ? converted(input, "int", false) : undefined;
    const wanted = lax && "fit" in lax ? lax.value : plain(input);
    const found =
      values.find((each) => reprOf(each) === reprOf(input)) ??
      values.find((each) => plain(each) === wanted);
    if (found) return joined(toJson(found), []);
    const names = values.map(reprOf);
    const expected = [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" or ");
    return refusal(
      input,
      place,
      [error, `Input should be ${expected}`],
      values.map((each) => (each.kind === "string" ? each.value : reprOf(each))),
    );
  }

  private collection(
    input: Value,
    type: PythonType & { kind: "list" | "tuple" },
    limitOf: Limit,
    place: Place,
  ): Result {
    const name = type.kind === "list" ? type.name : "tuple";
    if (input.kind !== "array" || (place.isStrict && name !== "list"))
      return refusal(input, place, [
        `${name.replace("frozen", "frozen_")}_type`,
        `Input should be a valid ${name}`,
      ]);
    const { items } = input;
    const fixed = type.kind === "tuple" ? type.items : undefined;
    const most = fixed && numberValue(input, String(fixed.length));
    const bounds: Limit = (setting) => (most && setting === "max_length" ? most : limitOf(setting));
    const isSet = name.endsWith("set");
    const parts = (fixed ?? items.map(() => (type.kind === "list" ? type.item : type))).map(
      (each, index) => {
        const inner = under(place, String(index));
        return items[index]
          ? this.value(items[index], each, inner)
          : refusal(input, inner, ["missing", "Field required"]);
      },
    );
    const values = parts.map(({ value }) => value);
    const result = joined(
      isSet ? [...new Set(values)] : values,
      parts,
      name === "list" ? Fit.Exact : Fit.Lax,
    );
    const broken = lengthBrokenBy(
      isSet ? new Set(values).size : items.length,
      bounds,
      COLLECTIONS[name],
    );
    if (isSet && (broken ?? values.some((each) => typeof each === "object" && each !== null)))
      return this.unsure(input, "it is not known what a set makes of these items");
    return broken && (broken[0] === "too_long" || result.issues.length === 0)
      ? refusal(input, place, broken)
      : result;
  }

  private dictionary(
    input: Value,
    type: PythonType & { kind: "dict" },
    limitOf: Limit,
    place: Place,
  ): Result {
    if (input.kind !== "object")
      return refusal(input, place, ["dict_type", "Input should be a valid dictionary"]);
    const pairs = input.entries.map(({ name, key, value }) => {
      const inner = under(place, name);
      const keyPlace = { ...inner, location: [...inner.location, "[key]"] };
      return [
        name,
        this.value(stringValue(key, name), type.key, keyPlace),
        this.value(value, type.value, inner),
      ] as const;
    });
    const result = joined(
      jsonObject(pairs.map(([name, , { value }]) => [name, value])),
      pairs.flatMap(([, ...parts]) => parts),
    );
    const broken =
      result.issues.length === 0 && lengthBrokenBy(pairs.length, limitOf, "Dictionary");
    return broken ? refusal(input, place, broken) : result;
  }

  /** The first branch that fits exactly wins. Else the model with most fields set does, or the first of the best fit. */
  private union(input: Value, options: readonly PythonType[], place: Place): Result {
    const results: Result[] = [];
    const { length } = this.stripped;
    for (const option of options) {
      const result = this.value(input, option, {
        ...place,
        location: [...place.location, labelOfType(option)],
      });
      this.stripped.length = length;
      if (result.issues.length === 0 && result.fit === Fit.Exact && result.fieldsSet === undefined)
        return result;
      results.push(result);
    }
    const isBetter = (a: Result, b: Result): boolean =>
      a.fieldsSet !== undefined && b.fieldsSet !== undefined && a.fieldsSet !== b.fieldsSet
        ? a.fieldsSet > b.fieldsSet
        : a.fit > b.fit;
    const passed = results.filter(({ issues }) => issues.length === 0);
    return passed.length > 0
      ? passed.reduce((best, each) => (isBetter(each, best) ? each : best))
      : joined(null, results);
  }

  private model(input: Value, model: PythonModel, outer: Place): Result {
    const { style, name, fields, extra } = model;
    const place = { ...outer, isStrict: model.isStrict ?? false, trimsTexts: model.trimsTexts };
    if (model.isOpen) return this.unsure(input, `not all of ${code(name.value)} could be read`);
    if (input.kind !== "object")
      return this.guarded(input, model.validator, refusal(input, place, notAnObject(model)));
    const taken = fields.map((field) => field.keys.map((key) => entryOf(input, key)).find(Boolean));
    const parts = fields.flatMap((field, index) => {
      const entry = taken[index];
      const result = entry
        ? this.value(entry.value, field.type, under(place, entry.name))
        : this.absent(input, field, style, place);
      return result ? [[field.name.value, result] as const] : [];
    });
    const others = input.entries.filter((entry) => !taken.includes(entry));
    const unexpected: Refusal =
      style === "call"
        ? ["unexpected_keyword_argument", "Unexpected keyword argument"]
        : ["extra_forbidden", "Extra inputs are not permitted"];
    if (extra === "ignore")
      this.stripped.push(...others.map((entry) => [...place.path, entry.name]));
    else
      for (const { name: key, value } of others)
        parts.push([
          key,
          extra === "allow"
            ? joined(toJson(value), [])
            : refusal(value, under(place, key), unexpected),
        ]);
    const result = joined(
      jsonObject(parts.map(([key, { value }]) => [key, value])),
      parts.map(([, part]) => part),
      style === "typed-dict" ? Fit.Exact : Fit.Lax,
    );
    const fieldsSet = parts.reduce(
      (sum, [, part]) => sum + (part.fieldsSet ?? 0),
      taken.filter(Boolean).length,
    );
    return this.guarded(input, model.validator, { ...result, fieldsSet });
  }

  /** A default is handed over unchecked. */
  private absent(
    input: Value,
    { isRequired, isKeywordOnly, default: fallback, type, key, keys }: PythonField,
    style: PythonModel["style"],
    place: Place,
  ): Result | undefined {
    if (type.isOpen) return this.unsure(input, `the \`Field\` of ${code(key)} could not be read`);
    if (isRequired)
      return refusal(
        input,
        under(place, keys[0] ?? key),
        style === "call" ? missingArgument(isKeywordOnly) : ["missing", "Field required"],
      );
    if (fallback && isComplete(fallback)) return joined(toJson(fallback), []);
    const factory = settingOf(type, "default_factory")?.value;
    const empty = factory && { list: [], dict: {} }[textOf(factory)];
    this.isVague ||= !empty && style !== "typed-dict";
    return empty && joined(empty, []);
  }
}

function missingArgument(isKeywordOnly = false): Refusal {
  return isKeywordOnly
    ? ["missing_keyword_only_argument", "Missing required keyword only argument"]
    : ["missing_argument", "Missing required argument"];
}

function notAnObject({ style, name }: PythonModel): Refusal {
  if (style === "dataclass")
    return ["dataclass_type", `Input should be a dictionary or an instance of ${name.value}`];
  return style === "typed-dict"
    ? ["dict_type", "Input should be a valid dictionary"]
    : ["model_type", `Input should be a valid dictionary or instance of ${name.value}`];
}
