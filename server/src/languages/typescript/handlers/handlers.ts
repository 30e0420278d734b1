import { isAbout, type Handler } from "../../../model/handler";
import { LIMITS } from "../../../model/limits";
import { spanOf, textOf, type Span } from "../../../model/span";
import { entriesOf, get, stringOf, type Value } from "../../../model/value";
import { PARAMETER_KEYS, SCHEMA_KEYS } from "../../envelope";
import type { Caller } from "../../flow/callers";
import {
  callersAround,
  dispatchedHandler,
  entranceOf,
  takesRequest,
  type Candidate,
  type Finder,
} from "../../flow/dispatch";
import { constrainedIn } from "../../flow/entering";
import type { Entrance } from "../../flow/entrance";
import { handlerOf } from "../../flow/handler";
import { Links, type Linked } from "../../flow/links";
import { answersInTurn, type Search } from "../../questions";
import type { DeclaredTool } from "../declared-tool";
import { evaluateDefinition } from "../definitions";
import { lookUp, meaningOf, type Scope } from "../scope";
import { TYPESCRIPT_DIALECT } from "./dialect";
import { TypeScriptLinker } from "./linker";

/** Finds the code that takes one tool's calls. */
class HandlerFinder implements Finder {
  readonly program: Finder["program"];
  private readonly linker: TypeScriptLinker;

  constructor(
    schema: Value,
    private readonly at: Span,
    private readonly scope: Scope,
    { isValidated = false, schemaKey = "inputSchema" } = {},
  ) {
    this.linker = new TypeScriptLinker(scope.lookups);
    const isTelling = [...SCHEMA_KEYS, ...PARAMETER_KEYS].includes(schemaKey);
    const schemaKeys = isTelling ? [...SCHEMA_KEYS, schemaKey] : SCHEMA_KEYS;
    this.program = {
      dialect: TYPESCRIPT_DIALECT,
      links: new Links(this.linker),
      schemaKeys,
      schema,
      depth: LIMITS.helpers,
      // Behind a validator, only what becomes of the arguments as a whole is left to ask.
      constrained: isValidated ? new Set() : constrainedIn(schema),
      isQuestioned: !isValidated,
    };
  }

  functionIn(value: Value | undefined): Linked | undefined {
    const known = meaningOf(value, this.scope);
    return known?.kind === "function" ? this.linker.linked(known) : undefined;
  }

  search(kind: Search["kind"], subject: string): Candidate[] {
    const answers = answersInTurn(kind, subject, LIMITS.namesakes, (search) =>
      lookUp(this.scope, this.at, search),
    );
    return (answers ?? []).flatMap((resolved) => {
      const { unit } = resolved.scope;
      const { branch } = resolved.definition;
      const callee = this.functionIn(evaluateDefinition(resolved, this.at));
      return callee
        ? {
            callee,
            branch: branch && spanOf(unit, branch.start - unit.start, branch.end - unit.start),
          }
        : [];
    });
  }

  callersOf({ code }: Linked, name = code.name): Caller[] {
    const found = name === "" ? [] : this.search("caller", name);
    return found.flatMap(({ callee, branch }) => (branch ? { callee, call: branch } : []));
  }
}

export function chainHandler(value: Value, schema: Value, scope: Scope): Handler | undefined {
  const finder = new HandlerFinder(schema, value, scope);
  const callee = finder.functionIn(value);
  return (
    callee &&
    handlerOf({ main: { callee, args: ["0"] }, beside: [], isSeenFromStart: true }, finder.program)
  );
}

/** The handler that a declaration gives. Without a known framework, the project's own code calls it, perhaps with something else first. */
export function ownHandler(
  declared: DeclaredTool,
  schema: Value,
  isValidated: boolean,
  at: Span,
  scope: Scope,
): Handler | undefined {
  const { use, handlerKey, schemaKey, methods = [] } = declared;
  const finder = new HandlerFinder(schema, at, scope, {
    isValidated,
    schemaKey,
  });
  const callee = finder.functionIn(declared.handler);
  if (!callee) return undefined;
  const found = use ? undefined : entranceOf(callee, undefined, schema, finder);
  const main = found ?? { callee, args: ["0"] };
  const callers =
    use || handlerKey === undefined
      ? []
      : callersAround(main, finder.callersOf(callee, handlerKey), finder);
  const unlinked = {
    program: { ...finder.program, links: new Links(undefined) },
    callersOf: () => [],
  };
  const siblings = methods.flatMap((method): Entrance | [] => {
    const other = finder.functionIn(method);
    const takesAny = other && other.code !== callee.code && other.code.parameters.length > 0;
    return (takesAny ? entranceOf(other, undefined, schema, unlinked) : undefined) ?? [];
  });
  const route = {
    main,
    beside: [...callers, ...siblings],
    isSeenFromStart: use !== undefined || callers.some(takesRequest),
  };
  const handler = handlerOf(route, finder.program);
  const isSound =
    use !== undefined || found !== undefined || handler.used?.some(({ path }) => path.length === 0);
  if (!isSound) return undefined;
  const name = stringOf(declared.name);
  // A node of a graph may pick out the tool's calls by name, and do the real work.
  const isPickedOut =
    name !== undefined &&
    leavesUnused(handler, schema) &&
    lookUp(scope, at, { kind: "dispatcher", subject: name })?.definition.branch !== undefined;
  return isPickedOut ? { ...handler, used: undefined } : handler;
}

function leavesUnused({ used }: Handler, schema: Value): boolean {
  const keys = entriesOf(get(schema, "properties")).map(({ name }) => name);
  return used !== undefined && keys.some((key) => !used.some((mark) => isAbout(mark, [key])));
}

/** The handler of a tool that is declared without one: wherever the code branches on its name. */
export function handlerByName(
  name: Value,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  if (name.kind !== "string") return undefined;
  const constant = /\b[A-Z][\w$]*$/.exec(name.via ? textOf(name.via) : "")?.[0];
  const finder = new HandlerFinder(schema, at, scope);
  const candidates = [name.value, constant ?? []]
    .flat()
    .flatMap((spelling) => finder.search("dispatcher", spelling));
  return dispatchedHandler(name.value, schema, candidates, finder);
}
