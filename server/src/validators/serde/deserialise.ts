import { LIMITS } from "../../model/limits";
import { code, countOf } from "../../model/phrasing";
import { integerRange, type RustType } from "../../model/rust-type";
import { innermost, standIn } from "../../model/serde-names";
import { textOf } from "../../model/span";
import {
  entriesOf,
  itemsOf,
  numberValue,
  stringOf,
  type Entry,
  type Value,
} from "../../model/value";
import { compareUtf8, isFloat } from "../../runtime/serde";
import type { ArgumentError } from "../validator";
import { readEnum } from "./enums";
import { invalid, invalidType, invalidValue } from "./errors";
import { readFieldsOf } from "./structs";

/** What serde makes of one call. It stops at the first error, and this goes on to find the rest. */
export interface Attempt {
  readonly errors: ArgumentError[];
  readonly stripped: (readonly string[])[];
  doubt?: string | undefined;
  caveat?: string | undefined;
  /** Untagged enums try a value again and again. */
  readonly work: { steps: number };
}

export interface Position {
  readonly path: readonly string[];
  readonly attempt: Attempt;
  /** Inside a flattened, untagged or internally tagged type, serde reads from a copy, with other messages. */
  readonly isBuffered: boolean;
}

export function deserialise(value: Value, type: RustType, path: readonly string[]): Attempt {
  const attempt: Attempt = { errors: [], stripped: [], work: { steps: 0 } };
  readAs(value, type, { path, attempt, isBuffered: false });
  return attempt;
}

export function inside(place: Position, step: string | number): Position {
  return { ...place, path: [...place.path, String(step)] };
}

export function fail({ attempt }: Position, error: ArgumentError): void {
  attempt.errors.push(error);
}

/** serde_json keeps an object's keys in order. */
export function sortedEntries(value: Value): Entry[] {
  return entriesOf(value).toSorted((a, b) => compareUtf8(a.name, b.name));
}

export function readAs(value: Value, type: RustType, place: Position, hops = 0): void {
  const { path, attempt } = place;
  const expect = (isRight: boolean, expected: string): boolean => {
    if (!isRight) fail(place, invalidType(path, value, expected));
    return isRight;
  };
  if (++attempt.work.steps > LIMITS.deserialisations || hops > LIMITS.imports) {
    attempt.doubt ??= "its types take too long to try";
    return;
  }
  switch (type.kind) {
    case "json":
      return;
    case "unknown":
      attempt.doubt ??= `it is not known how ${code(textOf(type.at))} is deserialised`;
      return;
    case "bool":
      return void expect(value.kind === "boolean", "a boolean");
    case "string":
      return void expect(value.kind === "string", "a string");
    case "unit":
      return void expect(value.kind === "null", "unit");
    case "float":
      return void expect(value.kind === "number", type.name);
    case "char":
      if (
        expect(value.kind === "string", "a character") &&
        Array.from(stringOf(value) ?? "").length !== 1
      )
        fail(place, invalidValue(path, value, "a character"));
      return;
    case "integer": {
      const expected = type.name.replace(
        /^NonZero(.*)/,
        (_, name: string) => `a nonzero ${name.toLowerCase()}`,
      );
      const printed =
        value.kind === "number" && !isFloat(value.printed) ? value.printed : undefined;
      const [least = 0n, most = 0n] = integerRange(type.name) ?? [];
      if (
        expect(printed !== undefined, expected) &&
        (BigInt(printed ?? 0) < least || BigInt(printed ?? 0) > most)
      )
        fail(place, invalidValue(path, value, expected));
      return;
    }
    case "foreign":
      if (
        expect(value.kind === "string", FOREIGN_EXPECTATIONS.get(type.name) ?? "a string") &&
        !type.name.startsWith("Path")
      )
        attempt.caveat ??= `${code(type.name)} may still refuse its text`;
      return;
    case "option":
      if (value.kind !== "null") readAs(value, type.inner, place, hops + 1);
      return;
    case "list":
      if (expect(value.kind === "array", "a sequence"))
        itemsOf(value).forEach((item, index) => {
          readAs(item, type.item, inside(place, index));
        });
      return;
    case "array":
      readSequence(
        value,
        Array<RustType>(type.length).fill(type.item),
        `an array of length ${type.length}`,
        place,
      );
      return;
    case "tuple":
      readSequence(value, type.items, `a tuple of size ${type.items.length}`, place);
      return;
    case "map":
      if (expect(value.kind === "object", "a map"))
        for (const entry of sortedEntries(value)) readEntry(entry, type, place);
      return;
    case "named": {
      const { definition } = type;
      const stand = standIn(definition);
      if (stand) readAs(value, stand, place, hops + 1);
      else if (definition.body.style === "enum")
        readEnum(value, definition, definition.body.variants, place, hops);
      else
        readFieldsOf(
          value,
          { definition, fields: definition.body, title: `struct ${definition.name}` },
          place,
        );
    }
  }
}

const FOREIGN_EXPECTATIONS = new Map(
  Object.entries({
    PathBuf: "path string",
    Uuid: "a formatted UUID string",
    Url: "a string representing an URL",
    DateTime: "an RFC 3339 formatted date and time string",
    NaiveDate: "a formatted date string",
    IpAddr: "IP address",
  }),
);

function readEntry(
  { name, key, value }: Entry,
  map: RustType & { kind: "map" },
  place: Position,
): void {
  const isNumber = innermost(map.key).kind === "integer" && /^-?\d+$/.test(name);
  readAs(isNumber ? numberValue(key, name) : key, map.key, inside(place, name));
  readAs(value, map.value, inside(place, name));
}

/** An array for a fixed number of types. `optional` tells which may be left off its end. */
export function readSequence(
  value: Value,
  types: readonly RustType[],
  title: string,
  place: Position,
  counted = title,
  optional: readonly boolean[] = [],
): void {
  const { path, isBuffered } = place;
  if (value.kind !== "array") {
    fail(place, invalidType(path, value, title));
    return;
  }
  const { items } = value;
  types.forEach((type, index) => {
    if (items[index]) readAs(items[index], type, inside(place, index));
  });
  const absent = types.findIndex((_, index) => index >= items.length && !optional[index]);
  if (absent >= 0) fail(place, invalid(path, `invalid length ${absent}, expected ${counted}`));
  const fewer = isBuffered
    ? `${countOf(types.length, "element")} in sequence`
    : "fewer elements in array";
  if (items.length > types.length)
    fail(place, invalid(path, `invalid length ${items.length}, expected ${fewer}`));
}
