import { once } from "../../model/collections";
import type { Arm, Expression, FunctionCode } from "../flow/code";
import { lowerArms } from "./arms";
import { patternOf } from "./bindings";
import { lowerParameter } from "./functions";
import { Kind } from "./kind";
import type { Lowering } from "./lower";
import { lowerPattern } from "./patterns";
import { runAt } from "./scope";
import type { Run } from "./tokens";

export function lowerBlock(opener: number, code: Lowering): Expression {
  const { tokens } = code;
  const statements = once(() =>
    tokens
      .statements(tokens.inside(opener))
      .filter(
        (run) => !/^(fn|struct|enum|impl|use|const|static|type|#)$/.test(tokens.text(run.from)),
      )
      .map((run) => code.part(run)),
  );
  return code.node(opener, { kind: "block", statements }, tokens.after(opener));
}

function nextBlock(code: Lowering): Expression {
  const opener = code.until(Kind.OpenBrace).to;
  if (opener >= code.run.to || !code.tokens.opens(opener))
    return code.node(opener, { kind: "other" }, opener);
  code.next = code.tokens.after(opener);
  return lowerBlock(opener, code);
}

export function lowerClosure(from: number, code: Lowering): Expression {
  const parameters = code.tokens.is(from, "|")
    ? code.tokens.split(code.until(Kind.Pipe), true)
    : [];
  if (code.tokens.is(from, "|")) code.next++;
  if (code.take("->")) code.until(Kind.OpenBrace);
  const body = code.rest();
  const at = runAt(code.scope, { from, to: body.to });
  const lowered = (): FunctionCode => ({
    name: "",
    at,
    parameters: parameters.map((run) => lowerParameter(run, code.scope)),
    body: once(() => code.part(body)),
    callers: () => [],
  });
  return code.node(from, { kind: "function", code: lowered });
}

/** The head of an `if` or a `match`, which ends at the first block that is not in a `let`'s pattern. */
function head(code: Lowering): Expression {
  const from = code.next;
  if (code.tokens.is(from, "let")) code.pattern();
  return code.part({ from, to: code.until(Kind.OpenBrace).to }, code.expected);
}

export function lowerControl(from: number, code: Lowering): Expression | undefined {
  const { tokens, scope } = code;
  switch (tokens.text(from)) {
    case "let":
      return lowerLet(from, code);
    case "return":
    case "continue":
      return code.node(from, { kind: "return", result: code.part(code.rest()) });
    case "if":
    case "while": {
      const test = head(code);
      const branches = [nextBlock(code)];
      if (code.take("else")) branches.push(code.part(elseBranch(code)));
      return code.node(from, { kind: "if", test, branches });
    }
    case "for": {
      while (code.next < code.run.to && !tokens.is(code.next, "in"))
        code.next = tokens.after(code.next);
      const pattern = lowerPattern({ from: from + 1, to: code.next++ }, scope);
      return code.node(from, {
        kind: "loop",
        pattern,
        over: head(code),
        body: nextBlock(code),
      });
    }
    case "match": {
      const subject = head(code);
      const inside = tokens.opens(code.next) ? tokens.inside(code.next) : undefined;
      const arms = (around?: number): Arm[] =>
        inside ? lowerArms(inside, scope, (run) => code.part(run), around) : [];
      code.next = tokens.after(code.next);
      return code.node(from, { kind: "match", subject, arms });
    }
    default:
      return undefined;
  }
}

function elseBranch(code: Lowering): Run {
  const from = code.next;
  do code.next = code.tokens.after(code.until(Kind.OpenBrace).to);
  while (code.take("else"));
  return { from, to: Math.min(code.next, code.run.to) };
}

function lowerLet(from: number, code: Lowering): Expression {
  const { tokens } = code;
  const left = code.pattern();
  const written = patternOf(left, tokens);
  const pattern = lowerPattern(written, code.scope);
  const isTest = pattern.kind === "wrapped";
  code.next++;
  const run = code.rest(isTest ? Kind.Logic : Kind.Semicolon);
  const last = tokens.before(run.to);
  const hasElse =
    pattern.kind !== "bind" && tokens.is(last - 1, "else") && !tokens.is(run.from, "if");
  const init = code.part(
    hasElse ? { ...run, to: last - 1 } : run,
    written.to < left.to ? { from: written.to + 1, to: left.to } : undefined,
  );
  const otherwise = hasElse ? code.part({ from: last, to: run.to }) : undefined;
  return code.node(from, { kind: "let", pattern, init, isTest, otherwise });
}
