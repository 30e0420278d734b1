import type { Items } from "./items";
import { Kind } from "./kind";
import type { Run, Tokens } from "./tokens";

/** A local name. Only a plain `let` and a function's parameter have a value that can be read. */
export interface Binding {
  readonly kind: "let" | "let-mut" | "param" | "pattern";
  readonly token: number;
  /** The `let`, or the function. */
  readonly keyword: number;
  readonly scope: Run;
}

/** Every name that is bound in a function, grouped by name, in source order. */
export function bindingsOf(fn: number, tokens: Tokens, items: Items): Map<string, Binding[]> {
  const bindings: Binding[] = [];
  const { params, body } = items.signature(fn);
  if (body === undefined) return new Map();

  function bind(kind: Binding["kind"], pattern: Run, keyword: number, scope: Run): void {
    for (const token of namesIn(pattern, tokens)) bindings.push({ kind, token, keyword, scope });
  }

  const whole = tokens.inside(body);
  for (const param of params) bind("param", patternOf(param, tokens), fn, whole);

  for (let token = whole.from; token < whole.to; token++) {
    const kind = tokens.kind(token);
    const blockEnd = (): number => tokens.inside(tokens.parent(token)).to;
    if (kind === Kind.Word && tokens.is(token, "let")) {
      const equals = tokens.seek(token, Kind.Equals, Kind.Semicolon);
      const pattern = patternOf({ from: token + 1, to: equals }, tokens);
      if (/^(if|while|&&)$/.test(tokens.text(token - 1))) {
        bind("pattern", pattern, token, {
          from: equals,
          to: tokens.after(tokens.seek(equals, Kind.OpenBrace)),
        });
        continue;
      }
      const isMutable = tokens.is(token + 1, "mut");
      const isPlain =
        pattern.to - pattern.from === (isMutable ? 2 : 1) && tokens.kind(equals) === Kind.Equals;
      const scope = { from: tokens.seek(equals, Kind.Semicolon), to: blockEnd() };
      // `let Value::Object(map) = value else { .. }` binds the same JSON as `value`.
      const unwraps = tokens.is(pattern.to - 4, "Object") && tokens.kind(equals) === Kind.Equals;
      const readable = isMutable ? "let-mut" : "let";
      bind(isPlain || unwraps ? readable : "pattern", pattern, token, scope);
    } else if (kind === Kind.Word && tokens.is(token, "for")) {
      const block = tokens.seek(token, Kind.OpenBrace);
      let end = token;
      while (end < block && !tokens.is(end, "in")) end = tokens.after(end);
      bind("pattern", { from: token + 1, to: end }, token, {
        from: block,
        to: tokens.after(block),
      });
    } else if (kind === Kind.Pipe && tokens.opensClosure(token)) {
      const end = tokens.seek(token + 1, Kind.Pipe);
      const scope = { from: end, to: tokens.seek(end, Kind.Comma, Kind.Semicolon) };
      bind("pattern", { from: token + 1, to: end }, token, scope);
    } else if (kind === Kind.FatArrow) {
      const isBlock = tokens.kind(token + 1) === Kind.OpenBrace;
      const to = isBlock ? tokens.after(token + 1) : tokens.seek(token, Kind.Comma);
      bind("pattern", armPattern(token, tokens), token, { from: token, to });
    }
  }
  return Map.groupBy(bindings, ({ token }) => tokens.text(token));
}

/** A pattern without its type. */
export function patternOf({ from, to }: Run, tokens: Tokens): Run {
  return { from, to: tokens.seek(from, Kind.Colon, Kind.Colon, to) };
}

/** The pattern before a match arm's `=>`, without its guard. */
function armPattern(arrow: number, tokens: Tokens): Run {
  let [from, to] = [arrow, arrow];
  while (from - 1 > tokens.parent(arrow)) {
    const previous = tokens.before(from);
    const endsArm =
      tokens.kind(previous) === Kind.OpenBrace && tokens.kind(previous - 1) !== Kind.Word;
    if (tokens.kind(previous) === Kind.Comma || endsArm) break;
    from = previous;
    if (tokens.is(from, "if")) to = from;
  }
  return { from, to };
}

export function namesIn({ from, to }: Run, tokens: Tokens): number[] {
  const names: number[] = [];
  for (let token = from; token < to; token++) {
    const isName =
      tokens.kind(token) === Kind.Word &&
      tokens.kind(token + 1) !== Kind.Path &&
      /^(?!mut$|ref$)[a-z_]/.test(tokens.text(token));
    if (isName) names.push(token);
  }
  return names;
}
