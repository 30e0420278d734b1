import type { BoundCheck } from "../../model/tool";
import { numberValue, type Value } from "../../model/value";
import { sideOf } from "../handlers";
import { armPattern, namesIn, patternOf } from "./bindings";
import { evaluate } from "./evaluate";
import { Kind } from "./kind";
import { NEARBY } from "./names";
import { readAt } from "./reads";
import { lookUp, runAt, type Scope } from "./scope";
import type { Run, Tokens } from "./tokens";

const HELPER_DEPTH = 3;
const WHOLE = Symbol("the arguments");

/** What each variable was made from: one parameter, or the arguments as a whole. */
type Origins = Map<string, string | typeof WHOLE>;

/** The limits that a handler, or a helper of the same file, holds its parameters to. */
export function findChecks(args: string | undefined, body: Run, scope: Scope): BoundCheck[] {
  const origins: Origins = new Map(args === undefined ? [] : [[args, WHOLE]]);
  return new CheckFinder(scope, origins, new Set(), 0).scan(body);
}

class CheckFinder {
  private readonly checks: BoundCheck[] = [];
  private readonly tokens: Tokens;

  constructor(
    private readonly scope: Scope,
    private readonly origins: Origins,
    private readonly visited: Set<string>,
    private readonly depth: number,
  ) {
    this.tokens = scope.tokens;
  }

  scan({ from, to }: Run): BoundCheck[] {
    const { tokens } = this;
    for (let token = from; token < to; token++) {
      const kind = tokens.kind(token);
      if (kind === Kind.Word) this.word(token);
      else if (kind === Kind.Pipe && tokens.opensClosure(token)) {
        const params = { from: token + 1, to: tokens.seek(token + 1, Kind.Pipe) };
        this.bind(params, this.operandBefore(tokens.parent(token) - 2));
      } else if (kind === Kind.FatArrow) {
        this.bind(armPattern(token, tokens), this.scrutinee(token));
      } else if (/^([<>]=?|==)$/.test(tokens.text(token))) this.comparison(token);
    }
    return this.checks;
  }

  private word(token: number): void {
    const { tokens } = this;
    if (tokens.is(token, "let")) {
      const equals = tokens.seek(token, Kind.Equals, Kind.Semicolon);
      const value = { from: equals + 1, to: tokens.seek(equals, Kind.Semicolon) };
      this.bind(patternOf({ from: token + 1, to: equals }, tokens), value);
    } else if (
      tokens.is(token, "if") &&
      tokens.kind(tokens.seek(token, Kind.FatArrow, Kind.OpenBrace)) === Kind.FatArrow
    ) {
      // A guard uses its arm's names before the arrow is reached.
      this.bind(armPattern(tokens.seek(token, Kind.FatArrow), tokens), this.scrutinee(token));
    } else if (tokens.is(token, "as_u64")) {
      // It gives nothing for a negative number, called as a method or passed to `and_then`.
      const end = tokens.isMethod(token) ? token - 1 : tokens.parent(token) - 2;
      this.add(this.operandBefore(end), "below", "0", { from: token, to: token + 1 });
    } else if (tokens.isMethod(token) && !tokens.is(token - 2, "self")) this.method(token);
    else if (tokens.kind(token + 1) === Kind.OpenParen) this.call(token);
  }

  private scrutinee(inArm: number): Run {
    const arms = this.tokens.parent(inArm);
    return { from: this.operandBefore(arms).from, to: arms };
  }

  private bind(pattern: Run, value: Run): void {
    const origin = this.paramIn(value);
    for (const token of namesIn(pattern, this.tokens)) {
      const name = this.tokens.text(token);
      if (origin !== undefined) this.origins.set(name, origin);
      else if (this.origins.get(name) !== WHOLE) this.origins.delete(name);
    }
  }

  /** The first parameter that an expression draws on. A field is taken for the one of its name. */
  private paramIn({ from, to }: Run): string | undefined {
    const { tokens } = this;
    for (let token = from; token < to; token++) {
      if (tokens.kind(token) !== Kind.Word || tokens.kind(token - 1) === Kind.Dot) continue;
      const origin = this.origins.get(tokens.text(token));
      if (typeof origin === "string") return origin;
      const read = origin === WHOLE ? readAt(token, this.scope) : undefined;
      if (read) return read.name.value;
      // `required_int(&args, "limit")`
      const isNamed = origin === WHOLE && tokens.kind(token + 2) === Kind.String;
      if (isNamed) return tokens.text(token + 2).slice(1, -1);
      const isField = tokens.kind(token + 1) === Kind.Dot && !tokens.isMethod(token + 2);
      if (isField && !tokens.is(token, "self")) return tokens.text(token + 2);
    }
    return undefined;
  }

  private add(
    subject: Run,
    side: BoundCheck["side"],
    limit: Run | string | undefined,
    at: Run,
  ): void {
    const param = this.paramIn(subject);
    if (param === undefined || limit === undefined) return;
    const span = runAt(this.scope, at);
    const value: Value =
      typeof limit === "string" ? numberValue(span, limit) : evaluate(limit, this.scope);
    this.checks.push({ param, side, limit: value, at: span });
  }

  private method(token: number): void {
    const { tokens } = this;
    const name = tokens.text(token);
    if (!/^(min|max|clamp|truncate|is_empty|contains)$/.test(name)) return;
    const subject = this.operandBefore(token - 1);
    const [first, second] = tokens.args(token + 1);
    const at = { from: token, to: tokens.after(token + 1) };
    if (name === "min" || name === "truncate") this.add(subject, "above", first, at);
    if (name === "max" || name === "clamp") this.add(subject, "below", first, at);
    if (name === "clamp") this.add(subject, "above", second, at);
    if (name === "is_empty") this.add(subject, "below", "1", at);
    if (name !== "contains" || !first || tokens.kind(subject.from) !== Kind.OpenParen) return;

    const range = tokens.inside(subject.from);
    const dots = tokens.seek(range.from, Kind.Range);
    const inclusive = tokens.kind(dots + 1) === Kind.Equals;
    const whole = { from: subject.from, to: at.to };
    this.add(first, "below", { from: range.from, to: dots }, whole);
    this.add(
      first,
      inclusive ? "above" : "below",
      { from: dots + (inclusive ? 2 : 1), to: range.to },
      whole,
    );
  }

  private comparison(token: number): void {
    const operator = this.tokens.text(token);
    const [left, right] = [this.operandBefore(token), this.operandAfter(token)];
    const at = { from: left.from, to: right.to };
    if (operator !== "==") {
      this.add(left, sideOf(operator, true), right, at);
      this.add(right, sideOf(operator, false), left, at);
    } else if (this.tokens.is(right.from, "0")) this.add(left, "below", "1", at);
  }

  /** Follows the arguments, or a value made from one, into a function of the same file. */
  private call(token: number): void {
    const { tokens, scope } = this;
    const args = tokens.args(token + 1);
    const name = tokens.text(token);
    const [first, second] = args;
    if (first && second && (name === "min" || name === "max")) {
      const at = { from: token, to: tokens.after(token + 1) };
      this.add(first, name === "min" ? "above" : "below", second, at);
      this.add(second, name === "min" ? "above" : "below", first, at);
      return;
    }
    const passed = args.map((arg) => {
      const isWhole = arg.to - arg.from <= 2 && this.origins.get(tokens.text(arg.to - 1)) === WHOLE;
      return isWhole ? WHOLE : this.paramIn(arg);
    });
    const visit = `${name} ${passed.map(String).join()}`;
    if (this.depth >= HELPER_DEPTH || this.visited.has(visit) || !/^[a-z]/.test(name)) return;
    if (passed.every((origin) => origin === undefined)) return;
    this.visited.add(visit);

    const isOwn = /^self$/i.test(tokens.text(token - 2));
    const resolved = lookUp(scope, token, NEARBY + (isOwn ? `Self::${name}` : name));
    if (resolved?.definition.kind !== "fn") return;
    const { params, body } = scope.file.items.signature(resolved.definition.keyword);
    const origins: Origins = new Map();
    params.forEach((param, index) => {
      const [binder] = namesIn(patternOf(param, tokens), tokens);
      const origin = passed[index];
      if (binder !== undefined && origin !== undefined) origins.set(tokens.text(binder), origin);
    });
    const finder = new CheckFinder(resolved.scope, origins, this.visited, this.depth + 1);
    if (body !== undefined) this.checks.push(...finder.scan(tokens.inside(body)));
  }

  private isInOperand(token: number): boolean {
    const { tokens } = this;
    const kind = tokens.kind(token);
    if (kind === Kind.Word)
      return !/^(if|while|match|return|let|in|else)$/.test(tokens.text(token));
    return OPERAND_KINDS.includes(kind);
  }

  private operandBefore(to: number): Run {
    const { tokens } = this;
    let from = to;
    while (from - 1 > tokens.parent(to) && this.isInOperand(tokens.before(from)))
      from = tokens.before(from);
    return { from, to };
  }

  private operandAfter(operator: number): Run {
    let to = operator + 1;
    while (this.isInOperand(to)) to = this.tokens.after(to);
    return { from: operator + 1, to };
  }
}

const OPERAND_KINDS: readonly number[] = [
  Kind.Number,
  Kind.Dot,
  Kind.Path,
  Kind.Question,
  Kind.Star,
  Kind.Minus,
  Kind.OpenParen,
  Kind.OpenBracket,
];
