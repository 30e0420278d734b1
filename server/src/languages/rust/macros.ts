import { stringOf, stringValue, unknownValue, type Value } from "../../model/value";
import { joinedText } from "../text";
import { evaluateName } from "./definitions";
import { evaluate, evaluateList, type Path } from "./evaluate";
import { evaluateJson } from "./json-macro";
import { derivedByMacro } from "./schemars/calls";
import { lookUp, runAt, type Scope } from "./scope";
import type { Run } from "./tokens";

export const JSON_MACRO = /^(json|object)$/;

const TEXT_MACROS = new Map(Object.entries({ concat, format }));

export function evaluateMacro(path: Path, opener: number, scope: Scope): Value {
  const { tokens } = scope;
  const at = runAt(scope, { from: path.token, to: tokens.after(opener) });
  if (JSON_MACRO.test(path.last)) return evaluateJson(tokens.inside(opener), scope);
  if (path.last === "vec") return evaluateList(opener, scope);
  if (/schema/i.test(path.last))
    return derivedByMacro(path, opener, scope) ?? unknownValue(at, "derived");

  const args = tokens.args(opener);
  if (path.last === "include_str") return include(args[0], scope) ?? unknownValue(at);
  const text = TEXT_MACROS.get(path.last)?.(args, scope);
  return text === undefined ? unknownValue(at) : stringValue(at, text);
}

function displayed(value: Value): string | undefined {
  if (value.kind === "number") return /^-?\d+$/.test(value.printed) ? value.printed : undefined;
  return value.kind === "boolean" ? String(value.value) : stringOf(value);
}

function concat(args: readonly Run[], scope: Scope): string | undefined {
  return joinedText(args.map((arg) => displayed(evaluate(arg, scope))));
}

/** Knows `{}` and `{NAME}`. Any other placeholder leaves the text unknown. */
function format([template, ...rest]: readonly Run[], scope: Scope): string | undefined {
  const text = template && stringOf(evaluate(template, scope));
  if (!template || text === undefined) return undefined;
  const parts = text.split(/(\{\{|\}\}|\{[^{}]*\})/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === "{{" || part === "}}") return part[0];
    const name = part.slice(1, -1);
    const arg = name === "" ? rest.shift() : undefined;
    if (arg) return displayed(evaluate(arg, scope));
    const path = { token: template.from, segments: [name], last: name };
    return /^[a-z_]\w*$/i.test(name) ? displayed(evaluateName(path, scope)) : undefined;
  });
  return rest.length === 0 ? joinedText(parts) : undefined;
}

function include(arg: Run | undefined, scope: Scope): Value | undefined {
  const path = arg && stringOf(evaluate(arg, scope));
  const resolved =
    arg && path !== undefined
      ? lookUp(scope, arg.from, { kind: "include", subject: path })
      : undefined;
  return resolved && stringValue(resolved.whole, resolved.whole.unit.text);
}
