import type { Handler, Read } from "../../model/tool";
import type { Value } from "../../model/value";
import { hasBounds, USUAL_NAME } from "../handlers";
import { namesIn, patternOf } from "./bindings";
import { findChecks } from "./checks";
import { isAlternative } from "./fallbacks";
import { Kind } from "./kind";
import { NEARBY } from "./names";
import { readAt, type RustRead } from "./reads";
import { lookUp, type Scope } from "./scope";
import type { Run } from "./tokens";

const JSON_TYPE = /^(Value|JsonValue|JsonObject)$/;

/** A closure, or the name of a function in the same file. */
export function closureHandler(run: Run, schema: Value, scope: Scope): Handler | undefined {
  const { tokens } = scope;
  if (run.to === run.from + 1) {
    const resolved = lookUp(scope, run.from, NEARBY + tokens.text(run.from));
    if (resolved?.definition.kind !== "fn") return undefined;
    return functionHandler(resolved.definition.keyword, schema, resolved.scope);
  }
  const opening = tokens.seek(run.from, Kind.Pipe, Kind.Pipe, run.to);
  if (opening === run.to) return undefined;
  const closing = tokens.seek(opening + 1, Kind.Pipe, Kind.Pipe, run.to);
  const params = tokens.split({ from: opening + 1, to: closing }, true);
  return readHandler(params, { from: closing + 1, to: run.to }, schema, scope);
}

export function functionHandler(fn: number, schema: Value, scope: Scope): Handler | undefined {
  const { params, body } = scope.file.items.signature(fn);
  return body === undefined
    ? undefined
    : readHandler(params, scope.tokens.inside(body), schema, scope);
}

function readHandler(params: readonly Run[], body: Run, schema: Value, scope: Scope): Handler {
  const { tokens } = scope;
  const candidates = params.filter(
    (param) => patternOf(param, tokens).to === param.to || tokens.someWord(param, JSON_TYPE),
  );
  const param =
    candidates.find((each) => tokens.someWord(patternOf(each, tokens), USUAL_NAME)) ??
    (candidates.length === 1 ? candidates[0] : undefined);
  const [binder] = param ? namesIn(patternOf(param, tokens), tokens) : [];
  const name = binder === undefined ? undefined : tokens.text(binder);
  const { reads, opaque } =
    name === undefined ? { reads: [], opaque: true } : findReads(name, body, scope);
  return {
    reads: reads.map((read): Read => ({
      name: read.name,
      accessor: read.accessor,
      unwrap: read.unwrap,
      tentative: read.probes || isAlternative(read, reads, body, scope),
    })),
    checks: hasBounds(schema) ? findChecks(name, body, scope) : [],
    opaque: opaque || reads.length === 0 || tokens.someWord(body, /^(todo|unimplemented)$/),
  };
}

function findReads(name: string, body: Run, scope: Scope): { reads: RustRead[]; opaque: boolean } {
  const { tokens } = scope;
  const reads: RustRead[] = [];
  let opaque = false;
  for (let token = body.from; token < body.to; token++) {
    const kind = tokens.kind(token);
    if (kind === Kind.String && tokens.text(token).includes(`{${name}`)) opaque = true;
    if (kind !== Kind.Word || !tokens.is(token, name)) continue;
    if (tokens.kind(token - 1) === Kind.Dot || tokens.kind(token + 1) === Kind.Path) continue;
    // Past a second binding of the name, it may no longer mean the arguments.
    if (rebinds(token, scope)) return { reads, opaque: true };
    // A handler that writes to its arguments may read what it put there itself.
    if (writes(token, scope)) return { reads, opaque: true };
    const read = readAt(token, scope);
    // Whatever had the whole arguments before this read may have made sure of it.
    if (read) reads.push(opaque ? { ...read, unwrap: undefined } : read);
    else if (tokens.kind(token + 1) !== Kind.Colon) opaque = true;
  }
  return { reads, opaque };
}

function writes(token: number, { tokens }: Scope): boolean {
  const isAssigned =
    tokens.kind(token + 1) === Kind.OpenBracket &&
    tokens.kind(tokens.after(token + 1)) === Kind.Equals;
  return (
    isAssigned || (tokens.isMethod(token + 2) && /_mut$|^insert$/.test(tokens.text(token + 2)))
  );
}

function rebinds(token: number, { tokens }: Scope): boolean {
  const inPattern = tokens.kind(tokens.parent(token)) === Kind.OpenParen;
  const after = inPattern ? tokens.after(tokens.parent(token)) : token + 1;
  return (
    /^(let|mut|for)$/.test(tokens.text(token - 1)) ||
    (tokens.kind(token - 1) === Kind.Pipe && tokens.opensClosure(token - 1)) ||
    /^(=|=>|in)$/.test(tokens.text(after)) ||
    tokens.kind(token + 1) === Kind.Pipe
  );
}
