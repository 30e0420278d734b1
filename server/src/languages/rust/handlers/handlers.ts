import { firstOf, lowest, only } from "../../../model/collections";
import type { Handler, Parse } from "../../../model/handler";
import { LIMITS } from "../../../model/limits";
import { textOf, type Span } from "../../../model/span";
import type { Tool } from "../../../model/tool";
import type { Value } from "../../../model/value";
import type { Caller } from "../../flow/callers";
import { SELF, type Expression, type Parameter } from "../../flow/code";
import {
  callersAround,
  dispatchedHandler,
  entranceOf,
  type Candidate,
  type Finder,
} from "../../flow/dispatch";
import { constrainedIn } from "../../flow/entering";
import type { Entrance } from "../../flow/entrance";
import { handlerOf } from "../../flow/handler";
import { Links, type Denotation, type Linked } from "../../flow/links";
import { answersInTurn, type Search } from "../../questions";
import { Kind } from "../kind";
import { lookUp, runAt, tokenAt, type Resolved, type Scope } from "../scope";
import { DEFINITION_METHODS } from "../sites";
import { SCHEMA_FIELDS } from "../structs";
import type { Run } from "../tokens";
import { readType } from "../types";
import { RUST_DIALECT } from "./dialect";
import { RustLinker } from "./linker";
import { Lowering } from "./lower";
import { isNameOfImpl, tableEntryOf } from "./searches";

export const HANDLER_METHODS = ["execute", "call", "run", "invoke", "handle"];

const JSON_TYPE = /\b(Value|JsonValue|JsonObject)\b/;

/** Finds the code that takes one tool's calls. */
export class HandlerFinder implements Finder {
  readonly program: Finder["program"];
  private readonly linker: RustLinker;

  constructor(
    private readonly schema: Value,
    private readonly token: number,
    private readonly scope: Scope,
    isParsed = false,
  ) {
    this.linker = new RustLinker(scope.lookups);
    const links = new Links(this.linker);
    const constrained = constrainedIn(schema, isParsed);
    this.program = {
      dialect: RUST_DIALECT,
      links,
      schemaKeys: SCHEMA_FIELDS,
      schema,
      depth: LIMITS.helpers,
      constrained,
      isQuestioned: constrained.size > 0,
    };
  }

  rawParameterOf({ code }: Linked): number | undefined {
    const all = code.parameters.filter(({ type }) => type && JSON_TYPE.test(textOf(type)));
    const raw = only(lowest(all, ({ type }) => Number(type && textOf(type).startsWith("Option"))));
    return raw && code.parameters.indexOf(raw);
  }

  callersOf({ code }: Linked): Caller[] {
    return this.callers("caller", code.name);
  }

  /** A chain's closure, or the function that it names. */
  ofClosure(run: Run, isOfBuilder = true): Handler | undefined {
    const callee = this.functionIn(run, this.scope);
    const main =
      callee &&
      (isOfBuilder ? { callee, args: ["0"] } : entranceOf(callee, undefined, this.schema, this));
    const program = isOfBuilder ? { ...this.program, isQuestioned: true } : this.program;
    return main && handlerOf({ main, beside: [], isSeenFromStart: isOfBuilder }, program);
  }

  /** A function that a framework calls with the arguments already parsed. */
  ofTyped(fn: number, entrance: Omit<Entrance, "callee">): Handler | undefined {
    const callee = this.linker.linked(fn, this.scope);
    return (
      callee &&
      handlerOf({ main: { ...entrance, callee }, beside: [], isSeenFromStart: true }, this.program)
    );
  }

  /** The one method that answers a call, of a type that the arguments are parsed into. */
  ofType(keyword: number, parse: Parse): Handler | undefined {
    const type = this.scope.tokens.text(keyword + 1);
    const methods = this.search("method", type).flatMap(
      ({ definition, scope }) => this.linker.linked(definition.keyword, scope) ?? [],
    );
    const callee = only(
      methods.filter(
        ({ code }) => code.resultType && /\bCallToolResult\b/.test(textOf(code.resultType)),
      ),
    );
    if (!callee) return undefined;
    const index = callee.code.parameters.findIndex((each) => isOfType(each, ["Self", type]));
    const main = { callee, args: [index < 0 ? SELF : String(index)], parse };
    return handlerOf({ main, beside: [], isSeenFromStart: true }, this.program);
  }

  /** The handler among the members of an `impl`. `args` is the `type Args` that its framework parses the arguments into. */
  ofImpl(
    body: number,
    args: number | undefined,
    schemaMethod: string | undefined,
  ): Handler | undefined {
    const { tokens, file } = this.scope;
    const parse =
      args === undefined
        ? undefined
        : this.parseInto({ from: args + 3, to: tokens.seek(args, Kind.Semicolon) });
    const isTheirs = (parameter: Parameter): boolean =>
      !!parse && isOfType(parameter, [`Self::${tokens.text((args ?? 0) + 1)}`, textOf(parse.at)]);
    const entrances = [...file.items.members(body).values()].flatMap((fn): Entrance | [] => {
      const takesAny = tokens.is(fn, "fn") && file.items.signature(fn).params.length > 0;
      const callee = takesAny ? this.linker.linked(fn, this.scope) : undefined;
      const position =
        callee &&
        (parse ? callee.code.parameters.findIndex(isTheirs) : this.rawParameterOf(callee));
      if (callee && position !== undefined && position >= 0)
        return { callee, args: [String(position)], parse };
      const isNamedSo = callee && !parse && HANDLER_METHODS.includes(callee.code.name);
      const takesName = callee?.code.parameters.some(isText);
      return (
        (isNamedSo && !takesName ? entranceOf(callee, undefined, this.schema, this) : undefined) ??
        []
      );
    });
    const main =
      entrances.find(({ callee }) => HANDLER_METHODS.includes(callee.code.name)) ??
      (parse && only(entrances));
    if (!main) return undefined;
    const registries =
      parse || schemaMethod === undefined
        ? []
        : this.callers("registry", `${main.callee.code.name} ${schemaMethod}`);
    const beside = [
      ...callersAround(main, registries, this),
      ...entrances.filter((each) => each !== main),
    ];
    return handlerOf({ main, beside, isSeenFromStart: parse !== undefined }, this.program);
  }

  /** The handler of a tool that is declared without one: wherever the code branches on its name. */
  byName(name: Tool["name"]): Handler | undefined {
    if (name.kind !== "string" || this.schema.kind === "unknown") return undefined;
    const constant = /\b[A-Z][A-Z_\d]{2,}\b(?!")/.exec(textOf(name.via ?? name))?.[0];
    const found = [JSON.stringify(name.value), constant ?? []]
      .flat()
      .flatMap((spelling) => this.search("dispatcher", spelling));
    const candidates = found.flatMap((each) => this.candidateAt(each) ?? []);
    const own = candidates.some(({ branch }) => branch) ? undefined : this.besideDeclaration();
    return dispatchedHandler(
      name.value,
      this.schema,
      own ? [{ callee: own, branch: undefined }] : candidates,
      this,
    );
  }

  /** An `impl`'s handler, where another of its methods declares the tool, and the handler takes no name. */
  private besideDeclaration(): Linked | undefined {
    const { items, tokens } = this.scope.file;
    const impl = items.enclosingImpl(this.token);
    const fn = items.enclosingFunction(this.token);
    const isOfOneTool =
      impl?.trait !== undefined ||
      (fn !== undefined && DEFINITION_METHODS.includes(tokens.text(fn + 1)));
    const method = impl && isOfOneTool ? items.member(impl.body, HANDLER_METHODS) : undefined;
    const callee =
      method === undefined ? undefined : this.memberCalled(method, this.token, this.scope);
    return callee?.code.parameters.some(isText) ? undefined : callee;
  }

  /** A method of the same `impl`, which lies outside the unit that is being read. */
  private memberCalled(fn: number, from: number, scope: Scope): Linked | undefined {
    const member = lookUp(scope, from, `Self::${scope.tokens.text(fn + 1)}`);
    return member?.definition.kind === "fn"
      ? this.linker.linked(member.definition.keyword, member.scope)
      : undefined;
  }

  private candidateAt({
    definition: { branch = 0, keyword, kind },
    scope,
  }: Resolved): Candidate | undefined {
    const { file, tokens } = scope;
    if (kind !== "fn") return undefined;
    const entry = tableEntryOf(branch, file);
    if (!entry && !isNameOfImpl(branch, file)) {
      const callee = this.linker.linked(keyword, scope);
      return callee && { callee, branch: tokenAt(scope, branch) };
    }
    const method = entry ? undefined : file.items.member(tokens.parent(keyword), HANDLER_METHODS);
    const own = method === undefined ? undefined : this.memberCalled(method, branch, scope);
    const callee = entry ? this.functionIn(entry, scope) : own;
    return callee && { callee, branch: undefined };
  }

  private parseInto(run: Run): Parse | undefined {
    const type = readType(run, this.scope);
    return type.kind === "json"
      ? undefined
      : { path: [], parser: { kind: "serde", type }, at: runAt(this.scope, run) };
  }

  private search(kind: Search["kind"], subject: string): Resolved[] {
    return (
      answersInTurn(kind, subject, LIMITS.namesakes, (search) =>
        lookUp(this.scope, this.token, search),
      ) ?? []
    );
  }

  private callers(kind: Search["kind"], subject: string): Caller[] {
    return this.search(kind, subject).flatMap(
      ({ definition: { keyword, branch = 0, kind: found }, scope }) => {
        const callee = found === "fn" ? this.linker.linked(keyword, scope) : undefined;
        return callee ? { callee, call: tokenAt(scope, branch) } : [];
      },
    );
  }

  /** A closure, a function's name or a value with a handler's method, perhaps inside wrappers such as `Box::new(..)`. */
  private functionIn(run: Run, scope: Scope): Linked | undefined {
    let inner: Expression | undefined = new Lowering(run, scope).all();
    const home = this.linker.homeOfClosure(scope);
    while (inner?.kind === "call" || inner?.kind === "variant" || inner?.kind === "record") {
      const type = { at: inner.at, home };
      const method = firstOf(HANDLER_METHODS, (name) => this.linker.member(name, type, true));
      if (method) return this.wholeOf(method);
      if (inner.kind === "record") return undefined;
      inner = only(inner.kind === "call" ? inner.args : inner.parts);
    }
    if (inner?.kind === "function") return { kind: "function", code: inner.code, home };
    const named =
      inner?.kind === "name" ? this.linker.name(inner.name, { at: inner.at, home }) : undefined;
    return this.wholeOf(named);
  }

  private wholeOf(named: Denotation | undefined): Linked | undefined {
    if (named?.kind !== "function") return undefined;
    const { code, home } = named;
    return { ...named, code: this.linker.whole({ at: code.at, home }) ?? code };
  }
}

function isText({ type }: Parameter): boolean {
  return !!type && /\b(str|String)$/.test(textOf(type));
}

function isOfType({ type }: Parameter, spellings: readonly string[]): boolean {
  return !!type && spellings.includes(textOf(type).replace(/^&('\w+ )?(mut )?/, ""));
}

/** The handler of a tool whose arguments are only seen to be parsed. */
export function parsedOnly(parse: Parse, at: Span): Handler {
  const trace = { steps: [], forks: new Set<Span>(), fails: false, isCut: true };
  return {
    at,
    reads: [],
    comparisons: [],
    parses: [parse],
    defaulted: new Map(),
    unwrapped: new Set(),
    validated: [],
    used: undefined,
    doesWork: true,
    mayParse: false,
    run: () => trace,
  };
}
