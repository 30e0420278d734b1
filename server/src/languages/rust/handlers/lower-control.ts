import { remember } from "../../../model/collections";
import type { Unit } from "../../../model/span";
import {
  SHORT_HELPER,
  type Arm,
  type Expression,
  type FunctionCode,
  type Parameter,
} from "../../flow/code";
import { readLead } from "../attributes";
import { patternOf } from "../bindings";
import { Kind } from "../kind";
import { keptText, runAt, tokenAt, type Scope } from "../scope";
import type { Run, Tokens } from "../tokens";
import { ABOVE_LOGIC, Lowering } from "./lower";
import { lowerPattern } from "./lower-patterns";

const heads = new WeakMap<Unit, Map<number, FunctionCode | undefined>>();
const wholes = new WeakMap<FunctionCode, FunctionCode>();

/** Code is kept with its unit, which the tools of one dispatcher share. */
export function lowerFunction(fn: number, scope: Scope): FunctionCode | undefined {
  const head = lowerHead(fn, scope);
  if (!head?.isHead) return head;
  return remember(wholes, head, () => {
    const { body = 0 } = scope.file.items.signature(fn);
    const code = new Lowering({ from: body, to: scope.tokens.after(body) }, scope);
    return { ...head, body: lowerBlock(body, code), isHead: false };
  });
}

/** The same, with the body only if that is short. */
export function lowerHead(fn: number, scope: Scope): FunctionCode | undefined {
  const { tokens } = scope;
  const at = tokenAt(scope, fn + 1);
  return remember(
    remember(heads, scope.unit, () => new Map()),
    at.start,
    () => {
      const { params, body } = scope.file.items.signature(fn);
      if (body === undefined) return undefined;
      const code = new Lowering({ from: body, to: tokens.after(body) }, scope);
      const arrow = tokens.seek(tokens.seek(fn, Kind.OpenParen), Kind.Arrow, Kind.Arrow, body);
      const inside = tokenAt(scope, body);
      const isHead = inside.end - inside.start > SHORT_HELPER;
      return {
        name: keptText(scope, fn + 1),
        at,
        parameters: params.map((param) => lowerParameter(param, code)),
        body: isHead ? { kind: "opaque", parts: undefined, at: inside } : lowerBlock(body, code),
        resultType: arrow < body ? runAt(scope, { from: arrow + 1, to: body }) : undefined,
        isHead,
      };
    },
  );
}

function lowerParameter(whole: Run, code: Lowering): Parameter {
  const { scope, tokens } = code;
  const run = { from: readLead(whole.from, scope).next, to: whole.to };
  const written = patternOf(run, tokens);
  const type = written.to < run.to ? runAt(scope, { from: written.to + 1, to: run.to }) : undefined;
  return { pattern: lowerPattern(written, code), at: runAt(scope, run), type };
}

const ITEM = /^(fn|struct|enum|impl|use|const|static|type|#|mod)$/;

/** An item is no statement. One that ends in a block needs no `;`, so a statement may follow in the same run. */
function withoutItems({ from, to }: Run, tokens: Tokens): Run[] {
  const endsInBlock = /^(macro_rules|trait)$/.test(tokens.text(from)) || tokens.is(from + 1, "fn");
  if (!endsInBlock) return ITEM.test(tokens.text(from)) ? [] : [{ from, to }];
  const rest = { from: tokens.after(tokens.seek(from, Kind.OpenBrace, Kind.OpenBrace, to)), to };
  return tokens.statements(rest).flatMap((run) => withoutItems(run, tokens));
}

export function lowerBlock(opener: number, code: Lowering): Expression {
  const { tokens } = code;
  const inside = tokens.inside(opener);
  const runs = tokens.statements(inside).flatMap((run) => withoutItems(run, tokens));
  const hasValue = runs.at(-1)?.to === inside.to;
  return code.node(
    opener,
    { kind: "block", statements: runs.map(code.part), hasValue },
    tokens.after(opener),
  );
}

function nextBlock(code: Lowering): Expression {
  const opener = code.until(Kind.OpenBrace).to;
  if (opener >= code.run.to || !code.tokens.opens(opener))
    return code.node(opener, { kind: "opaque", parts: undefined }, opener);
  code.next = code.tokens.after(opener);
  return lowerBlock(opener, code);
}

export function lowerClosure(from: number, code: Lowering): Expression {
  const runs = code.tokens.is(from, "|") ? code.tokens.split(code.until(Kind.Pipe), true) : [];
  if (code.tokens.is(from, "|")) code.next++;
  if (code.take("->")) code.until(Kind.OpenBrace);
  const body = code.part(code.until(Kind.Semicolon));
  const parameters = runs.map((run) => lowerParameter(run, code));
  return code.node(from, {
    kind: "function",
    code: { name: "", at: code.spanFrom(from), parameters, body },
  });
}

/** The pattern of a `let`, which may have a `..=` in it. */
function letPattern(code: Lowering): Run {
  const from = code.next;
  while (
    code.tokens.kind(code.until(Kind.Equals, Kind.Semicolon).to - 1) === Kind.Range &&
    code.next < code.run.to
  )
    code.next++;
  return { from, to: code.next };
}

/** The head of an `if` or a `match`, which ends at the first block that is not in a `let`'s pattern. */
function head(code: Lowering): Expression {
  const { tokens } = code;
  const from = code.next;
  while (code.next < code.run.to && tokens.kind(code.next) !== Kind.OpenBrace)
    if (code.take("let")) letPattern(code);
    else code.next = tokens.after(code.next);
  return code.part({ from, to: Math.min(code.next, code.run.to) });
}

export function lowerControl(from: number, code: Lowering, label?: string): Expression | undefined {
  const { tokens, scope } = code;
  const keyword = tokens.text(from);
  switch (keyword) {
    case "let":
      return lowerLet(from, code);
    case "return":
    case "break":
    case "continue": {
      const isLabelled = code.next < code.run.to && /^'\w+$/.test(tokens.text(code.next));
      const target = isLabelled ? keptText(scope, code.next++) : undefined;
      return code.node(from, {
        kind: "exit",
        how: keyword,
        label: target,
        result: code.part(code.until(Kind.Semicolon)),
      });
    }
    case "if": {
      const cases: [Expression, Expression][] = [];
      let hasMore = true;
      while (hasMore && (cases.length === 0 || code.take("if"))) {
        cases.push([head(code), nextBlock(code)]);
        hasMore = code.take("else");
      }
      return code.node(from, {
        kind: "if",
        cases,
        otherwise: hasMore ? nextBlock(code) : undefined,
      });
    }
    case "loop":
    case "while":
      return code.node(from, {
        kind: "loop",
        label,
        test: keyword === "while" ? head(code) : undefined,
        body: nextBlock(code),
      });
    case "for": {
      while (code.next < code.run.to && !tokens.is(code.next, "in"))
        code.next = tokens.after(code.next);
      const pattern = lowerPattern({ from: from + 1, to: code.next++ }, code);
      return code.node(from, {
        kind: "loop",
        label,
        each: [pattern, head(code)],
        body: nextBlock(code),
      });
    }
    case "match": {
      const subject = head(code);
      const arms = tokens.opens(code.next) ? lowerArms(tokens.inside(code.next), code) : [];
      code.next = tokens.after(code.next);
      return code.node(from, { kind: "match", subject, arms });
    }
    case "async": {
      code.take("move");
      if (tokens.kind(code.next) !== Kind.OpenBrace) return code.expression();
      // A `return` or a `?` in it only leaves the block.
      const body = nextBlock(code);
      const callee = code.node(from, {
        kind: "function",
        code: { name: "", at: body.at, parameters: [], body },
      });
      return code.node(from, { kind: "call", callee, args: [] });
    }
    default:
      return undefined;
  }
}

function lowerLet(from: number, code: Lowering): Expression {
  const { tokens, scope } = code;
  const left = letPattern(code);
  const written = patternOf(left, tokens);
  const pattern = lowerPattern(written, code);
  const type =
    written.to < left.to ? runAt(scope, { from: written.to + 1, to: left.to }) : undefined;
  if (!code.take("="))
    return code.node(from, {
      kind: "let",
      pattern,
      type,
      init: { kind: "literal", value: undefined, at: code.spanFrom(from) },
    });
  const isCondition = /^(if|while|&&)$/.test(tokens.text(from - 1));
  const init = code.expression(isCondition ? ABOVE_LOGIC : 0);
  const binding = code.node(from, { kind: "let", pattern, type, init });
  if (isCondition || !code.take("else")) return binding;
  const otherwise = nextBlock(code);
  return code.node(from, { kind: "binary", operator: "||", left: binding, right: otherwise });
}

function lowerArms({ from, to }: Run, code: Lowering): Arm[] {
  const { tokens } = code;
  const arms: Arm[] = [];
  for (let start = from; start < to;) {
    start = tokens.afterAttributes(start);
    const arrow = tokens.seek(start, Kind.FatArrow, Kind.FatArrow, to);
    let guard = start;
    while (guard < arrow && !tokens.is(guard, "if")) guard = tokens.after(guard);
    const body = { from: arrow + 1, to: endOfArm(arrow + 1, to, tokens) };
    arms.push({
      pattern: lowerPattern({ from: start, to: guard }, code),
      guard: guard < arrow ? code.part({ from: guard + 1, to: arrow }) : undefined,
      body:
        arrow < to
          ? code.part(body)
          : { kind: "opaque", parts: undefined, at: code.spanFrom(start, to) },
    });
    start = Math.max(start + 1, tokens.kind(body.to) === Kind.Comma ? body.to + 1 : body.to);
  }
  return arms;
}

/** An arm ends at its comma, or at its block where that needs none. */
function endOfArm(body: number, limit: number, tokens: Tokens): number {
  if (body >= limit) return limit;
  if (/^(\{|if|match)$/.test(tokens.text(body))) {
    const end = tokens.endOfStatement(body, limit);
    if (!/^[.?]$/.test(tokens.text(end))) return end;
  }
  const end = tokens.seek(body, Kind.FatArrow, Kind.FatArrow, limit);
  return tokens.split({ from: body, to: end })[0]?.to ?? end;
}
