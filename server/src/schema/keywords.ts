export const TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"] as const;
export type JsonType = (typeof TYPES)[number];

export function isJsonType(name: string): name is JsonType {
  return (TYPES as readonly string[]).includes(name);
}

/** What a keyword's value has to be. */
export type Shape =
  | "any"
  | "array"
  | "boolean"
  | "count"
  | "dependencies"
  | "name-lists"
  | "names"
  | "number"
  | "object"
  | "positive"
  | "schema"
  | "schema-list"
  | "schema-map"
  | "schema-or-list"
  | "string"
  | "type";

export interface Keyword {
  readonly name: string;
  /** A constraint can reject a value. Definitions only hold schemas for `$ref`. */
  readonly role: "constraint" | "annotation" | "definitions";
  readonly shape: Shape;
  /** The one type of value that it constrains. Others always pass. */
  readonly appliesTo: JsonType | undefined;
  readonly meaning: string;
}

type Rows = Record<string, readonly [shape: Shape, meaning: string]>;

function group(role: Keyword["role"], appliesTo: JsonType | undefined, rows: Rows): Keyword[] {
  return Object.entries(rows).map(([name, [shape, meaning]]) => ({
    name,
    role,
    shape,
    appliesTo,
    meaning,
  }));
}

export const STANDARD_KEYWORDS: readonly Keyword[] = [
  ...group("constraint", undefined, {
    type: ["type", "The value has this type, or one of these."],
    enum: ["array", "The value equals one of these."],
    const: ["any", "The value equals this."],
    anyOf: ["schema-list", "The value matches at least one of these schemas."],
    oneOf: ["schema-list", "The value matches exactly one of these schemas."],
    allOf: ["schema-list", "The value matches all of these schemas."],
    not: ["schema", "The value does not match this schema."],
    if: ["schema", "Chooses between `then` and `else`, by whether the value matches this."],
    then: ["schema", "A value that matches `if` matches this too."],
    else: ["schema", "A value that does not match `if` matches this."],
    $ref: ["string", "The value matches the schema at this address."],
    $dynamicRef: ["string", "Like `$ref`, to the outermost `$dynamicAnchor` of this name."],
    $recursiveRef: ["string", "Like `$ref`, to the outermost `$recursiveAnchor` (2019-09)."],
    format: ["string", "The value has this well-known form, such as `date-time` or `uri`."],
  }),
  ...group("constraint", "number", {
    minimum: ["number", "The number is at least this."],
    maximum: ["number", "The number is at most this."],
    exclusiveMinimum: ["number", "The number is greater than this."],
    exclusiveMaximum: ["number", "The number is less than this."],
    multipleOf: ["positive", "The number divides evenly by this."],
  }),
  ...group("constraint", "string", {
    minLength: ["count", "The string has at least this many characters."],
    maxLength: ["count", "The string has at most this many characters."],
    pattern: ["string", "This regular expression matches somewhere in the string."],
  }),
  ...group("constraint", "array", {
    items: [
      "schema-or-list",
      "Each item matches this schema. In draft 7, a list goes by position.",
    ],
    prefixItems: ["schema-list", "The first items match these schemas, by position."],
    additionalItems: ["schema", "Items beyond a list-form `items` match this (before 2020-12)."],
    unevaluatedItems: ["schema", "Items that no other keyword looked at match this."],
    contains: ["schema", "At least one item matches this."],
    minContains: ["count", "At least this many items match `contains`."],
    maxContains: ["count", "At most this many items match `contains`."],
    minItems: ["count", "The array has at least this many items."],
    maxItems: ["count", "The array has at most this many items."],
    uniqueItems: ["boolean", "No two items are equal."],
  }),
  ...group("constraint", "object", {
    properties: ["schema-map", "Each of these properties, where present, matches its schema."],
    required: ["names", "These properties are present."],
    additionalProperties: ["schema", "Undeclared properties match this; `false` forbids them."],
    patternProperties: ["schema-map", "Properties whose names match a pattern match its schema."],
    unevaluatedProperties: ["schema", "Properties that no other keyword looked at match this."],
    propertyNames: ["schema", "Each property's name matches this."],
    minProperties: ["count", "The object has at least this many properties."],
    maxProperties: ["count", "The object has at most this many properties."],
    dependentRequired: ["name-lists", "Where a property is present, so are the ones it lists."],
    dependentSchemas: ["schema-map", "Where a property is present, the object matches its schema."],
    dependencies: ["dependencies", "Draft 7's `dependentRequired` and `dependentSchemas` in one."],
  }),
  ...group("definitions", undefined, {
    $defs: ["schema-map", "Named schemas for `$ref` to point at."],
    definitions: ["schema-map", "Draft 7's name for `$defs`."],
  }),
  ...group("annotation", undefined, {
    description: ["string", "Tells the model what the value is for."],
    title: ["string", "A short label."],
    default: ["any", "The value to assume when none is given. No validator fills it in."],
    examples: ["array", "Values that show what is wanted."],
    deprecated: ["boolean", "The value should no longer be used."],
    readOnly: ["boolean", "The value is not for the caller to set."],
    writeOnly: ["boolean", "The value is never sent back."],
    contentEncoding: ["string", "How the string encodes bytes, such as `base64`."],
    contentMediaType: ["string", "The media type of the string's content."],
    contentSchema: ["schema", "Describes the string's content once it is decoded."],
    $comment: ["string", "A note for the schema's maintainers."],
    $schema: ["string", "The draft that the schema is written in."],
    $id: ["string", "The address of this schema, and the base for references inside it."],
    $anchor: ["string", "A name by which `$ref` can find this schema."],
    $dynamicAnchor: ["string", "A name by which `$dynamicRef` can find this schema."],
    $recursiveAnchor: ["boolean", "Lets `$recursiveRef` find this schema (2019-09)."],
    $vocabulary: ["object", "The vocabularies that a meta-schema uses."],
  }),
];

const PROVIDERS_OWN = group("annotation", undefined, {
  nullable: ["boolean", "OpenAPI's and Gemini's way to allow `null` beside `type`."],
  example: ["any", "OpenAPI's and Gemini's single example."],
  propertyOrdering: ["names", "The order in which Gemini writes the properties."],
  ref: ["any", "Vertex AI's spelling of `$ref`."],
  defs: ["any", "Vertex AI's spelling of `$defs`."],
  enumDescriptions: ["any", "VS Code's descriptions of the `enum` values, in order."],
  markdownDescription: ["any", "VS Code's `description` in Markdown."],
});

export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(
  [...STANDARD_KEYWORDS, ...PROVIDERS_OWN].map((keyword) => [keyword.name, keyword]),
);

const EXTENSION: Keyword = {
  name: "x-",
  role: "annotation",
  shape: "any",
  appliesTo: undefined,
  meaning: "An extension, which only its vendor reads.",
};

export function keywordNamed(name: string): Keyword | undefined {
  return KEYWORDS.get(name) ?? (name.startsWith("x-") ? EXTENSION : undefined);
}

export const UNIONS: readonly string[] = ["anyOf", "oneOf"];

/** Keywords whose schemas apply to the same value as the schema that holds them. */
export const IN_PLACE: ReadonlySet<string> = new Set([
  ...UNIONS,
  "allOf",
  "not",
  "if",
  "then",
  "else",
  "dependentSchemas",
  "dependencies",
]);
