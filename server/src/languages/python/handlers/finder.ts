import { LIMITS } from "../../../model/limits";
import { spanOf, type Span } from "../../../model/span";
import { entryOf, get, type Value } from "../../../model/value";
import { SCHEMA_KEYS } from "../../envelope";
import type { Caller } from "../../flow/callers";
import { SPLAT } from "../../flow/code";
import { type Candidate, type Finder } from "../../flow/dispatch";
import { constrainedIn } from "../../flow/entering";
import type { Entrance } from "../../flow/entrance";
import { Links, type Linked } from "../../flow/links";
import { answersInTurn, type Search } from "../../questions";
import { classAround, evaluateDefinition, headOfClass } from "../definitions";
import { evaluate } from "../evaluate";
import type { Node } from "../parser";
import { lookUp, meaningOf, type ClassMeaning, type Resolved, type Scope } from "../scope";
import { childOf, parametersOf, sourceOf, treeOf, undecorated } from "../syntax";
import { PYTHON_DIALECT } from "./dialect";
import { PythonLinker } from "./linker";

/** Finds the code that takes one tool's calls. */
export class HandlerFinder implements Finder {
  readonly program: Finder["program"];
  readonly linker: PythonLinker;
  private readonly scope: Scope;

  constructor(
    schema: Value,
    private readonly at: Span,
    scope: Scope,
    isValidated = false,
  ) {
    this.linker = new PythonLinker(scope);
    this.scope = { ...scope, evaluation: scope.evaluation.apart() };
    this.program = {
      dialect: PYTHON_DIALECT,
      links: new Links(this.linker),
      schemaKeys: SCHEMA_KEYS,
      schema,
      depth: LIMITS.helpers,
      constrained: isValidated ? new Set() : constrainedIn(schema),
      isQuestioned: !isValidated,
    };
  }

  search(kind: Search["kind"], subject: string): Candidate[] {
    const answers = answersInTurn(kind, subject, LIMITS.namesakes, (search) =>
      lookUp(this.scope, this.at, search),
    );
    return (answers ?? []).flatMap((resolved) => this.candidateAt(resolved) ?? []);
  }

  /** Those that take something, other than the constructor. */
  methodsOf(owner: ClassMeaning): Candidate[] {
    const self = { ...owner, kind: "instance" } as const;
    const members = answersInTurn("method", "", LIMITS.namesakes, (search) =>
      lookUp(this.scope, headOfClass(owner), search),
    );
    return (members ?? []).flatMap((member) => {
      const fn =
        member.definition.kind === "def"
          ? meaningOf(evaluateDefinition(member, "", this.at, self), this.scope)
          : undefined;
      const callee = fn?.kind === "function" && !fn.wrapping ? this.linker.linked(fn) : undefined;
      return callee?.code.parameters.length && callee.code.name !== "__init__"
        ? { callee, branch: undefined }
        : [];
    });
  }

  callersOf({ code }: Linked): Caller[] {
    return this.search("caller", code.name).flatMap(({ callee, branch }) =>
      branch ? { callee, call: branch } : [],
    );
  }

  entranceByName(callee: Linked): Entrance | undefined {
    const entrance = this.entranceWith(callee, String);
    return entrance.fields?.some((field) => field !== undefined) ? entrance : undefined;
  }

  /** Each parameter takes the argument under its key, and `**kwargs` all of them. */
  entranceWith(callee: Linked, keyOf: (label: string) => string): Entrance {
    const keys = callee.code.parameters.map(({ label = "" }) => keyOf(label));
    const fields = keys.map((key) =>
      entryOf(get(this.program.schema, "properties"), key) ? key : undefined,
    );
    return { callee, args: [String(keys.indexOf(SPLAT))], fields };
  }

  private candidateAt({ definition, scope }: Resolved): Candidate | undefined {
    const { unit } = scope;
    const { root, error } = treeOf(unit, definition.indent);
    if (!definition.branch || error !== undefined) return undefined;
    const branch = spanOf(
      unit,
      definition.branch.start - unit.start,
      definition.branch.end - unit.start,
    );
    const entry = tableEntryAt(branch, root);
    const known =
      entry?.type === "lambda"
        ? { kind: "function" as const, node: entry, scope }
        : entry && meaningOf(evaluate(entry, scope), scope);
    if (entry ?? definition.kind !== "def")
      return known?.kind === "function"
        ? { callee: this.linker.linked(known), branch: undefined }
        : undefined;
    const isMethod = sourceOf(parametersOf(undecorated(root))[0]?.name, unit) === "self";
    const owner = isMethod ? classAround(scope) : undefined;
    return {
      callee: this.linker.linked({
        kind: "function",
        node: root,
        scope,
        self: owner && { ...owner, kind: "instance" },
      }),
      branch,
    };
  }
}

/** The value of the pair whose key stands at a place. */
function tableEntryAt(at: Span, outer: Node): Node | undefined {
  const inner = outer.children.find(({ start, end }) => start <= at.start && at.end <= end);
  return outer.type === "pair" && inner?.field === "key"
    ? childOf(outer, "value")
    : inner && tableEntryAt(at, inner);
}
