import type { Alias, ALIASES } from "./aliases";
import type { OBJECT_SCHEMA_KEYS } from "./builder";

/** The builder's value after `.param(Name, Type)`. */
export type WithParam<Written, Name extends string, Type> = Flat<
  (Written extends readonly unknown[] ? unknown : Omit<Extract<Written, object>, Name>) &
    Record<Name, Type>
>;

/**
 * The arguments that can reach a handler. The type promises only what the slot validator checks:
 * an array holds `unknown`, and an optional argument may be `null`.
 */
export type ArgsOf<Written> = Written extends { type: infer Type; properties: infer Properties }
  ? Type extends string
    ? "object" extends Type
      ? Args<FullValues<Properties>, RequiredNames<Written>>
      : unknown
    : Args<FullValues<Properties>, RequiredNames<Written>>
  : IsObjectSchema<Written> extends true
    ? Args<unknown, RequiredNames<Written>> & Record<string, unknown>
    : Written extends readonly unknown[] | string | number | boolean | null
      ? Record<string, unknown>
      : Args<ShorthandValues<Written>, ShorthandRequired<Written>>;

type Flat<T> = { [K in keyof T]: T[K] } & {};

type Args<Values, Required extends PropertyKey> = Flat<
  { [K in Required]: K extends keyof Values ? Exclude<Values[K], null> : unknown } & {
    [K in Exclude<keyof Values, Required>]?: Values[K] | null;
  }
>;

interface Types {
  string: string;
  integer: number;
  number: number;
  boolean: boolean;
  null: null;
  array: unknown[];
  object: Record<string, unknown>;
}

type Named<Name> = Name extends keyof Types ? Types[Name] : unknown;

type PropertyValue<Property> = Property extends { enum: readonly (infer Member)[] }
  ? Member
  : Property extends { type: infer Type }
    ? Named<Type extends readonly (infer Name)[] ? Name : Type>
    : unknown;

type FullValues<Properties> = { -readonly [K in keyof Properties]: PropertyValue<Properties[K]> };

type RequiredNames<Schema> = Schema extends { required: readonly (infer Name extends string)[] }
  ? string extends Name
    ? never
    : Name
  : never;

type IsObjectSchema<Written> = Written extends { type: "object" }
  ? keyof Written extends (typeof OBJECT_SCHEMA_KEYS)[number]
    ? true
    : false
  : false;

type Kept<Entry, Name> = Entry extends readonly unknown[]
  ? never
  : Entry extends string | object
    ? Name
    : never;

type ShorthandValues<Written> = {
  -readonly [K in keyof Written as Kept<Written[K], K>]: Written[K] extends string
    ? SimpleValue<Written[K]>
    : PropertyValue<Written[K]>;
};

type SimpleValue<Name> = string extends Name
  ? unknown
  : Name extends Alias
    ? Types[(typeof ALIASES)[Name]]
    : string;

type ShorthandRequired<Written> = {
  [K in keyof Written]: Written[K] extends { required: true }
    ? K
    : Written[K] extends { optional: true } | { required: false } | { default: unknown }
      ? never
      : Kept<Written[K], K>;
}[keyof Written];
