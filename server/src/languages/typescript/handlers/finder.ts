import type * as TS from "typescript";
import { only } from "../../../model/collections";
import { LIMITS } from "../../../model/limits";
import { spanOf, type Span } from "../../../model/span";
import { type Value } from "../../../model/value";
import { ALL_KEYS, SCHEMA_KEYS } from "../../envelope";
import type { Caller } from "../../flow/callers";
import { type Candidate, type Finder } from "../../flow/dispatch";
import { constrainedIn, shallowOf } from "../../flow/entering";
import { enter } from "../../flow/entrance";
import { Links, type Linked } from "../../flow/links";
import { answersInTurn, type Search } from "../../questions";
import { evaluateDefinition } from "../definitions";
import { evaluate } from "../evaluate";
import { lookUp, meaningOf, type Scope } from "../scope";
import { argumentsOfCall, isCall } from "../syntax";
import { TYPESCRIPT_DIALECT } from "./dialect";
import { TypeScriptLinker } from "./linker";

/** Finds the code that takes one tool's calls. */
export class HandlerFinder implements Finder {
  readonly program: Finder["program"];
  private readonly linker: TypeScriptLinker;

  constructor(
    schema: Value,
    private readonly at: Span,
    private readonly scope: Scope,
    { isValidated = false, schemaKey = "inputSchema" } = {},
  ) {
    this.linker = new TypeScriptLinker(scope.lookups);
    const isTelling = ALL_KEYS.includes(schemaKey);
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

  /** What the one call of a host's method that has the wanted key gives it. */
  registered(method: string, isWanted: (key: TS.Node, scope: Scope) => boolean): Value | undefined {
    const calls = answersInTurn("registration", method, LIMITS.registrations, (search) =>
      lookUp(this.scope, this.at, search),
    );
    const values = (calls ?? []).flatMap(({ definition: { origin }, scope }) => {
      const [key, value] =
        origin.kind === "node" && isCall(origin.node) ? argumentsOfCall(origin.node) : [];
      return key && value && isWanted(key, scope) ? evaluate(value, scope) : [];
    });
    return only(values);
  }

  isParsedAtEntry(): boolean {
    const isForCalls = (key: TS.Node): boolean =>
      /CallToolRequestSchema|tools\/call/.test(key.getText());
    const callee = this.functionIn(this.registered("setRequestHandler", isForCalls));
    if (!callee) return false;
    const entrance = { callee, args: ["0", "params", "arguments"] };
    return this.program.links.shared(
      callee.code,
      (links) => enter(entrance, shallowOf({ ...this.program, links })).notes.unreadParses > 0,
    );
  }

  callersOf({ code }: Linked, name = code.name): Caller[] {
    const found = name === "" ? [] : this.search("caller", name);
    return found.flatMap(({ callee, branch }) => (branch ? { callee, call: branch } : []));
  }
}
