import type { Parser } from "../../../model/handler";
import { locate, type Span } from "../../../model/span";
import { Budget } from "../../budget";
import { SELF, type FunctionCode } from "../../flow/code";
import type { Denotation, Linked, Linker, Site } from "../../flow/links";
import { Kind } from "../kind";
import { isTypeName } from "../modules";
import { ITEM } from "../names";
import { lookUp, runAt, type Resolved, type Scope } from "../scope";
import type { Run } from "../tokens";
import { readType } from "../types";
import { Lowering } from "./lower";
import { lowerFunction, lowerHead } from "./lower-control";

/** Types whose methods are those of the type in them. */
const WRAPPERS = /^(Box|Rc|Arc|Option|\w*Result|Mutex|RwLock|RefCell|Parameters|Json)$/;
/** Types and modules that are never the project's own. */
const STANDARD =
  /^(std|core|serde_json|tokio|String|Vec|Option|Box|Arc|Value|Duration|(Hash|BTree)(Map|Set)|Path(Buf)?|str|bool|[iuf](\d+|size))$/;

export class RustLinker implements Linker {
  private readonly homes: Scope[] = [];
  private readonly closures = new Set<number>();
  /** A problem in what a handler uses is not the tool's. */
  private readonly budget = new Budget();

  constructor(private readonly lookups: Scope["lookups"]) {}

  homeOf(scope: Scope): number {
    return this.homes.push({ ...scope, budget: this.budget }) - 1;
  }

  homeOfClosure(scope: Scope): number {
    const home = this.homeOf(scope);
    this.closures.add(home);
    return home;
  }

  linked(fn: number, scope: Scope, lower = lowerFunction): Linked | undefined {
    const code = lower(fn, scope);
    return code && { kind: "function", code, home: this.homeOf(scope) };
  }

  whole({ at, home }: Site): FunctionCode | undefined {
    const scope = this.homes[home];
    return scope && lowerFunction(runOf(at, scope).from - 1, scope);
  }

  shared<T>(key: object, work: () => T): T {
    return this.lookups.shared(key, work);
  }

  name(name: string, { at, home }: Site): Denotation | undefined {
    const scope = this.homes[home];
    if (name === SELF) return { kind: "object", type: { at, home } };
    if (!scope) return undefined;
    const isForeign = name.endsWith("!") || STANDARD.test(name.split("::", 1)[0] ?? "");
    // A whole function has all its variables in sight already, and a closure may take them from around it.
    const question = this.closures.has(home) ? name : `${ITEM}${name}`;
    const resolved = isForeign ? undefined : lookUp(scope, runOf(at, scope).from, question);
    return resolved ? this.denote(resolved) : this.foreign(name, { at, home });
  }

  foreign(name: string, { home }: Site): Denotation | undefined {
    const scope = this.homes[home];
    if (!scope) return undefined;
    const [head = "", ...rest] = name.replace(/!$/, "").split("::");
    const isMacro = name.endsWith("!");
    const path = [...(scope.file.imports.named.get(head) ?? [head]), ...rest];
    const last = `${path.at(-1) ?? ""}${isMacro ? "!" : ""}`;
    return {
      kind: "external",
      origin: { package: path.length > 1 ? (path[0] ?? "") : "", path: path.with(-1, last) },
    };
  }

  member(name: string, { at, home }: Site, isCalled: boolean): Denotation | undefined {
    const scope = this.homes[home];
    const run = scope && innerType(runOf(at, scope), scope);
    if (!scope || !run) return undefined;
    const type = pathOf(run, scope);
    if (isCalled) {
      const resolved = lookUp(scope, run.from, `${type}::${name}`);
      return resolved?.definition.kind === "fn" ? this.denote(resolved) : undefined;
    }
    const owner = lookUp(scope, run.from, type);
    const field = owner?.definition.kind === "type" ? typeOfField(name, owner) : undefined;
    return (
      owner && field && { kind: "object", type: { at: field, home: this.homeOf(owner.scope) } }
    );
  }

  parser({ at, home }: Site): Parser | undefined {
    const scope = this.homes[home];
    if (!scope) return undefined;
    const { tokens } = scope;
    let run: Run | undefined = runOf(at, scope);
    const less = tokens.seek(run.from, Kind.Less, Kind.Less, run.to);
    if (less < run.to && tokens.text(less - 1).endsWith("Result"))
      [run] = tokens.split({ from: less + 1, to: run.to - 1 }, true);
    const type = run && readType(run, scope);
    return !type || type.kind === "unknown" ? undefined : { kind: "serde", type };
  }

  private denote({ definition: { kind, keyword }, scope }: Resolved): Denotation | undefined {
    const { tokens } = scope;
    if (kind === "fn") return this.linked(keyword, scope, lowerHead);
    const equals = tokens.seek(keyword, Kind.Equals, Kind.Semicolon);
    if (kind !== "value" || tokens.kind(equals) !== Kind.Equals) return undefined;
    const init = new Lowering(
      { from: equals + 1, to: tokens.seek(equals, Kind.Semicolon) },
      scope,
    ).all();
    return { kind: "constant", init, home: this.homeOfClosure(scope) };
  }
}

function runOf(at: Span, { tokens }: Scope): Run {
  const { start, end } = locate(at);
  return { from: tokens.at(start), to: tokens.at(end - 1) + 1 };
}

/** The path of the project's type that a type is, or wraps. */
function innerType({ from, to }: Run, scope: Scope): Run | undefined {
  const { tokens } = scope;
  let first = from;
  while (first < to && /^(&|mut|'\w+)$/.test(tokens.text(first))) first++;
  let last = first;
  while (
    last + 2 < to &&
    tokens.kind(last + 1) === Kind.Path &&
    tokens.kind(last + 2) === Kind.Word
  )
    last += 2;
  const name = tokens.text(last);
  if (WRAPPERS.test(name) && tokens.kind(last + 1) === Kind.Less)
    return innerType({ from: last + 2, to }, scope);
  const isOwn =
    name === "self" ||
    (isTypeName(name) && !STANDARD.test(name) && !STANDARD.test(tokens.text(first)));
  return isOwn && first < to ? { from: first, to: last + 1 } : undefined;
}

function pathOf(run: Run, { tokens }: Scope): string {
  const segments = [];
  for (let token = run.from; token < run.to; token += 2) segments.push(tokens.text(token));
  return segments.join("::").replace(/^self$/, "Self");
}

function typeOfField(name: string, { definition: { keyword }, scope }: Resolved): Span | undefined {
  const { tokens } = scope;
  const body = tokens.seek(keyword, Kind.OpenBrace, Kind.Semicolon);
  for (const { from, to } of tokens.opens(body) ? tokens.split(tokens.inside(body), true) : []) {
    const colon = tokens.seek(from, Kind.Colon, Kind.Colon, to);
    if (tokens.is(colon - 1, name)) return runAt(scope, { from: colon + 1, to });
  }
  return undefined;
}
