import type { WrapperForm } from "../languages/wrapper-forms";
import { CATEGORIES, SEVERITIES } from "../model/finding";
import { VALIDATOR_SETTINGS } from "../model/settings";
import { RULE_NAMES } from "../rules/registry";
import { TARGET_NAMES } from "../targets/registry";

/** The part of JSON Schema that settings are described in. */
export interface SettingSchema {
  readonly type: string | readonly string[];
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly properties?: Readonly<Record<string, SettingSchema>>;
  readonly required?: readonly string[];
  readonly items?: SettingSchema;
  readonly propertyNames?: { readonly enum: readonly string[] };
  readonly additionalProperties?: SettingSchema | false;
}

const STRINGS = { type: "array", items: { type: "string" } } as const;

const PLACE = { type: ["integer", "string"], pattern: String.raw`^\d+(\.[^.]+)*$` } as const;

/** Gives the types and the defaults, the JSON schema of `slotlint.json`, and the editor's settings. */
export const SETTINGS = {
  validator: {
    type: "string",
    enum: VALIDATOR_SETTINGS,
    default: "auto",
    description:
      "What your program runs before a handler: what each tool's own code shows, the slot validator, a conformant one, or none.",
  },
  targets: {
    type: ["array", "null"],
    items: { type: "string", enum: TARGET_NAMES },
    default: null,
    description: "The providers to check against. With null, each tool's envelope decides.",
  },
  rules: {
    type: "object",
    propertyNames: { enum: [...RULE_NAMES, ...CATEGORIES] },
    additionalProperties: { type: "string", enum: [...SEVERITIES, "off"] },
    default: {},
    description: "A severity or off, by rule or by category.",
  },
  allow: { ...STRINGS, default: [], description: "Keywords that the team accepts as unenforced." },
  schemaFiles: {
    ...STRINGS,
    default: ["**/*.tool.{json,jsonc}", "**/tools/**/*.schema.{json,jsonc}"],
    description: "Globs for files that hold one tool's schema with no envelope.",
  },
  exclude: { ...STRINGS, default: [], description: "Globs for what folder scans leave out." },
  wrappers: {
    type: "object",
    additionalProperties: {
      type: "object",
      properties: { name: PLACE, description: PLACE, schema: PLACE, handler: PLACE },
      required: ["name", "schema"],
      additionalProperties: false,
    },
    default: {},
    description:
      'Your own functions that declare tools, by name. Each part is the index of an argument, or a path from one such as "1.input".',
  },
} as const satisfies Record<string, SettingSchema & { default: unknown; description: string }>;

type TypeOf<S> = S extends { enum: readonly (infer Member)[] }
  ? Member
  : S extends { items: infer Item }
    ? readonly TypeOf<Item>[] | (S extends { default: null } ? null : never)
    : S extends { properties: object }
      ? WrapperForm
      : S extends { additionalProperties: infer Entry }
        ? Readonly<Record<string, TypeOf<Entry>>>
        : string;

export type Config = { readonly [Key in keyof typeof SETTINGS]: TypeOf<(typeof SETTINGS)[Key]> };

export const DEFAULTS = Object.fromEntries(
  Object.entries(SETTINGS).map(([key, setting]) => [key, setting.default]),
) as unknown as Config;
