import { ADAPTERS } from "../../frameworks/typescript";
import type { Span } from "../../model/span";
import { unknownValue, type Value } from "../../model/value";
import { argumentsAt } from "./calls";
import { meaning, spanAt, type PackageMeaning, type Scope } from "./scope";
import type { Call } from "./syntax";

const DERIVES = /^(zod|valibot|arktype|@sinclair\/typebox|typebox)/;

export function packageMember(known: PackageMeaning, name: string, at: Span, scope: Scope): Value {
  return meaning({ ...known, path: [...known.path, name] }, at, scope);
}

export function packageCall(
  { specifier, path }: PackageMeaning,
  call: Call,
  scope: Scope,
): Value | undefined {
  const at = spanAt(scope, call);
  if (DERIVES.test(specifier)) return unknownValue(at, "derived");
  const adapter = ADAPTERS.find((each) => each.from.test(specifier) && each.name === path.at(-1));
  const [schema, options] = adapter ? argumentsAt(call, scope).map((arg) => arg()) : [];
  if (!adapter || !schema) return undefined;
  // With options, it may have been given a validator of the user's own.
  scope.adapted.push({ schema, adapter: options ? { ...adapter, runs: "unknown" } : adapter, at });
  return schema;
}
