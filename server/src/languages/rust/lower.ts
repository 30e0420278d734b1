import { once, only } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { words } from "../../model/phrasing";
import { stringValue } from "../../model/value";
import type { Expression, Form, FunctionCode } from "../flow/code";
import { lowerArms } from "./arms";
import { patternOf } from "./bindings";
import { evaluate } from "./evaluate";
import { callForm, lowerMacro, lowerParameter, pathAsFunction } from "./functions";
import { Kind } from "./kind";
import { isTypeName } from "./modules";
import { lowerPattern } from "./patterns";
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
  private readonly tokens: Tokens;
  private next: number;

  /** `expected` is the type that a `let` gives to the whole run. */
  constructor(
    private readonly run: Run,
    private readonly scope: Scope,
    private readonly depth = 0,
    private readonly expected?: Run,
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

  private part(run: Run, expected?: Run): Expression {
    return new Lowering(run, this.scope, this.depth + 1, expected).all();
  }

  private node(from: number, form: Form, to = Math.min(this.next, this.run.to)): Expression {
    const run = { from, to };
    return Object.assign(form, {
      at: runAt(this.scope, run),
      value: () => evaluate(run, this.scope),
    });
  }

  private take(text: string): boolean {
    const isNext = this.next < this.run.to && this.tokens.is(this.next, text);
    if (isNext) this.next++;
    return isNext;
  }

  private until(kind: number, other = kind): Run {
    const from = this.next;
    this.next = this.tokens.seek(from, kind, other, this.run.to);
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
          receiver: undefined,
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
        return this.block(from);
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
        return this.closure(from);
      case Kind.Word:
        return this.control(from) ?? this.named(from);
      default:
        return this.node(from, { kind: "other" });
    }
  }

  private rest(stop: number = Kind.Semicolon): Run {
    return this.until(stop, Kind.Semicolon);
  }

  private block(opener: number): Expression {
    const { tokens } = this;
    const statements = once(() =>
      tokens
        .statements(tokens.inside(opener))
        .filter(
          (run) => !/^(fn|struct|enum|impl|use|const|static|type|#)$/.test(tokens.text(run.from)),
        )
        .map((run) => this.part(run)),
    );
    return this.node(opener, { kind: "block", statements }, tokens.after(opener));
  }

  private nextBlock(): Expression {
    const opener = this.until(Kind.OpenBrace).to;
    if (opener >= this.run.to || !this.tokens.opens(opener))
      return this.node(opener, { kind: "other" }, opener);
    this.next = this.tokens.after(opener);
    return this.block(opener);
  }

  private closure(from: number): Expression {
    const parameters = this.tokens.is(from, "|")
      ? this.tokens.split(this.until(Kind.Pipe), true)
      : [];
    if (this.tokens.is(from, "|")) this.next++;
    if (this.take("->")) this.until(Kind.OpenBrace);
    const body = this.rest();
    const at = runAt(this.scope, { from, to: body.to });
    const code = (): FunctionCode => ({
      name: "",
      at,
      parameters: parameters.map((run) => lowerParameter(run, this.scope)),
      body: once(() => this.part(body)),
    });
    return this.node(from, { kind: "function", code });
  }

  /** The head of an `if` or a `match`, which ends at the first block that is not in a `let`'s pattern. */
  private head(): Expression {
    const from = this.next;
    if (this.tokens.is(from, "let")) this.until(Kind.Equals);
    return this.part({ from, to: this.until(Kind.OpenBrace).to }, this.expected);
  }

  private control(from: number): Expression | undefined {
    const { tokens, scope } = this;
    switch (tokens.text(from)) {
      case "let":
        return this.binding(from);
      case "return":
        return this.node(from, { kind: "return", result: this.part(this.rest()) });
      case "if":
      case "while": {
        const test = this.head();
        const branches = [this.nextBlock()];
        if (this.take("else")) branches.push(this.part(this.elseBranch()));
        return this.node(from, { kind: "if", test, branches });
      }
      case "for": {
        while (this.next < this.run.to && !tokens.is(this.next, "in"))
          this.next = tokens.after(this.next);
        const pattern = lowerPattern({ from: from + 1, to: this.next++ }, scope);
        return this.node(from, {
          kind: "loop",
          pattern,
          over: this.head(),
          body: this.nextBlock(),
        });
      }
      case "match": {
        const subject = this.head();
        const arms = tokens.opens(this.next)
          ? lowerArms(tokens.inside(this.next), scope, (run) => this.part(run))
          : [];
        this.next = tokens.after(this.next);
        return this.node(from, { kind: "match", subject, arms });
      }
      default:
        return undefined;
    }
  }

  private elseBranch(): Run {
    const from = this.next;
    do this.next = this.tokens.after(this.until(Kind.OpenBrace).to);
    while (this.take("else"));
    return { from, to: Math.min(this.next, this.run.to) };
  }

  private binding(from: number): Expression {
    const { tokens } = this;
    const left = this.until(Kind.Equals, Kind.Semicolon);
    const written = patternOf(left, tokens);
    const pattern = lowerPattern(written, this.scope);
    const isTest = pattern.kind === "wrapped";
    this.next++;
    const run = this.rest(isTest ? Kind.Logic : Kind.Semicolon);
    const init = this.part(
      isTest && tokens.is(tokens.before(run.to) - 1, "else")
        ? { ...run, to: tokens.before(run.to) - 1 }
        : run,
      written.to < left.to ? { from: written.to + 1, to: left.to } : undefined,
    );
    return this.node(from, { kind: "let", pattern, init, isTest });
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
