import { nullValue, unknownValue, type Value } from "../../model/value";
import { evaluate, evaluateBlock, type Path } from "./evaluate";
import { Kind } from "./kind";
import { afterMutations } from "./mutations";
import { lookUp, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";
import { bindGenerics, readType } from "./types";

/** The value of a constant, a static, a binding or a helper's parameter. */
export function evaluateName({ token, segments, last }: Path, scope: Scope): Value {
  const at = tokenAt(scope, token);
  if (last === "None" || (last === "Null" && segments.at(-2) === "Value")) return nullValue(at);
  // Neither `self` nor an enum's variant has a value here.
  if (last === "self" || /^[A-Z][a-z]/.test(last)) return unknownValue(at);
  const resolved = lookUp(scope, token, segments.join("::"));
  const kind = resolved?.definition.kind;
  if (kind === "param") return scope.args.get(last)?.() ?? unknownValue(at);
  if (!resolved || (kind !== "value" && kind !== "let-mut")) return unknownValue(at);

  const { keyword } = resolved.definition;
  return scope.budget.follow(at, () => {
    const value = evaluateMember(keyword, resolved.scope);
    return kind === "let-mut" ? afterMutations(value, keyword, token, resolved.scope) : value;
  });
}

/** What a `const`, `static` or `let` holds, or what a function without arguments returns. */
export function evaluateMember(keyword: number, scope: Scope): Value {
  const { tokens, file } = scope;
  if (tokens.is(keyword, "fn")) {
    const { body } = file.items.signature(keyword);
    return body === undefined
      ? unknownValue(tokenAt(scope, keyword + 1))
      : evaluateBlock(body, scope);
  }
  const equals = tokens.seek(keyword, Kind.Equals, Kind.Semicolon);
  if (tokens.kind(equals) !== Kind.Equals) return unknownValue(tokenAt(scope, keyword + 1));
  const end = tokens.seek(equals, Kind.Semicolon);
  const otherwise = tokens.before(end) - 1;
  const isLetElse = tokens.is(otherwise, "else") && !tokens.is(equals + 1, "if");
  return evaluate({ from: equals + 1, to: isLetElse ? otherwise : end }, scope);
}

/** What a helper returns for these arguments. Undefined when the path names no function in reach. */
export function evaluateHelper(path: Path, args: readonly Run[], scope: Scope): Value | undefined {
  const resolved = lookUp(scope, path.token, path.segments.join("::"));
  if (resolved?.definition.kind !== "fn") return undefined;
  const { keyword } = resolved.definition;
  const { file, tokens } = resolved.scope;
  const bound = file.items.signature(keyword).params.flatMap((param, index) => {
    const arg = args[index];
    return arg ? [[tokens.text(param.from), () => evaluate(arg, scope)] as const] : [];
  });
  const types = path.typeArguments?.map((run) => readType(run, scope)) ?? [];
  const generics = bindGenerics(keyword, types, tokenAt(scope, path.token), tokens);
  const inner = { ...resolved.scope, args: new Map(bound), generics };
  return scope.budget.follow(tokenAt(scope, path.token), () => evaluateMember(keyword, inner));
}
