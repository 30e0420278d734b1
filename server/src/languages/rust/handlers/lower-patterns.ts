import { LIMITS } from "../../../model/limits";
import { literal, SUBJECT, WILDCARD, type Expression, type Pattern } from "../../flow/code";
import { Kind } from "../kind";
import { keptText } from "../scope";
import type { Run } from "../tokens";
import { isVariantName, type Lowering } from "./lower";

/** A pattern of `let`, a parameter or a match arm, without its type. */
export function lowerPattern({ from, to }: Run, code: Lowering, depth = 0): Pattern {
  const { tokens, scope } = code;
  const inner = (run: Run): Pattern => lowerPattern(run, code, depth + 1);
  if (from >= to || depth > LIMITS.imports) return WILDCARD;
  if (tokens.seek(from, Kind.Pipe, Kind.Pipe, to) < to) {
    const options: Run[] = [];
    for (let start = from; start < to; start = (options.at(-1)?.to ?? to) + 1)
      options.push({ from: start, to: tokens.seek(start, Kind.Pipe, Kind.Pipe, to) });
    return { kind: "any", options: options.filter((run) => run.from < run.to).map(inner) };
  }
  if (/^(&|&&|mut|ref)$/.test(tokens.text(from))) return inner({ from: from + 1, to });
  if (tokens.is(from + 1, "@") && from + 1 < to)
    return { kind: "all", options: [inner({ from, to: from + 1 }), inner({ from: from + 2, to })] };
  if (tokens.seek(from, Kind.Range, Kind.Range, to) < to)
    return to === from + 1 ? WILDCARD : rangePattern({ from, to }, code);
  const last = tokens.before(to);
  if (tokens.opens(last)) return groupPattern(from, last, code, inner);
  const name = keptText(scope, last);
  if (tokens.kind(last) === Kind.Word && isVariantName(name))
    return { kind: "variant", name, parts: [] };
  const isBinding =
    last === from && /^(?!true$|false$)[a-z_]/.test(name) && tokens.kind(from) === Kind.Word;
  return isBinding ? { kind: "bind", name } : { kind: "constant", value: code.part({ from, to }) };
}

function rangePattern(run: Run, code: Lowering): Pattern {
  const object = code.part(run);
  const { at } = object;
  const callee: Expression = { kind: "member", object, key: literal("contains", at), at };
  return {
    kind: "test",
    test: { kind: "call", callee, args: [{ kind: "name", name: SUBJECT, at }], at },
  };
}

function groupPattern(
  from: number,
  opener: number,
  code: Lowering,
  inner: (run: Run) => Pattern,
): Pattern {
  const { tokens, scope } = code;
  const all = tokens.args(opener);
  const parts = all.filter(
    (part) => tokens.kind(part.to - 1) !== Kind.Range || part.to > part.from + 1,
  );
  const name = opener > from ? keptText(scope, opener - 1) : undefined;
  const at = code.spanFrom(from, opener + 1);
  const unsure: Pattern = {
    kind: "test",
    test: { kind: "opaque", parts: [{ kind: "name", name: SUBJECT, at }], at },
  };
  if (tokens.kind(opener) === Kind.OpenBrace) {
    const fields = parts.map((part) => {
      const colon = tokens.seek(part.from, Kind.Colon, Kind.Colon, part.to);
      return [
        code.key(colon - 1),
        inner(colon < part.to ? { from: colon + 1, to: part.to } : part),
      ] as const;
    });
    const isVariant =
      name !== undefined &&
      tokens.kind(opener - 2) === Kind.Path &&
      /^[A-Z]/.test(tokens.text(opener - 3));
    const pattern: Pattern = { kind: "fields", fields };
    return isVariant
      ? { kind: "all", options: [{ kind: "variant", name, parts: [] }, pattern] }
      : pattern;
  }
  const [first, second] = parts;
  if (name !== undefined) return { kind: "variant", name, parts: parts.map(inner) };
  if (first && !second && tokens.kind(opener) === Kind.OpenParen) return inner(first);
  const items: Pattern = {
    kind: "fields",
    fields: parts.map((part, index) => [literal(index, at), inner(part)]),
  };
  // A slice's pattern also asks for a length.
  return tokens.kind(opener) === Kind.OpenBracket
    ? { kind: "all", options: [unsure, items] }
    : items;
}
