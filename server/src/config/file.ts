import { documentsOf } from "../languages/json/documents";
import { parseSpan } from "../languages/json/parse";
import type { Report } from "../model/finding";
import { toJson } from "../model/json";
import { code, withArticle } from "../model/phrasing";
import { spanOf, wholeFile, type SourceFile } from "../model/span";
import { entryOf, type StringValue, type Value } from "../model/value";
import { didYouMean } from "../rules/wording";
import { likelyName } from "../schema/spelling";
import { DEFAULTS, SETTINGS, type Config, type SettingSchema } from "./definition";

export interface ParsedConfig {
  /** The defaults, if the file has any problem. */
  readonly config: Config;
  readonly problems: readonly Report[];
}

export function parseConfig(source: SourceFile): ParsedConfig {
  if (documentsOf(source).length === 0) return { config: DEFAULTS, problems: [] };
  const { value, problem } = parseSpan(spanOf(wholeFile(source)));
  const problems = problem ? [problem] : problemsInRoot(value);
  return {
    config: problems.length > 0 ? DEFAULTS : { ...DEFAULTS, ...(toJson(value) as object) },
    problems,
  };
}

function problemsInRoot(root: Value): Report[] {
  if (root.kind !== "object")
    return [{ at: root, message: "The configuration must be an object." }];
  const settings = new Map<string, SettingSchema>(Object.entries(SETTINGS));
  return [
    ...root.shadowed.map(({ key, name }) => ({ at: key, message: `${code(name)} is set twice.` })),
    ...root.entries.flatMap(({ key, name, value }) => {
      const schema = settings.get(name);
      if (name === "$schema") return [];
      return schema
        ? problemsIn(value, schema, name)
        : notOneOf(key, [...settings.keys()], "a setting");
    }),
  ];
}

function problemsIn(value: Value, schema: SettingSchema, setting: string): Report[] {
  const types: readonly string[] = [schema.type].flat();
  if (!types.includes(value.kind === "number" ? "integer" : value.kind)) {
    return [
      {
        at: value,
        message: `${code(setting)} takes ${withArticle(types[0] ?? "")} here, not ${withArticle(value.kind)}.`,
      },
    ];
  }
  const { items, pattern, properties, required = [], propertyNames, additionalProperties } = schema;
  if (pattern !== undefined && "value" in value && !new RegExp(pattern).test(String(value.value)))
    return [
      {
        at: value,
        message: `${code(setting)} takes the index of an argument here, or a path from one such as \`"1.input"\`.`,
      },
    ];
  if (value.kind === "object" && properties) {
    const missing = required.filter((name) => !entryOf(value, name));
    return [
      ...missing.map((name) => ({
        at: value,
        message: `This has to say where ${code(name)} stands.`,
      })),
      ...value.entries.flatMap(({ key, name, value: part }) =>
        Object.hasOwn(properties, name) && properties[name]
          ? problemsIn(part, properties[name], setting)
          : notOneOf(key, Object.keys(properties), "a part of a tool"),
      ),
    ];
  }
  if (value.kind === "array" && items)
    return value.items.flatMap((item) => problemsIn(item, items, setting));
  if (value.kind === "object" && additionalProperties) {
    return value.entries.flatMap((entry) => [
      ...(propertyNames ? notOneOf(entry.key, propertyNames.enum, "a rule or a category") : []),
      ...problemsIn(entry.value, additionalProperties, setting),
    ]);
  }
  if (value.kind !== "string") return [];
  if (value.value === "")
    return [{ at: value, message: `${code(setting)} takes no empty string.` }];
  return schema.enum ? notOneOf(value, schema.enum, `a value for ${code(setting)}`) : [];
}

const LONGEST_MENU = 15;

function notOneOf(word: StringValue, known: readonly string[], what: string): Report[] {
  if (known.includes(word.value)) return [];
  const menu =
    known.length > LONGEST_MENU ? "" : ` The known ones are ${known.map(code).join(", ")}.`;
  return [
    {
      at: word,
      message: `${code(word.value)} is not ${what}.${didYouMean([likelyName(word.value, known) ?? []].flat())}${menu}`,
    },
  ];
}
