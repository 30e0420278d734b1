import { AI_SDK } from "../../frameworks/agents";
import { ADAPTERS } from "../../frameworks/typescript";
import type { Span } from "../../model/span";
import { unknownValue, type Value } from "../../model/value";
import { argumentsAt } from "./calls";
import { meaning, spanAt, type PackageMeaning, type Scope } from "./scope";
import type { Call } from "./syntax";
import { callTypeBox } from "./typebox";
import { zodNodeOf } from "./zod/arguments";
import { callConstructor, majorFor } from "./zod/calls";
import { convertedByUser } from "./zod/publish";

const TYPEBOX = /^(@sinclair\/)?typebox$/;
const OTHER_DERIVERS = /^(valibot|arktype|effect|@valibot\/to-json-schema)$/;

export function packageMember(known: PackageMeaning, name: string, at: Span, scope: Scope): Value {
  return meaning({ ...known, path: [...known.path, name] }, at, scope);
}

export function packageCall(known: PackageMeaning, call: Call, scope: Scope): Value | undefined {
  const { specifier, path } = known;
  const at = spanAt(scope, call);
  const name = path.filter((step) => !/^(z|zod|default)$/.test(step)).join(".");
  const args = (): Value[] => argumentsAt(call, scope).map((arg) => arg());
  const isZod = /^zod(\/|$)/.test(specifier);
  if (specifier === "zod-to-json-schema" || (isZod && name === "toJSONSchema")) {
    const [schema, options] = args();
    const node = zodNodeOf(schema, scope);
    return node
      ? convertedByUser(node, isZod ? 4 : 3, options, at, scope)
      : unknownValue(at, "derived");
  }
  if (isZod) return callConstructor(name, majorFor(known, scope), call, scope);
  if (TYPEBOX.test(specifier) || path[0] === "Type")
    return callTypeBox(path.at(-1) ?? "", call, scope) ?? unknownValue(at, "derived");
  if (OTHER_DERIVERS.test(specifier)) return unknownValue(at, "derived");
  if (AI_SDK.from.test(specifier) && name === "zodSchema") return args()[0];
  const adapter = ADAPTERS.find((each) => each.from.test(specifier) && each.name === path.at(-1));
  const [schema, options] = adapter ? args() : [];
  if (!adapter || !schema) return undefined;
  // With options, it may have been given a validator of the user's own.
  scope.adapted.push({ schema, adapter: options ? { ...adapter, runs: "unknown" } : adapter, at });
  return schema;
}
