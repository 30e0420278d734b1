import { LIMITS } from "../../model/limits";
import { stringValue } from "../../model/value";
import { WILDCARD, type Pattern } from "../flow/code";
import { evaluate } from "./evaluate";
import { Kind } from "./kind";
import { keptText, runAt, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";

/** A pattern of `let`, a parameter or a match arm, without its type. */
export function lowerPattern({ from, to }: Run, scope: Scope, depth = 0): Pattern {
  const { tokens } = scope;
  const inner = (run: Run): Pattern => lowerPattern(run, scope, depth + 1);
  if (from >= to || depth > LIMITS.imports) return WILDCARD;
  const pipe = tokens.seek(from, Kind.Pipe, Kind.Pipe, to);
  if (pipe < to) {
    const options: Run[] = [];
    for (let start = from; start < to; start = (options.at(-1)?.to ?? to) + 1)
      options.push({ from: start, to: tokens.seek(start, Kind.Pipe, Kind.Pipe, to) });
    return { kind: "either", options: options.filter((run) => run.from < run.to).map(inner) };
  }
  if (/^(&|&&|mut|ref)$/.test(tokens.text(from))) return inner({ from: from + 1, to });
  if (tokens.is(from + 1, "@") && from + 1 < to)
    return {
      kind: "either",
      options: [inner({ from, to: from + 1 }), inner({ from: from + 2, to })],
    };
  if (tokens.seek(from, Kind.Range, Kind.Range, to) < to)
    return { kind: "range", at: runAt(scope, { from, to }) };
  const last = tokens.before(to);
  if (tokens.opens(last)) return lowerGroup(from, last, scope, inner);
  const name = tokens.text(last);
  if (name === "None") return { kind: "wrapped", name, inner: undefined };
  const isBinding =
    last === from && /^(?!true$|false$)[a-z_]/.test(name) && tokens.kind(from) === Kind.Word;
  if (isBinding) return { kind: "bind", name };
  const run = { from, to };
  return {
    kind: "constant",
    constant: { kind: "other", at: runAt(scope, run), value: () => evaluate(run, scope) },
  };
}

function lowerGroup(
  from: number,
  opener: number,
  scope: Scope,
  inner: (run: Run) => Pattern,
): Pattern {
  const { tokens } = scope;
  const parts = tokens.args(opener).filter((part) => tokens.kind(part.from) !== Kind.Range);
  if (tokens.kind(opener) === Kind.OpenBrace) {
    const fields = parts.map((part) => {
      const colon = tokens.seek(part.from, Kind.Colon, Kind.Colon, part.to);
      const name = stringValue(
        tokenAt(scope, colon - 1),
        keptText(scope, colon - 1).replace(/^r#/, ""),
      );
      return [name, inner(colon < part.to ? { from: colon + 1, to: part.to } : part)] as const;
    });
    return { kind: "fields", fields };
  }
  const [first, second] = parts;
  if (first && !second && tokens.kind(opener) !== Kind.OpenBracket)
    return opener === from
      ? inner(first)
      : { kind: "wrapped", name: tokens.text(opener - 1), inner: inner(first) };
  return {
    kind: "fields",
    fields: parts.map((part, index) => [
      stringValue(runAt(scope, part), String(index)),
      inner(part),
    ]),
  };
}
