import { get, type Value } from "../model/value";

/** The index of an argument, and after dots the keys down from it: `0`, or `"1.input"`. */
export type Place = number | string;

/** Where a function that declares tools takes each part of one. */
export type WrapperForm = Readonly<
  Record<"name" | "schema", Place> & Partial<Record<"description" | "handler", Place>>
>;

export type WrapperForms = ReadonlyMap<string, WrapperForm>;

export function partAt(
  place: Place | undefined,
  argumentAt: (index: number) => Value | undefined,
): Value | undefined {
  if (place === undefined) return undefined;
  const [index, ...keys] = String(place).split(".");
  return keys.reduce(get, argumentAt(Number(index)));
}
