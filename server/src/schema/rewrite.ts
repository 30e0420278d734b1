import { isJsonObject, jsonObject, type Json, type JsonObject } from "../model/json";
import { keywordNamed } from "./keywords";

/** Applies a rewrite to a plain schema and to each one in it, innermost first. */
export function rewriteEach(
  schema: JsonObject,
  rewrite: (schema: JsonObject) => JsonObject,
): JsonObject {
  const inner = (json: Json): Json => {
    if (Array.isArray(json)) return json.map(inner);
    return isJsonObject(json) ? rewriteEach(json, rewrite) : json;
  };
  const entries = Object.entries(schema).map(([name, held]): [string, Json] => {
    const shape = keywordNamed(name)?.shape ?? "";
    if (shape === "schema-map" && isJsonObject(held))
      return [name, jsonObject(Object.entries(held).map(([key, each]) => [key, inner(each)]))];
    return [name, shape.startsWith("schema") ? inner(held) : held];
  });
  return rewrite(jsonObject(entries));
}
