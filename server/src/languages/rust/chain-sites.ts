import type { RustFile } from "./file";
import { Kind } from "./kind";

export interface ChainCalls {
  /** The name token of each `param`, `schema` and `build`. Any other token is an unknown step. */
  readonly calls: readonly number[];
  /** The token after the last call. */
  readonly to: number;
}

const ARITY = new Map([
  ["param", 2],
  ["schema", 1],
  ["build", 1],
]);

/** The builder calls that follow `tool(..)`, also through `let`. Undefined for some other builder. */
export function followChain(first: number, opener: number, file: RustFile): ChainCalls | undefined {
  const { tokens } = file;
  const calls: number[] = [];
  let [start, to] = [first, tokens.after(opener)];
  let next = to;
  for (;;) {
    for (; tokens.isMethod(next + 1); to = next = tokens.after(next + 2)) {
      const arity = ARITY.get(tokens.text(next + 1));
      const hasProblem = tokens.problemBetween(
        tokens.start(next),
        tokens.end(tokens.partner(next + 2)),
      );
      if (arity === undefined || (tokens.args(next + 2).length > arity && !hasProblem))
        return undefined;
      calls.push(next + 1);
      if (tokens.is(next + 1, "build")) return { calls, to: tokens.after(next + 2) };
    }
    const name = boundName(start, next, file);
    const use = name === undefined ? undefined : nextUse(name, next, file, calls);
    if (use === undefined) break;
    if (!tokens.isMethod(use + 2)) {
      calls.push(use);
      to = use + 1;
      break;
    }
    [start, next] = [use, use + 1];
  }
  to = Math.max(to, ...calls.map((call) => call + 1));
  return calls.some((call) => tokens.isMethod(call)) ? { calls, to } : undefined;
}

/** The variable in `let x = ..;` or `x = ..;` that an unfinished chain is stored in. */
function boundName(start: number, end: number, { tokens }: RustFile): string | undefined {
  if (tokens.kind(start - 1) !== Kind.Equals || tokens.kind(end) !== Kind.Semicolon)
    return undefined;
  const typeStart = tokens.pathStart(start - 2);
  return tokens.text(tokens.kind(typeStart - 1) === Kind.Colon ? typeStart - 2 : start - 2);
}

/** Where the variable is next read. An assignment in a branch or a loop is noted as an unknown step. */
function nextUse(
  name: string,
  from: number,
  { tokens }: RustFile,
  calls: number[],
): number | undefined {
  const block = tokens.parent(from);
  for (let token = from; token < tokens.inside(block).to; token++) {
    if (!tokens.is(token, name) || tokens.kind(token - 1) === Kind.Dot) continue;
    const isTarget =
      tokens.kind(token + 1) === Kind.Equals || tokens.kind(token + 1) === Kind.Colon;
    if (!isTarget) {
      let outer = token;
      while (tokens.parent(outer) !== block && tokens.kind(outer) !== Kind.OpenBrace)
        outer = tokens.parent(outer);
      const isBranch = tokens.kind(outer) === Kind.OpenBrace && !tokens.is(token + 2, "build");
      if (!isBranch) return token;
      calls.push(token);
    } else if (
      tokens.parent(token) === block &&
      !tokens.is(tokens.seek(token, Kind.Equals) + 1, name)
    ) {
      return undefined;
    }
  }
  return undefined;
}
