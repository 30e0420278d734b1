import { Kind } from "./kind";
import type { RustRead } from "./reads";
import type { Scope } from "./scope";
import type { Run } from "./tokens";

/** Up to this many tokens, a block is one branch of an expression and not a body of its own. */
const SMALL_BLOCK = 60;
const ALTERNATIVES = /^(or|or_else|unwrap_or|unwrap_or_else|map_or|map_or_else|else|match)$/;

/** Whether a read is one of several that stand in for each other, as with a renamed parameter. */
export function isAlternative(
  read: RustRead,
  reads: readonly RustRead[],
  body: Run,
  scope: Scope,
): boolean {
  const { tokens } = scope;
  let statement = body;
  for (
    let block = tokens.parent(read.token);
    block >= body.from - 1;
    block = tokens.parent(block)
  ) {
    if (tokens.kind(block) !== Kind.OpenBrace) continue;
    const inside = tokens.inside(block);
    const statements = tokens.statements(inside);
    statement = statements.find(({ to }) => read.token < to) ?? inside;
    if (statements.length > 1 || inside.to - inside.from > SMALL_BLOCK) break;
  }
  const shared = reads.some(
    (other) =>
      other.name.value !== read.name.value &&
      statement.from <= other.token &&
      other.token < statement.to,
  );
  if (shared) return hasAlternatives(statement, read, scope);
  if (!tokens.is(statement.from, "let")) return false;
  const variable = tokens.text(statement.from + 1);
  for (let token = statement.to; token < body.to; token++) {
    if (!tokens.is(token, variable)) continue;
    if (
      /^or(_else)?$/.test(tokens.text(token + 2)) ||
      /^(or|unwrap_or)$/.test(tokens.text(token - 2))
    )
      return true;
  }
  return false;
}

/** `a.unwrap_or(1) + b.unwrap_or(2)` has defaults, not alternatives: one read must stand in another's. */
function hasAlternatives(statement: Run, read: RustRead, { tokens }: Scope): boolean {
  const name = tokens.text(read.token);
  for (let token = statement.from; token < statement.to; token++) {
    if (tokens.is(token, "||")) return true;
    if (tokens.kind(token) !== Kind.Word || !ALTERNATIVES.test(tokens.text(token))) continue;
    const reach = tokens.isMethod(token)
      ? tokens.inside(token + 1)
      : { from: token, to: statement.to };
    if (tokens.someWord(reach, new RegExp(`^${name}$`))) return true;
  }
  return false;
}
