import { only } from "../../model/collections";
import { printJson } from "../../model/json";
import { entriesOf, get, itemsOf, stringOf, stringsOf, type Value } from "../../model/value";
import type { Sample } from "../../samples/judge";
import { plain } from "../markdown";
import { isAt, type Cursor } from "../project";
import { namesTaken, placeIn, type Suggestion } from "./suggestion";

export function sampleSuggestions(
  { item, call, candidates, directory }: Sample,
  cursor: Cursor,
): Suggestion[] {
  const tool = only(candidates);
  if (tool && call?.args && isAt(call.args, cursor))
    return inArguments(call.args, tool.schema, cursor);
  const place = placeIn(item, cursor);
  const key = typeof place === "object" ? place.name : undefined;
  if (key === "name" || isAt(call?.name, cursor))
    return directory.names().map((label) => ({ label, kind: "name" }));
  if (key === "expect") return [{ label: "reject", kind: "value" }];
  if (place !== "key") return [];
  const taken = namesTaken(item, cursor);
  return ["name", "arguments", "expect", "source"]
    .filter((label) => !taken.has(label))
    .map((label) => ({ label, kind: "key" }));
}

function inArguments(value: Value, schema: Value | undefined, cursor: Cursor): Suggestion[] {
  if (value.kind === "array") {
    const item = value.items.find((each) => isAt(each, cursor));
    return item ? inArguments(item, get(schema, "items"), cursor) : choices(get(schema, "items"));
  }
  const place = placeIn(value, cursor);
  const properties = get(schema, "properties");
  if (!place) return choices(schema);
  if (place !== "key") return inArguments(place.value, get(properties, place.name), cursor);
  const taken = namesTaken(value, cursor);
  const required = stringsOf(get(schema, "required"));
  return entriesOf(properties)
    .filter(({ name }) => !taken.has(name))
    .sort((a, b) => Number(required.includes(b.name)) - Number(required.includes(a.name)))
    .map(({ name, value: property }) => ({
      label: name,
      kind: "key",
      detail: [
        stringOf(get(property, "type")) ?? [],
        required.includes(name) ? "required" : "optional",
      ]
        .flat()
        .join(", "),
      documentation: plain(stringOf(get(property, "description")) ?? ""),
    }));
}

function choices(schema: Value | undefined): Suggestion[] {
  return itemsOf(get(schema, "enum"))
    .filter(({ kind }) => kind !== "unknown")
    .map((member) => ({
      label: stringOf(member) ?? printJson(member),
      kind: "value",
      literal: member.kind === "string" ? undefined : printJson(member),
    }));
}
