import { only } from "../../../model/collections";
import { LIMITS } from "../../../model/limits";
import { words } from "../../../model/phrasing";
import type { Span } from "../../../model/span";
import { intrinsic, literal, SELF, type Expression, type Form } from "../../flow/code";
import { Kind } from "../kind";
import { decodeNumber, decodeString } from "../literals";
import { isTypeName } from "../modules";
import { keptText, runAt, tokenAt, type Scope } from "../scope";
import { fieldsOf } from "../structs";
import type { Run, Tokens } from "../tokens";
import { lowerBlock, lowerClosure, lowerControl } from "./lower-control";
import { lowerMacro } from "./lower-macros";

const PRECEDENCE = new Map(
  [
    "= += -= *= /= %= |= &= ^=",
    ".. ..=",
    "||",
    "&&",
    "== != < > <= >=",
    "|",
    "^",
    "&",
    "<< >>",
    "+ -",
    "* / %",
  ].flatMap((operators, level) => words(operators).map((operator) => [operator, level] as const)),
);

/** The operand of a `let` in a condition ends at the next `&&`. */
export const ABOVE_LOGIC = 4;

/** Reads the expressions of a run of tokens into the code that handlers are run from. */
export class Lowering {
  readonly tokens: Tokens;
  next: number;

  constructor(
    readonly run: Run,
    readonly scope: Scope,
    private readonly depth = 0,
  ) {
    this.tokens = scope.tokens;
    this.next = run.from;
  }

  /** What is left over after one expression is not understood, and goes out of sight with it. */
  all(): Expression {
    const { from, to } = this.run;
    if (this.depth >= LIMITS.depth)
      return this.node(from, { kind: "opaque", parts: undefined }, to);
    const parts = [this.expression()];
    while (this.next < to) parts.push(this.expression());
    return only(parts) ?? this.node(from, { kind: "opaque", parts }, to);
  }

  readonly part = (run: Run): Expression => new Lowering(run, this.scope, this.depth + 1).all();

  spanFrom(from: number, to = Math.min(this.next, this.run.to)): Span {
    return runAt(this.scope, { from, to });
  }

  node(from: number, form: Form, to?: number): Expression {
    return Object.assign(form, { at: this.spanFrom(from, to) });
  }

  key(token: number): Expression {
    const name = keptText(this.scope, token).replace(/^r#/, "");
    return literal(/^\d+$/.test(name) ? Number(name) : name, tokenAt(this.scope, token));
  }

  take(text: string): boolean {
    const isNext = this.next < this.run.to && this.tokens.is(this.next, text);
    if (isNext) this.next++;
    return isNext;
  }

  until(kind: number, other = kind): Run {
    const from = this.next;
    this.next = this.tokens.seek(from, kind, other, this.run.to);
    return { from, to: this.next };
  }

  expression(least = 0): Expression {
    const from = this.next;
    let left = this.cast(from, this.prefixed());
    for (let length = 0; this.next < this.run.to && length < LIMITS.depth; length++) {
      const { tokens, next } = this;
      const pair =
        tokens.end(next) === tokens.start(next + 1)
          ? tokens.text(next) + tokens.text(next + 1)
          : "";
      const operator = PRECEDENCE.has(pair) ? pair : tokens.text(next);
      const level = PRECEDENCE.get(operator);
      if (level === undefined || level < least) break;
      this.next += operator === pair ? 2 : 1;
      const right = this.expression(level + Number(level > 0));
      left = this.node(from, binary(operator, level, left, right, this.spanFrom(from)));
    }
    return left;
  }

  private cast(from: number, operand: Expression): Expression {
    let value = operand;
    while (this.take("as")) {
      const type = this.key(this.next++);
      while (this.take("::")) this.next++;
      value = intrinsic("cast", [value, type], this.spanFrom(from));
    }
    return value;
  }

  private prefixed(): Expression {
    const { tokens } = this;
    const from = this.next;
    while (this.take("&") || this.take("&&") || this.take("move") || this.take("unsafe"));
    if (tokens.kind(this.next) === Kind.Hash)
      this.next = Math.min(tokens.afterAttributes(this.next), this.run.to);
    const sign = this.next < this.run.to ? tokens.text(this.next) : "";
    if (sign === ".." && this.take("..")) {
      const operator = this.take("=") ? "..=" : "..";
      const [start, end] = [literal(0, this.spanFrom(from)), this.expression(2)];
      return intrinsic(operator, [start, end], this.spanFrom(from));
    }
    if (!/^(!|-|\*|mut)$/.test(sign)) return this.postfix(this.next, this.primary());
    this.next++;
    const inner = new Lowering({ from: this.next, to: this.run.to }, this.scope, this.depth + 1);
    const operand = inner.depth < LIMITS.depth ? inner.prefixed() : inner.all();
    this.next = inner.depth < LIMITS.depth ? inner.next : this.run.to;
    if (sign === "-" && operand.kind === "literal")
      return literal(-Number(operand.value), this.spanFrom(from));
    // Both `&mut x` and `*x` are places that a value can be written through.
    return this.node(from, {
      kind: "unary",
      operator: sign === "!" || sign === "-" ? sign : "&",
      operand,
    });
  }

  private postfix(from: number, start: Expression): Expression {
    const { tokens } = this;
    let object = start;
    for (let length = 0; this.next < this.run.to && length < LIMITS.depth; length++) {
      const token = this.next;
      if (this.take("?"))
        object = this.node(from, { kind: "unary", operator: "?", operand: object });
      else if (tokens.kind(token) === Kind.OpenBracket) {
        this.next = tokens.after(token);
        object = this.node(from, { kind: "member", object, key: this.part(tokens.inside(token)) });
      } else if (tokens.kind(token) === Kind.OpenParen) object = this.call(from, object, undefined);
      else if (!this.take(".")) break;
      else if (this.take("await"))
        object = this.node(from, { kind: "unary", operator: "await", operand: object });
      else {
        const member = this.node(from, { kind: "member", object, key: this.key(this.next++) });
        const type = this.generics();
        object =
          this.next < this.run.to && tokens.kind(this.next) === Kind.OpenParen
            ? this.call(from, member, type)
            : member;
      }
    }
    return object;
  }

  /** The first type of a `::<..>`. */
  private generics(): Span | undefined {
    const { tokens, next } = this;
    if (tokens.kind(next) !== Kind.Path || tokens.kind(next + 1) !== Kind.Less) return undefined;
    this.next = tokens.afterGenerics(next + 1);
    const [first] = tokens.split({ from: next + 2, to: this.next - 1 }, true);
    return first && runAt(this.scope, first);
  }

  private arguments(): Expression[] {
    const runs = this.tokens.args(this.next);
    this.next = this.tokens.after(this.next);
    return runs.map(this.part);
  }

  private call(from: number, callee: Expression, type: Span | undefined): Expression {
    return this.node(from, { kind: "call", callee, args: this.arguments(), type });
  }

  private primary(): Expression {
    const { tokens, scope } = this;
    const from = this.next;
    if (from >= this.run.to) return this.node(from, { kind: "literal", value: undefined }, from);
    this.next = tokens.after(from);
    switch (tokens.kind(from)) {
      case Kind.String:
        return literal(decodeString(keptText(scope, from)), tokenAt(scope, from, "rust"));
      case Kind.Number:
        return literal(Number(decodeNumber(tokens.text(from))), tokenAt(scope, from));
      case Kind.OpenBrace:
        return lowerBlock(from, this);
      case Kind.OpenParen:
      case Kind.OpenBracket:
        return this.group(from);
      case Kind.Pipe:
      case Kind.Logic:
        return lowerClosure(from, this);
      case Kind.Word:
        return lowerControl(from, this) ?? this.named(from);
      default: {
        const isLabel = tokens.kind(from) === Kind.Other && this.take(":");
        const loop = isLabel ? lowerControl(this.next++, this, keptText(scope, from)) : undefined;
        return loop ?? intrinsic("unknown", [], this.spanFrom(from));
      }
    }
  }

  /** A tuple, an array, or an expression in parentheses. */
  group(opener: number): Expression {
    const { tokens } = this;
    const inside = tokens.inside(opener);
    const at = tokenAt(this.scope, opener);
    const semicolon = tokens.seek(inside.from, Kind.Semicolon);
    if (semicolon < inside.to)
      return intrinsic(
        "filled",
        [this.part({ ...inside, to: semicolon }), this.part({ ...inside, from: semicolon + 1 })],
        at,
      );
    const parts = tokens.args(opener).map(this.part);
    const isPlain =
      tokens.kind(opener) === Kind.OpenParen && tokens.kind(inside.to - 1) !== Kind.Comma;
    return (isPlain ? only(parts) : undefined) ?? { kind: "list", parts, at };
  }

  private named(from: number): Expression {
    const { tokens, scope } = this;
    const segments = [keptText(scope, from)];
    let type = this.generics();
    while (this.take("::")) {
      segments.push(keptText(scope, this.next++));
      type = this.generics() ?? type;
    }
    const [last = "", name] = [segments.at(-1), segments.join("::")];
    const kind = this.next < this.run.to ? tokens.kind(this.next) : Kind.None;
    if (kind === Kind.Bang && tokens.opens(this.next + 1)) {
      const opener = this.next + 1;
      this.next = tokens.after(opener);
      return this.node(from, lowerMacro(name, opener, this));
    }
    if (name === "true" || name === "false")
      return this.node(from, { kind: "literal", value: name === "true" });
    if (kind === Kind.OpenBrace && isTypeName(last)) return this.struct(from, last);
    // These only wrap what they are given.
    if (
      kind === Kind.OpenParen &&
      isVariantName(last) &&
      /^(Value|JsonValue|Cow)$/.test(segments.at(-2) ?? "")
    )
      return this.node(from, { kind: "block", statements: this.arguments(), hasValue: true });
    if (isVariantName(last))
      return this.node(from, {
        kind: "variant",
        name: last,
        parts: kind === Kind.OpenParen ? this.arguments() : [],
      });
    const callee = this.node(from, { kind: "name", name: name === "self" ? SELF : name });
    if (kind !== Kind.OpenParen) return callee;
    return this.call(
      from,
      callee,
      last === "deserialize" && segments.length > 1 ? this.spanFrom(from, this.next - 2) : type,
    );
  }

  private struct(from: number, tag: string): Expression {
    const { tokens } = this;
    const opener = this.next;
    this.next = tokens.after(opener);
    const bases = tokens.args(opener).filter((run) => tokens.kind(run.from) === Kind.Range);
    const parts = [
      ...bases.map((run) => [undefined, this.part({ ...run, from: run.from + 1 })] as const),
      ...fieldsOf(opener, this.scope).map(
        ({ token, value }) => [this.key(token), this.part(value)] as const,
      ),
    ];
    return this.node(from, { kind: "record", tag, parts });
  }
}

/** `Newest`, and not `MAX` or `newest`. */
export function isVariantName(name: string): boolean {
  return /^[A-Z].*[a-z]/.test(name);
}

function binary(
  operator: string,
  level: number,
  left: Expression,
  right: Expression,
  at: Span,
): Form {
  if (operator === "=") return { kind: "assign", target: left, source: right };
  if (level === 0)
    return {
      kind: "assign",
      target: left,
      source: { ...binary(operator.slice(0, -1), 1, left, right, at), at },
    };
  if (operator.startsWith("..") || operator === "/") return intrinsic(operator, [left, right], at);
  return {
    kind: "binary",
    operator: /^[!=]=$/.test(operator) ? `${operator}=` : operator,
    left,
    right,
  };
}
