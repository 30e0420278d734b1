import { once } from "../../model/collections";
import type { Arm, Expression } from "../flow/code";
import { Kind } from "./kind";
import { lowerPattern } from "./patterns";
import { runAt, type Scope } from "./scope";
import type { Run, Tokens } from "./tokens";

/** The arms of a `match`, or only the last few up to an offset. A body is lowered only once it is entered. */
export function lowerArms(
  { from, to }: Run,
  scope: Scope,
  part: (run: Run) => Expression,
  around?: number,
): Arm[] {
  const { tokens } = scope;
  const arms: Arm[] = [];
  const first = around === undefined ? from : arrowBefore(tokens.at(around), from, tokens);
  for (let start = first; start < to && tokens.start(start) <= (around ?? Infinity);) {
    start = tokens.afterAttributes(start);
    const arrow = tokens.seek(start, Kind.FatArrow, Kind.FatArrow, to);
    let guard = start;
    while (guard < arrow && !tokens.is(guard, "if")) guard = tokens.after(guard);
    const body = { from: arrow + 1, to: endOfArm(arrow + 1, to, tokens) };

    arms.push({
      at: runAt(scope, { from: start, to: body.to }),
      pattern: lowerPattern({ from: start, to: guard }, scope),
      guard: guard < arrow ? part({ from: guard + 1, to: arrow }) : undefined,
      body: once(() => part(body)),
    });
    start = Math.max(start + 1, tokens.kind(body.to) === Kind.Comma ? body.to + 1 : body.to);
  }
  return arms;
}

/** The `=>` of an earlier arm than a token's, or else the first token of the arms. */
function arrowBefore(inner: number, first: number, tokens: Tokens): number {
  let token = inner;
  while (tokens.parent(token) >= first) token = tokens.parent(token);
  for (let arrows = 0; token > first && arrows < 2;) {
    token = tokens.before(token);
    if (tokens.kind(token) === Kind.FatArrow) arrows++;
  }
  return Math.max(token, first);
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
