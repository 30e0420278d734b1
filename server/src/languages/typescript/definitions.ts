import type { SyntaxNode } from "@lezer/common";
import { unknownValue, type Value } from "../../model/value";
import { opened, updated } from "../mutation";
import { evaluate } from "./evaluate";
import { keptText, lookUp, nodeAt, type Scope } from "./scope";
import { argsOf, calleeName, descendants, paramsOf, partsOf } from "./syntax";

/** Zod, TypeBox and Valibot, by the names that they are imported as. */
const SCHEMA_LIBRARIES = /^(z|zod|Type|v)$/;
const CONVERTERS = /^(zodToJsonSchema|zodSchema|toJSONSchema|toJsonSchema)$/;
const WRAPPERS = /^(jsonSchema|freeze|structuredClone)$/;

export function evaluateName(name: SyntaxNode, scope: Scope): Value {
  const at = nodeAt(scope, name);
  const resolved = lookUp(scope, name);
  const text = keptText(scope, name);
  if (!resolved) return unknownValue(at, SCHEMA_LIBRARIES.test(text) ? "derived" : "run-time");
  const { kind, node, mutations } = resolved.definition;
  if (kind !== "const" && kind !== "param") return unknownValue(at);
  const value =
    kind === "param"
      ? scope.args.get(text)?.()
      : scope.budget.follow(at, () => evaluate(node, resolved.scope));
  const lost = (): Value => unknownValue(at);
  return (
    mutations.reduce(
      (rest, { path, effect }) => updated(rest, path, effect === "lost" ? lost : opened),
      value,
    ) ?? lost()
  );
}

export function evaluateCall(call: SyntaxNode, scope: Scope): Value | undefined {
  const at = nodeAt(scope, call);
  const name = calleeName(scope.file, call);
  const args = argsOf(call);
  const callee = call.firstChild;
  if (CONVERTERS.test(name)) return unknownValue(at, "derived");
  if (WRAPPERS.test(name) && args[0]) return evaluate(args[0], scope);
  if (callee?.name !== "VariableName") {
    const method = callee ? evaluate(callee, scope) : undefined;
    return method?.kind === "unknown" ? method : undefined;
  }

  const resolved = lookUp(scope, callee);
  if (resolved?.definition.kind !== "function") return undefined;
  const { node: fn } = resolved.definition;
  const result = resultOf(fn);
  const bound = paramsOf(fn).flatMap((param, index) => {
    const arg = args[index];
    return arg ? [[keptText(resolved.scope, param), () => evaluate(arg, scope)] as const] : [];
  });
  if (!result || args.some((arg) => arg.name === "Spread")) return undefined;
  return scope.budget.follow(at, () =>
    evaluate(result, { ...resolved.scope, args: new Map(bound) }),
  );
}

/** The expression that a function returns, if it has only one way out. */
function resultOf(fn: SyntaxNode): SyntaxNode | undefined {
  const body = fn.lastChild ?? undefined;
  if (body?.name !== "Block") return body;
  const last = partsOf(body).at(-1);
  const returns = descendants(body, (name) => name === "ReturnStatement");
  return returns.length === 1 && last?.name === "ReturnStatement" ? partsOf(last)[1] : undefined;
}
