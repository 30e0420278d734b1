import type { Span } from "../../model/span";
import { stringOf, stringValue, type StringValue } from "../../model/value";
import { evaluate } from "./evaluate";
import { Kind } from "./kind";
import { keptText, runAt, tokenAt, type Scope } from "./scope";

export interface RustRead {
  readonly name: StringValue;
  readonly accessor: StringValue | undefined;
  readonly unwrap: Span | undefined;
  /** It only asks whether the argument is there. */
  readonly probes: boolean;
  readonly token: number;
}

const ACCESSOR = /^as_(str|bool|u64|i64|f64|array|object)$/;

/** The read that starts at the arguments' name: `args["x"]` or `args.get("x")`, and what follows. */
export function readAt(token: number, scope: Scope): RustRead | undefined {
  const { tokens } = scope;
  const isGet = tokens.isMethod(token + 2) && tokens.is(token + 2, "get");
  const opener = isGet ? token + 3 : token + 1;
  if (!isGet && tokens.kind(opener) !== Kind.OpenBracket) return undefined;
  const [key] = tokens.args(opener);
  const text = key && stringOf(evaluate(key, scope));
  let next = tokens.after(opener);
  if (!key || text === undefined) return undefined;
  const isLiteral = key.to === key.from + 1 && tokens.kind(key.from) === Kind.String;
  const name = stringValue(runAt(scope, key, isLiteral ? "rust" : undefined), text);

  let accessor: number | undefined;
  let unwrap: number | undefined;
  let absenceHandled = false;
  for (;;) {
    if (tokens.kind(next) === Kind.Question) {
      absenceHandled = true;
      next++;
    }
    const method = tokens.isMethod(next + 1) ? tokens.text(next + 1) : "";
    if (/^(unwrap|expect)$/.test(method)) unwrap ??= absenceHandled ? undefined : next + 1;
    else if (accessor === undefined && ACCESSOR.test(method)) accessor = next + 1;
    else if (accessor === undefined && method === "and_then") {
      accessor = accessorIn(next + 2, scope);
      if (accessor === undefined) break;
    } else if (!/^(ok_or|ok_or_else|context|with_context|cloned|copied)$/.test(method)) {
      if (method !== "map" || accessor === undefined) break;
    }
    next = tokens.after(next + 2);
  }
  return {
    name,
    token,
    accessor:
      accessor === undefined
        ? undefined
        : stringValue(tokenAt(scope, accessor), keptText(scope, accessor)),
    unwrap: unwrap === undefined ? undefined : tokenAt(scope, unwrap),
    probes: tokens.isMethod(next + 1) && tokens.text(next + 1).startsWith("is_"),
  };
}

/** The accessor in `(|v| v.as_str())` or `(Value::as_str)`, when that is all there is. */
function accessorIn(opener: number, { tokens }: Scope): number | undefined {
  const [run] = tokens.args(opener);
  if (!run) return undefined;
  const isPath = tokens.pathStart(run.to - 1) === run.from;
  const name = isPath ? run.to - 1 : run.to - 3;
  const isClosure = tokens.kind(name - 3) === Kind.Pipe && tokens.isMethod(name);
  return (isPath || isClosure) && ACCESSOR.test(tokens.text(name)) ? name : undefined;
}
