import { only } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { words } from "../../model/phrasing";
import { stringValue } from "../../model/value";
import type { Expression, Form } from "../flow/code";
import { lowerBlock, lowerClosure, lowerControl } from "./control";
import { evaluate } from "./evaluate";
import { callForm, lowerMacro, pathAsFunction } from "./functions";
import { Kind } from "./kind";
import { isTypeName } from "./modules";
import { compactText, keptText, runAt, tokenAt, type Scope } from "./scope";
import { fieldsOf } from "./structs";
import type { Run, Tokens } from "./tokens";

const PRECEDENCE = new Map(
  ["= += -= *= /=", ".. ..=", "||", "&&", "== != < > <= >=", "| ^ & << >>", "+ -", "* / %"].flatMap(
    (operators, level) => words(operators).map((operator) => [operator, level] as const),
  ),
);

/** Reads the expressions of a function's body. What it does not know, it steps over. */
export class Lowering {
  readonly tokens: Tokens;
  next: number;

  /** `expected` is the type that a `let` gives to the whole run. */
  constructor(
    readonly run: Run,
    readonly scope: Scope,
    private readonly depth = 0,
    readonly expected?: Run,
  ) {
    this.tokens = scope.tokens;
    this.next = run.from;
  }

  all(): Expression {
    const statements: Expression[] = [];
    while (this.next < this.run.to && this.depth < LIMITS.depth) statements.push(this.expression());
    return (
      only(statements) ??
      this.node(this.run.from, { kind: "block", statements: () => statements }, this.run.to)
    );
  }

  part(run: Run, expected?: Run): Expression {
    return new Lowering(run, this.scope, this.depth + 1, expected).all();
  }

  node(from: number, form: Form, to = Math.min(this.next, this.run.to)): Expression {
    const run = { from, to };
    return Object.assign(form, {
      at: runAt(this.scope, run),
      value: () => evaluate(run, this.scope),
    });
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

  /** The pattern of a `let`, which may have a `..=` in it. */
  pattern(): Run {
    const from = this.next;
    while (
      this.tokens.kind(this.until(Kind.Equals, Kind.Semicolon).to - 1) === Kind.Range &&
      this.next < this.run.to
    )
      this.next++;
    return { from, to: this.next };
  }

  private expression(least = 0): Expression {
    const from = this.next;
    let left = this.postfix(from, this.primary());
    for (let length = 0; this.next < this.run.to && length < LIMITS.depth; length++) {
      const { tokens, next } = this;
      const pair = tokens.text(next) + tokens.text(next + 1);
      const operator =
        tokens.end(next) === tokens.start(next + 1) && PRECEDENCE.has(pair)
          ? pair
          : tokens.text(next);
      const level = PRECEDENCE.get(operator);
      if (level === undefined || level < least) break;
      this.next += operator === pair ? 2 : 1;
      const right = this.expression(level + 1);
      left = this.node(
        from,
        operator === "="
          ? { kind: "assign", target: left, source: right }
          : { kind: "binary", operator, left, right },
      );
    }
    return left;
  }

  private postfix(from: number, start: Expression): Expression {
    const { tokens, scope } = this;
    let object = start;
    for (let length = 0; this.next < this.run.to && length < LIMITS.depth; length++) {
      const token = this.next;
      if (this.take("?"))
        object = this.node(from, { kind: "unary", operator: "?", operand: object });
      else if (this.take("as"))
        object = this.node(from, {
          kind: "unary",
          operator: tokens.text(this.next++),
          operand: object,
        });
      else if (tokens.kind(token) === Kind.OpenBracket) {
        this.next = tokens.after(token);
        object = this.node(from, { kind: "member", object, key: this.part(tokens.inside(token)) });
      } else if (tokens.kind(token) === Kind.OpenParen && /^[)\]]$/.test(tokens.text(token - 1))) {
        // A function that is only known at run time, as in `(entry.run)(args)`.
        const args = tokens.args(token).map((run) => this.part(run));
        this.next = tokens.after(token);
        const name = stringValue(object.at, "");
        object = this.node(from, {
          kind: "call",
          name,
          receiver: object,
          args,
          callees: () => undefined,
          parser: () => "none",
        });
      } else if (this.take(".")) {
        const name = this.next++;
        const generics = this.generics();
        if (tokens.kind(this.next) === Kind.OpenParen)
          object = this.call(from, { from: name, to: name + 1 }, generics, object);
        else if (!tokens.is(name, "await")) {
          const key = stringValue(tokenAt(scope, name), keptText(scope, name).replace(/^r#/, ""));
          object = this.node(from, {
            kind: "member",
            object,
            key: { kind: "other", at: key, value: () => key },
          });
        }
      } else break;
    }
    return object;
  }

  private generics(): Run | undefined {
    const { tokens, next } = this;
    if (tokens.kind(next) !== Kind.Path || tokens.kind(next + 1) !== Kind.Less) return undefined;
    this.next = tokens.afterGenerics(next + 1);
    return tokens.split({ from: next + 2, to: this.next - 1 }, true)[0];
  }

  private call(
    from: number,
    path: Run,
    generics: Run | undefined,
    receiver?: Expression,
  ): Expression {
    const { tokens, scope } = this;
    const runs = tokens.args(this.next);
    this.next = tokens.after(this.next);
    const takesFunction =
      receiver !== undefined && /^(map|and_then|filter_map)$/.test(tokens.text(path.from));
    const args = runs.map((run) => {
      const isPath =
        takesFunction &&
        tokens.pathStart(run.to - 1) === run.from &&
        tokens.kind(run.from) === Kind.Word;
      return isPath
        ? this.node(run.from, { kind: "function", code: () => pathAsFunction(run, scope) }, run.to)
        : this.part(run);
    });
    return this.node(from, callForm(path, receiver, args, generics ?? this.expected, scope));
  }

  private primary(): Expression {
    const { tokens } = this;
    if (tokens.is(this.next, "-") && tokens.kind(this.next + 1) === Kind.Number) {
      this.next += 2;
      return this.node(this.next - 2, { kind: "other" });
    }
    while (
      this.next < this.run.to &&
      /^(&|&&|\*|-|mut|move|async|unsafe|loop)$/.test(tokens.text(this.next))
    )
      this.next++;
    const from = this.next;
    if (from >= this.run.to) return this.node(from, { kind: "other" }, from);
    this.next = tokens.after(from);
    switch (tokens.kind(from)) {
      case Kind.Bang:
        return this.node(from, {
          kind: "unary",
          operator: "!",
          operand: this.part(this.rest(Kind.Logic)),
        });
      case Kind.OpenBrace:
        return lowerBlock(from, this);
      case Kind.OpenParen:
      case Kind.OpenBracket: {
        const parts = tokens.args(from).map((run) => this.part(run, this.expected));
        const single = tokens.kind(from) === Kind.OpenParen ? only(parts) : undefined;
        return (
          single ??
          this.node(from, {
            kind: "group",
            parts: parts.map((part, index) => [String(index), part]),
          })
        );
      }
      case Kind.Pipe:
      case Kind.Logic:
        return lowerClosure(from, this);
      case Kind.Word:
        return lowerControl(from, this) ?? this.named(from);
      default:
        return this.node(from, { kind: "other" });
    }
  }

  rest(stop: number = Kind.Semicolon): Run {
    return this.until(stop, Kind.Semicolon);
  }

  private named(from: number): Expression {
    const { tokens, scope } = this;
    let generics = this.generics();
    let last = from;
    while (this.next < this.run.to && this.take("::")) {
      last = this.next++;
      generics = this.generics() ?? generics;
    }
    const path = { from, to: last + 1 };
    const kind = this.next < this.run.to ? tokens.kind(this.next) : Kind.None;
    if (kind === Kind.OpenParen) return this.call(from, path, generics);
    if (kind === Kind.Bang && tokens.opens(this.next + 1)) {
      const opener = this.next + 1;
      this.next = tokens.after(opener);
      return this.node(
        from,
        lowerMacro(path, opener, scope, (run) => this.part(run)),
      );
    }
    if (kind !== Kind.OpenBrace || !isTypeName(tokens.text(last)))
      return this.node(from, { kind: "name", name: compactText(path, scope) });
    const opener = this.next;
    this.next = tokens.after(opener);
    const rest = tokens.args(opener).filter((run) => tokens.kind(run.from) === Kind.Range);
    const fields = fieldsOf(opener, scope).map(
      ({ name, value }) => [name, this.part(value)] as const,
    );
    return this.node(from, {
      kind: "group",
      parts: [
        ...fields,
        ...rest.map((run) => [undefined, this.part({ ...run, from: run.from + 1 })] as const),
      ],
    });
  }
}
