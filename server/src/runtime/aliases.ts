/** The type names of simple notation, and what each is published as. */
export const ALIASES = {
  string: "string",
  str: "string",
  integer: "integer",
  int: "integer",
  i32: "integer",
  i64: "integer",
  u32: "integer",
  u64: "integer",
  number: "number",
  float: "number",
  f32: "number",
  f64: "number",
  boolean: "boolean",
  bool: "boolean",
  array: "array",
  list: "array",
  vec: "array",
  object: "object",
  dict: "object",
  map: "object",
} as const;

export type Alias = keyof typeof ALIASES;

export function isAlias(name: string): name is Alias {
  return Object.hasOwn(ALIASES, name);
}

export function publishedType(name: string): string {
  return isAlias(name) ? ALIASES[name] : "string";
}
