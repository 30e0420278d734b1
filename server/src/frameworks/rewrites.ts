import { isJsonObject, jsonObject, type Json, type JsonObject } from "../model/json";
import { rewriteEach } from "../schema/rewrite";

function propertiesOf({ properties }: JsonObject): [string, Json][] {
  return isJsonObject(properties) ? Object.entries(properties) : [];
}

function isOpen({ additionalProperties }: JsonObject): boolean {
  return isJsonObject(additionalProperties);
}

function hasType({ type }: JsonObject, name: string): boolean {
  return [type].flat().includes(name);
}

/** Closes the root and the objects that are its properties, whatever they said. */
export function closeOuterObjects(schema: JsonObject): JsonObject {
  const closed = propertiesOf(schema).map(([name, each]): [string, Json] => [
    name,
    isJsonObject(each) && each.type === "object" ? closeOuterObjects(each) : each,
  ]);
  return {
    ...schema,
    additionalProperties: false,
    ...(schema.properties && { properties: jsonObject(closed) }),
  };
}

/** Closes each object that does not say what its other keys hold. */
export function closePlainObjects(root: JsonObject): JsonObject {
  return rewriteEach(root, (schema) =>
    hasType(schema, "object") && !isOpen(schema)
      ? { ...schema, additionalProperties: false }
      : schema,
  );
}

/** Closes each object, whatever it said. */
export function closeAllObjects(root: JsonObject): JsonObject {
  return rewriteEach(root, (schema) =>
    hasType(schema, "object") ? { ...schema, additionalProperties: false } : schema,
  );
}

/** Leaves the branches of each union and intersection as they were before a rewrite. */
export function outsideBranches(
  rewrite: (schema: JsonObject) => JsonObject,
): (schema: JsonObject) => JsonObject {
  const restored = (after: Json, before: Json | undefined): Json => {
    if (!isJsonObject(after) || !isJsonObject(before)) return after;
    return jsonObject(
      Object.entries(after).map(([key, value]) => [
        key,
        /^(any|one|all)Of$/.test(key) ? (before[key] ?? value) : restored(value, before[key]),
      ]),
    );
  };
  return (schema) => restored(rewrite(schema), schema) as JsonObject;
}

/** What comes out of a strict parse: each object is closed, and each default has been filled in. */
export function requireDefaulted(root: JsonObject): JsonObject {
  return rewriteEach(root, (schema) => {
    const required = propertiesOf(schema).flatMap(([name, each]) =>
      [schema.required].flat().includes(name) || (isJsonObject(each) && "default" in each)
        ? name
        : [],
    );
    const closed = schema.properties ? { ...schema, additionalProperties: false } : schema;
    return required.length > 0 ? { ...closed, required } : closed;
  });
}

export function withObjectRoot(schema: JsonObject): JsonObject {
  return { type: "object", ...schema };
}

function takesNull(schema: Json): boolean {
  return (
    isJsonObject(schema) &&
    (hasType(schema, "null") || (Array.isArray(schema.anyOf) && schema.anyOf.some(takesNull)))
  );
}

export function withoutOneOf(root: JsonObject): JsonObject {
  return rewriteEach(root, ({ oneOf, ...rest }) => (oneOf ? { ...rest, anyOf: oneOf } : rest));
}

/** OpenAI's strict form: each object is closed, and an optional property is a required one that may be `null`. */
export function toStrict(root: JsonObject): JsonObject {
  return rewriteEach(withoutOneOf(root), (schema) => {
    if (!schema.properties) return schema;
    const properties = propertiesOf(schema).map(([name, each]): [string, Json] => {
      if (
        !isJsonObject(each) ||
        "default" in each ||
        takesNull(each) ||
        [schema.required].flat().includes(name)
      )
        return [name, each];
      return [
        name,
        {
          ...(each.description && { description: each.description }),
          anyOf: [each, { type: "null" }],
        },
      ];
    });
    return {
      ...schema,
      properties: jsonObject(properties),
      required: properties.map(([name]) => name),
      additionalProperties: false,
    };
  });
}

/** The same, where a property that does not take `null` stays optional. */
export function toStrictWithOptionals(root: JsonObject): JsonObject {
  return rewriteEach(requireDefaulted(withoutOneOf(root)), (schema) => {
    const required = propertiesOf(schema).flatMap(([name, each]) =>
      takesNull(each) || [schema.required].flat().includes(name) ? name : [],
    );
    return schema.properties ? { ...schema, required } : schema;
  });
}

export const STRUCTURE =
  /^(\$schema|type|properties|required|additionalProperties|items|anyOf|enum|const|description)$/;

/** Keeps the structure, and no limit. */
export function withoutLimits(root: JsonObject): JsonObject {
  return rewriteEach(root, ({ oneOf, type, required, ...rest }) => {
    const types = [type ?? []]
      .flat()
      .map((each) => ({ type: each === "integer" ? "number" : each }));
    const kept = jsonObject(Object.entries(rest).filter(([name]) => STRUCTURE.test(name)));
    return {
      ...(types.length > 1 ? { anyOf: types } : types[0]),
      ...kept,
      ...(rest.properties && required && { required }),
      ...(oneOf && { anyOf: oneOf }),
    };
  });
}
